package io.rdmawatch.app;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.node.NodeJudge;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.health.HostCables;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.source.host.HostSettings;

/** This host's own cables for a short command, with the findings that one reading shows. */
public record HostCableLook(HostSnapshot host) {
    public static HostCableLook take(Cluster cluster, HostSettings settings) {
        try (Source<HostSnapshot> source = cluster.host(settings)) {
            return new HostCableLook(source.read());
        }
    }

    /** A host with RoCE ports and no InfiniBand port has no fabric to sweep. */
    public boolean hasOnlyRoce() {
        return host.ports().anyMatch(port -> port.address().isEthernet())
                && host.ports().noneMatch(port -> port.address().isInfiniBand());
    }

    public Observation addTo(Observation now) {
        return now.with(
                new HostCables(host),
                NodeJudge.judge(HealthRules.DEFAULT, NodeState.BLANK, Observation.of(host))
                        .result());
    }
}
