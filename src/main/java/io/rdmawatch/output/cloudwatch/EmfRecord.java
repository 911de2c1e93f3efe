package io.rdmawatch.output.cloudwatch;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One record of the embedded metric format.
 *
 * @param fields the strings on the root, of which dimensions are made
 * @param kubernetes the nested object: strings, lists and maps
 */
record EmfRecord(
        Map<String, String> fields,
        List<List<String>> dimensions,
        List<Metric> metrics,
        Map<String, Object> kubernetes) {
    record Metric(String name, String unit, double value) {}

    /** How many metrics CloudWatch makes of these records: one for each name with each set of dimension values. */
    static int billed(List<EmfRecord> records) {
        var names = new HashMap<Map<String, String>, Set<String>>();
        for (EmfRecord each : records) {
            for (List<String> set : each.dimensions()) {
                var values = new HashMap<>(each.fields());
                values.keySet().retainAll(set);
                Set<String> ofSet = names.computeIfAbsent(values, _ -> new HashSet<>());
                each.metrics().forEach(metric -> ofSet.add(metric.name()));
            }
        }
        return names.values().stream().mapToInt(Set::size).sum();
    }
}
