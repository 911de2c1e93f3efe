package io.rdmawatch.source.netdev;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.source.netdev.NetdevQueries.LinkState;
import java.util.Map;
import java.util.Optional;

/**
 * What the kernel gave of one interface.
 *
 * @param found false if this network namespace did not have it from the first query to the last
 */
public record NetdevReading(
        boolean found,
        Map<Counter, Long> statistics,
        LinkState link,
        Optional<Qos> qos,
        Optional<ModuleReading> module,
        Optional<String> problem) {
    public static final NetdevReading NOT_FOUND =
            new NetdevReading(false, Map.of(), LinkState.UNKNOWN, Optional.empty(), Optional.empty(), Optional.empty());

    public static NetdevReading failed(String problem) {
        return new NetdevReading(
                true, Map.of(), LinkState.UNKNOWN, Optional.empty(), Optional.empty(), Optional.of(problem));
    }

    boolean isWhole() {
        return found && problem.isEmpty();
    }

    NetdevReading with(Optional<ModuleReading> read) {
        return new NetdevReading(found, statistics, link, qos, read, problem);
    }
}
