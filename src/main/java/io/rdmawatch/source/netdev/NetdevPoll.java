package io.rdmawatch.source.netdev;

import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Reads interfaces' statistics and link state at each call, and their priority settings and modules once a minute. */
public final class NetdevPoll {
    /** mlx5 runs dozens of firmware commands for them. */
    private static final Duration SETTINGS_KEPT = Duration.ofMinutes(1);

    private final NetdevQueries kernel;
    private final DeadlineWorker worker;
    private final ModulePoll modules;
    private Map<Netdev, NetdevReading> earlier = Map.of();
    private Instant settingsReadAt = Instant.EPOCH;

    public NetdevPoll(NetdevQueries kernel, Duration timeout) {
        this.kernel = kernel;
        this.worker = new DeadlineWorker(kernel, timeout);
        this.modules = new ModulePoll(kernel, worker);
    }

    /** A reading of each. {@code infiniBand} are those of them that are IPoIB interfaces. */
    public Map<Netdev, NetdevReading> read(Collection<Netdev> netdevs, Set<Netdev> infiniBand, Instant now) {
        // All at once, since the rules compare them.
        boolean due = Duration.between(settingsReadAt, now).abs().compareTo(SETTINGS_KEPT) >= 0;
        Map<Netdev, NetdevReading> known = due ? Map.of() : earlier;
        settingsReadAt = due ? now : settingsReadAt;
        Map<Netdev, NetdevReading> read = worker.run(
                netdevs,
                netdev -> () -> new NetdevReader(kernel, netdev, infiniBand.contains(netdev)).read(known.get(netdev)),
                NetdevReading::failed);
        earlier = new HashMap<>(read);
        earlier.values().removeIf(reading -> !reading.isWhole());
        // After all statistics, which a slow module must not hold up.
        var ethernet = new HashMap<>(read);
        ethernet.keySet().removeAll(infiniBand);
        modules.refresh(ethernet, now);
        read.replaceAll((netdev, reading) -> reading.found() ? reading.with(modules.of(netdev)) : reading);
        return read;
    }
}
