package io.rdmawatch.app;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.health.HostCables;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.source.host.HostSettings;
import java.io.IOException;
import java.util.Map;

/** This host's own cables for a short command, with the findings that {@code status} would show. */
public record HostCableLook(HostSnapshot host, Verdict verdict) {
    public static HostCableLook take(
            Cluster cluster, HostSettings settings, StateDirectory.Settings saved, Map<String, String> environment)
            throws IOException, InterruptedException {
        try (StateDirectory state =
                        StateDirectory.openToPreview(saved, cluster, settings, HealthRules.DEFAULT, environment);
                Source<HostSnapshot> source = cluster.host(settings)) {
            Verdict verdict = state.check(HealthRules.DEFAULT, () -> Observation.of(source.read()))
                    .preview()
                    .verdict();
            return new HostCableLook(source.read(), verdict);
        }
    }

    /** A host with RoCE ports and no InfiniBand port has no fabric to sweep. */
    public boolean hasOnlyRoce() {
        return host.ports().anyMatch(port -> port.address().isEthernet())
                && host.ports().noneMatch(port -> port.address().isInfiniBand());
    }

    public Observation addTo(Observation now) {
        return now.with(new HostCables(host), verdict);
    }
}
