package io.rdmawatch.source.netdev;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.source.netdev.NetdevQueries.LinkState;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one interface. A query that fails costs only its own values. */
final class NetdevReader {
    /** Of a driver that the catalogue does not know. */
    static final int MAX_UNKNOWN_STATISTICS = 256;

    private static final Counter LINK_DOWNS = EthernetCatalogue.describe("link_down_events");
    private static final Counter UNCORRECTABLE = EthernetCatalogue.describe("fec_uncorrectable_blocks");

    private final NetdevQueries kernel;
    private final Netdev netdev;
    private final boolean infiniBand;
    private final Map<Counter, Long> values = new LinkedHashMap<>();
    private Optional<String> problem = Optional.empty();

    NetdevReader(NetdevQueries kernel, Netdev netdev, boolean infiniBand) {
        this.kernel = kernel;
        this.netdev = netdev;
        this.infiniBand = infiniBand;
    }

    /** {@code known} is null if the priority settings are to be read too. */
    NetdevReading read(@Nullable NetdevReading known) throws IOException {
        if (!kernel.has(netdev)) {
            return NetdevReading.NOT_FOUND;
        }
        take(ask("statistics", () -> kernel.statistics(netdev, name -> !EthernetCatalogue.isOfAQueue(name)), Map.of()));
        // Were the driver's own names unread, netlink's would stand in for one poll, and look like new counters.
        boolean fillIn = !infiniBand && problem.isEmpty();
        if (fillIn && !has(UNCORRECTABLE)) {
            ask("FEC statistics", () -> kernel.fecStatistics(netdev), Map.<String, Long>of())
                    .forEach((name, value) -> values.put(EthernetCatalogue.describe(name), value));
        }
        boolean withLinkDowns = fillIn && !has(LINK_DOWNS);
        LinkState link = ask("link state", () -> kernel.linkState(netdev, withLinkDowns), LinkState.UNKNOWN);
        link.linkDowns().ifPresent(count -> values.put(LINK_DOWNS, count));
        Optional<Qos> qos = known != null || infiniBand
                ? Optional.ofNullable(known).flatMap(NetdevReading::qos)
                : ask("PFC settings", () -> kernel.qos(netdev), Optional.empty());
        // The ioctl goes by name, which another interface may have had meanwhile.
        return kernel.has(netdev)
                ? new NetdevReading(true, values, link, qos, Optional.empty(), problem)
                : NetdevReading.NOT_FOUND;
    }

    /** Of a driver that the catalogue knows, its rows are enough. Of any other, nobody can say which names matter. */
    private void take(Map<String, Long> statistics) {
        statistics.forEach((name, value) -> EthernetCatalogue.row(name)
                .filter(row -> row.physical() || !infiniBand)
                .ifPresent(row -> values.put(row.counter(), value)));
        if (values.isEmpty() && !infiniBand) {
            statistics.entrySet().stream()
                    .filter(each -> !each.getKey().isEmpty() && !each.getKey().contains("/"))
                    .limit(MAX_UNKNOWN_STATISTICS)
                    .forEach(each -> values.put(EthernetCatalogue.describe(each.getKey()), each.getValue()));
        }
    }

    private boolean has(Counter like) {
        return values.keySet().stream().anyMatch(counter -> counter.metric().equals(like.metric()));
    }

    private <T> T ask(String what, Query<T> query, T otherwise) {
        try {
            return query.run();
        } catch (IOException e) {
            problem = problem.or(() -> Optional.of("its " + what + " cannot be read: " + e.getMessage()));
            return otherwise;
        }
    }
}
