package io.rdmawatch.source.netdev;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Does some work for one interface after another, within one deadline. Each query holds the kernel's network lock, so more
 * threads would gain nothing. One that blocks cannot be interrupted: it keeps its thread, and no other starts until it returns.
 */
final class DeadlineWorker {
    private final NetdevQueries kernel;
    private final Duration timeout;
    private @Nullable Thread thread;
    private @Nullable Netdev overdue;

    DeadlineWorker(NetdevQueries kernel, Duration timeout) {
        this.kernel = kernel;
        this.timeout = timeout;
    }

    /** A result for each interface. {@code failed} makes one from the reason why there is no other. */
    <T> Map<Netdev, T> run(Collection<Netdev> netdevs, Function<Netdev, Query<T>> work, Function<String, T> failed) {
        var order = new ArrayList<>(netdevs);
        // One that is slow at every poll must not use up the others' time.
        order.sort(Comparator.comparing(netdev -> netdev.equals(overdue)));
        var done = new ConcurrentHashMap<Netdev, T>();
        if (!order.isEmpty() && (thread == null || !thread.isAlive())) {
            long start = System.nanoTime();
            thread = Thread.ofPlatform().name("netdev").daemon().start(() -> {
                try (kernel) {
                    for (int i = 0; i < order.size() && System.nanoTime() - start < timeout.toNanos(); i++) {
                        done.put(order.get(i), attempt(work.apply(order.get(i)), failed));
                    }
                }
            });
            await(thread);
            overdue = order.stream()
                    .filter(netdev -> !done.containsKey(netdev))
                    .findFirst()
                    .orElse(null);
        }
        var results = new HashMap<>(done);
        order.forEach(netdev -> results.computeIfAbsent(
                netdev, _ -> failed.apply("the kernel gave no response within " + GoDuration.format(timeout))));
        return results;
    }

    private void await(Thread worker) {
        try {
            worker.join(timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("the reading of this host's interfaces was interrupted", e);
        }
    }

    private static <T> T attempt(Query<T> query, Function<String, T> failed) {
        try {
            return query.run();
        } catch (IOException e) {
            return failed.apply("the kernel cannot be asked about it: " + e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            return failed.apply("internal error: " + e);
        }
    }
}
