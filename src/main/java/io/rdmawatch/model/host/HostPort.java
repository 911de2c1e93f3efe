package io.rdmawatch.model.host;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.Traffic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * One port of an adapter.
 *
 * @param stateId the number in its {@code state} file, if that could be read
 * @param physicalStateId the same for {@code phys_state}
 */
public record HostPort(
        int number,
        PortAddress address,
        OptionalInt stateId,
        OptionalInt physicalStateId,
        Optional<PortRate> rate,
        HostCounters counters,
        NetdevState netdev,
        PortNetwork network) {

    /** A port of which no network interface tells anything. */
    public HostPort(
            int number,
            PortAddress address,
            OptionalInt stateId,
            OptionalInt physicalStateId,
            Optional<PortRate> rate,
            HostCounters counters) {
        this(number, address, stateId, physicalStateId, rate, counters, NetdevState.PLAIN, PortNetwork.NONE);
    }

    /** With what its interfaces gave, in place of what they gave before. */
    public HostPort with(PortNetwork read, Map<Counter, Long> statistics) {
        var all = new LinkedHashMap<>(counters.values());
        all.keySet().removeIf(counter -> counter.folder() == CounterFolder.ETHERNET);
        all.putAll(statistics);
        return new HostPort(
                number,
                address,
                stateId,
                physicalStateId,
                rate,
                new HostCounters(all, counters.unreadable()),
                netdev,
                read);
    }

    /** Whether a sum of errors should leave it out: IPoIB's link errors are those that the port counts itself. */
    public boolean isRepeated(Counter counter) {
        return counter.folder() == CounterFolder.ETHERNET && counter.isLinkError() && address.isInfiniBand();
    }

    /** Its GID table, or else the first GID alone. */
    public List<Gid> gids() {
        return network.gids().isEmpty() && !address.gid().isEmpty()
                ? List.of(new Gid(0, address.gid(), "", address.netdev()))
                : network.gids();
    }

    public PortState state() {
        return PortState.of(stateId.orElse(0));
    }

    public PhysicalState physicalState() {
        return PhysicalState.of(physicalStateId.orElse(0));
    }

    /** Whether the port can carry a job's traffic. */
    public boolean isActive() {
        return state() == PortState.ACTIVE || state() == PortState.ACTIVE_DEFER;
    }

    /** Whether the link is trained, also while the port waits for a subnet manager. */
    public boolean isLinkUp() {
        return isActive() || state() == PortState.INITIALIZE || state() == PortState.ARMED;
    }

    /** The rate while it means something: a port that is down shows a placeholder. */
    public Optional<PortRate> linkRate() {
        return isLinkUp() && rate.isPresent() && rate.get().gigabits() > 0 ? rate : Optional.empty();
    }

    /** What the port can carry now. The {@code rate} of a bond may be that of one member, so the members decide. */
    public Optional<PortRate> capacity() {
        return isLinkUp() && netdev.bond().isPresent()
                ? netdev.bond().get().capacity().or(this::linkRate)
                : linkRate();
    }

    /** Real bytes or packets, unsigned, whatever the driver. */
    public OptionalLong traffic(Traffic total) {
        return counters.traffic(total);
    }
}
