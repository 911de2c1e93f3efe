package io.rdmawatch.model.health;

import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Owners;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** This host's ports, with whose they are and how fit. */
public record HostStatus(HostSnapshot host, Owners owners, Verdict verdict, boolean simulated) {
    public List<Finding> findingsOn(HostDevice device) {
        return verdict.findings().stream()
                .filter(finding -> finding.device().equals(device.name()))
                .toList();
    }

    /** Empty for a port that is not active and is not expected to be. */
    public Optional<Health> healthOf(HostDevice device, HostPort port) {
        if (verdict.findings().stream().anyMatch(finding -> finding.kind() == FindingKind.MONITOR_FAULT)) {
            return Optional.of(Health.UNKNOWN);
        }
        return findingsOn(device).stream()
                .filter(finding -> finding.port() == 0 || finding.port() == port.number())
                .map(Finding::health)
                .reduce(Health::worse)
                .or(() -> Optional.of(Health.HEALTHY).filter(_ -> port.isActive()));
    }

    /** The sum of a port's error counters since they were cleared; empty if it has none. */
    public static OptionalLong errorsOf(HostPort port) {
        return port.counters().values().entrySet().stream()
                .filter(entry -> entry.getKey().counterClass().isError())
                .mapToLong(Map.Entry::getValue)
                .reduce((sum, value) -> Long.compareUnsigned(sum + value, sum) < 0 ? -1 : sum + value);
    }
}
