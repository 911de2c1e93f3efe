package io.rdmawatch.model.cable;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.links.LinksJson;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A cable with what is known of its ends.
 *
 * @param id made of its ports', and on the fabric the same as its link's
 * @param ends one, or two with an adapter's first
 * @param state of its link, such as {@code active} or {@code down}
 * @param rate such as {@code 4x NDR}
 * @param findings worst first
 */
public record InstalledCable(
        String id,
        List<CableEnd> ends,
        String state,
        Optional<String> rate,
        Optional<Margin> margin,
        List<LinksJson.FindingJson> findings) {
    public static final Comparator<InstalledCable> LEAST_MARGIN_FIRST = Comparator.comparingDouble(
            cable -> cable.margin().map(Margin::ratio).orElse(Double.MAX_VALUE));

    public InstalledCable {
        if (ends.isEmpty() || ends.size() > 2) {
            throw new IllegalArgumentException("a cable has one or two ends");
        }
        ends = List.copyOf(ends);
        findings = List.copyOf(findings);
    }

    public static InstalledCable of(List<CableEnd> ends, String state, Optional<String> rate, List<Finding> findings) {
        return new InstalledCable(
                ends.stream().map(end -> end.port().id()).collect(Collectors.joining("-")),
                ends,
                state,
                rate,
                ends.stream().flatMap(end -> Margin.of(end).stream()).min(Comparator.comparingDouble(Margin::ratio)),
                findings.stream()
                        .map(finding -> LinksJson.FindingJson.of(finding, false))
                        .toList());
    }
}
