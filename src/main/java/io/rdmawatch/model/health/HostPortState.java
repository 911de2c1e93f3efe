package io.rdmawatch.model.health;

import io.rdmawatch.model.finding.Subject;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What the rules remember of one of this host's ports.
 *
 * @param label what findings call it
 * @param group the same for the ports of like adapters; empty in the state of a release without roles
 * @param expected whether it has been seen up
 * @param up whether it was up when last read
 * @param counters by {@link Counter#key}
 * @param trainingPolls above 0 while its link may be down because its interface is, or was just now, set down or in a pod
 */
public record HostPortState(
        String device,
        int port,
        String label,
        String guid,
        PortRole role,
        String group,
        boolean expected,
        boolean up,
        Best best,
        Map<String, Baseline> counters,
        SignalState signals,
        int trainingPolls,
        InterfaceMemory interfaces) {
    /** The best that the link and the adapter's PCIe slot have been; 0 if never seen. */
    public record Best(double gigabits, int lanes, int pcieLanes) {
        public static final Best NONE = new Best(0, 0, 0);
    }

    /**
     * A counter's last unsigned value.
     *
     * @param readAt on the {@link NodeState#clock}
     * @param current false once the host has rebooted, or the device or its interface has been away
     */
    public record Baseline(long value, long readAt, boolean current) {
        public Baseline outdated() {
            return new Baseline(value, readAt, false);
        }
    }

    public HostPortState {
        counters = Collections.unmodifiableMap(new LinkedHashMap<>(counters));
    }

    public Subject subject() {
        return new Subject.Port(device, port);
    }

    public HostPortState with(Map<String, Baseline> newCounters, SignalState newSignals) {
        return new HostPortState(
                device,
                port,
                label,
                guid,
                role,
                group,
                expected,
                up,
                best,
                newCounters,
                newSignals,
                trainingPolls,
                interfaces);
    }

    public HostPortState with(PortRole newRole) {
        return new HostPortState(
                device,
                port,
                label,
                guid,
                newRole,
                group,
                expected,
                up,
                best,
                counters,
                signals,
                trainingPolls,
                interfaces);
    }

    public HostPortState withLink(boolean nowExpected, boolean nowUp) {
        return new HostPortState(
                device,
                port,
                label,
                guid,
                role,
                group,
                nowExpected,
                nowUp,
                best,
                counters,
                signals,
                trainingPolls,
                interfaces);
    }

    /** After a reboot, or while its device is gone. */
    public HostPortState away(SignalState newSignals) {
        var outdated = new LinkedHashMap<>(counters);
        outdated.replaceAll((_, baseline) -> baseline.outdated());
        return new HostPortState(
                device,
                port,
                label,
                guid,
                role,
                group,
                expected,
                false,
                best,
                outdated,
                newSignals,
                trainingPolls,
                interfaces);
    }

    public HostPortState withTrainingPolls(int polls) {
        return new HostPortState(
                device, port, label, guid, role, group, expected, up, best, counters, signals, polls, interfaces);
    }
}
