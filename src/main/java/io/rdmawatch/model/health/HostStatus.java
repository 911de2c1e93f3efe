package io.rdmawatch.model.health;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Owners;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** This host's ports, with whose they are and how fit. */
public record HostStatus(HostSnapshot host, Owners owners, Verdict verdict, boolean simulated) {
    public List<Finding> findingsOn(HostDevice device) {
        return verdict.allFindings().stream()
                .filter(finding -> finding.device().equals(device.name()))
                .toList();
    }

    /** The sum of a port's error counters since they were cleared; empty if it has none. */
    public static OptionalLong errorsOf(HostPort port) {
        return port.counters().values().entrySet().stream()
                .filter(entry -> entry.getKey().counterClass().isError() && !port.isRepeated(entry.getKey()))
                .mapToLong(Map.Entry::getValue)
                .reduce((sum, value) -> Long.compareUnsigned(sum + value, sum) < 0 ? -1 : sum + value);
    }
}
