package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.output.prometheus.FabricMetrics;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CompactProfileTest {
    private static final Map<String, Double> FULL = series("full");
    private static final Map<String, Double> COMPACT = series("compact");

    @Test
    void itHasAFifthOfTheFabricsSeriesAndOnlyItsSumIsNew() {
        Predicate<String> ofFabric = name -> name.startsWith("infiniband_") || name.startsWith("rdmawatch_fabric_");

        assertThat(COMPACT.keySet().stream().filter(ofFabric).count() * 5)
                .isLessThanOrEqualTo(FULL.keySet().stream().filter(ofFabric).count());
        assertThat(COMPACT.keySet())
                .filteredOn(name -> !FULL.containsKey(name))
                .hasSize(6144)
                .allMatch(name -> name.startsWith("rdmawatch_fabric_port_link_errors_total"));
    }

    @Test
    void theShippedRulesFindEverySeriesOfTheFabricThatTheyName() throws IOException {
        List<String> named = Pattern.compile("infiniband_(switch|hca)_\\w+")
                .matcher(Files.readString(Path.of("integrations/prometheus/rdmawatch.rules.yml")))
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(named)
                .isNotEmpty()
                .allMatch(family -> COMPACT.keySet().stream().anyMatch(name -> name.startsWith(family + "{")));
    }

    @Test
    void theSumHasTheLinksErrorsAndNotItsCongestion() {
        var rig = new SimRig(16);
        SimPort port = rig.port("leaf01", 2);
        port.add(Counters.SYMBOL_ERRORS, 40);
        port.add(Counters.LINK_DOWNED, 2);
        port.add(Counters.TRANSMIT_DISCARDS, 500);

        assertThat(Series.of(out -> new FabricMetrics().writeCompact(rig.sweep(), out)))
                .containsEntry(
                        "rdmawatch_fabric_port_link_errors_total{guid=\"" + Guid.text(port.device.guid)
                                + "\",port=\"2\"}",
                        42.0);
    }

    private static Map<String, Double> series(String profile) {
        return Series.parse(Run.rdmawatch(
                        "metrics",
                        "--simulate",
                        "--fabric",
                        "--no-simulate.faults",
                        "--simulate.hosts=1536",
                        "--metrics.profile=" + profile)
                .out());
    }
}
