package io.rdmawatch.source.netdev;

import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.platform.libc.KernelError;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads each module once a minute, and when its link has changed. A module is on a slow bus, so some may have to wait a poll. */
final class ModulePoll {
    private static final Duration KEPT_FOR = Duration.ofMinutes(1);

    /** {@code module} is empty where the driver reads none. {@code overdue} says that its turn did not come in time. */
    private record Kept(Optional<ModuleReading> module, Instant at, boolean linkUp, boolean overdue) {}

    private final NetdevQueries kernel;
    private final DeadlineWorker worker;
    private final Map<Netdev, Kept> kept = new HashMap<>();

    ModulePoll(NetdevQueries kernel, DeadlineWorker worker) {
        this.kernel = kernel;
        this.worker = worker;
    }

    /** Brings the modules of these interfaces up to date. One whose other queries have just failed is left alone. */
    void refresh(Map<Netdev, NetdevReading> interfaces, Instant now) {
        kept.keySet().retainAll(interfaces.keySet());
        var links = new HashMap<Netdev, Boolean>();
        interfaces.forEach((netdev, reading) -> {
            boolean up = reading.link().up().orElse(false);
            if (isEmptyCage(reading)) {
                kept.put(
                        netdev,
                        new Kept(Optional.of(ModuleReading.unread(now, "no module is plugged in")), now, up, false));
            } else if (reading.isWhole() && isDue(netdev, up, now)) {
                links.put(netdev, up);
            }
        });
        worker.run(
                        List.copyOf(links.keySet()),
                        netdev -> () -> read(netdev, links.getOrDefault(netdev, false), now),
                        problem -> new Kept(Optional.of(ModuleReading.unread(now, problem)), now, false, true))
                .forEach((netdev, read) -> kept.merge(
                        netdev,
                        read,
                        (last, _) -> read.overdue() ? new Kept(last.module(), last.at(), last.linkUp(), true) : read));
    }

    Optional<ModuleReading> of(Netdev netdev) {
        return Optional.ofNullable(kept.get(netdev)).flatMap(Kept::module);
    }

    /** Older mlx5 drivers write an error to the kernel log for each attempt to read one. */
    private static boolean isEmptyCage(NetdevReading reading) {
        return reading.link()
                .downReason()
                .filter(reason -> reason.cause() == LinkDownReason.Cause.UNPLUGGED)
                .isPresent();
    }

    private boolean isDue(Netdev netdev, boolean linkUp, Instant now) {
        Kept last = kept.get(netdev);
        return last == null
                || last.overdue()
                || last.linkUp() != linkUp
                || Duration.between(last.at(), now).abs().compareTo(KEPT_FOR) >= 0;
    }

    private Kept read(Netdev netdev, boolean linkUp, Instant now) {
        Optional<ModuleReading> module;
        try {
            module = new ModuleReader(new ModuleMemory(kernel, netdev), linkUp)
                    .read()
                    .map(transceiver -> ModuleReading.of(now, transceiver));
        } catch (IOException e) {
            module = Optional.of(ModuleReading.unread(
                    now,
                    e instanceof KernelError refusal && refusal.is(KernelError.EPERM)
                            ? ModuleReading.NEEDS_CAPABILITY
                            : "the module is absent or cannot be read: " + e.getMessage()));
        }
        return new Kept(module, now, linkUp, false);
    }
}
