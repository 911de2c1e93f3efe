package io.rdmawatch.report.explain;

import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.LoggedAddress;
import io.rdmawatch.model.explain.LoggedError;
import io.rdmawatch.model.links.Hostlist;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which hosts and ports a log's errors point at. One that is common to many failed connections is the likelier cause. */
final class LogPointers {
    /** A host, by its {@link Hostlist#key}, and one of its adapters or empty text. */
    record Place(String host, String adapter) {}

    private final Map<String, Place> byAddress = new HashMap<>();
    private final Map<Place, Integer> mentions = new HashMap<>();
    private final Map<Place, String> failedPorts = new LinkedHashMap<>();
    private final int connections;

    LogPointers(Case asked, List<Evidence> evidence) {
        for (Evidence each : evidence) {
            each.node().ifPresent(node -> {
                byAddress.put(node.instance(), new Place(Hostlist.key(node.host()), ""));
                node.ports()
                        .forEach(port -> port.gids()
                                .forEach(gid -> byAddress.put(
                                        LoggedAddress.plain(gid),
                                        new Place(Hostlist.key(node.host()), deviceOf(port.id())))));
            });
            each.fabric()
                    .ifPresent(fabric -> fabric.peers()
                            .forEach((guid, host) -> byAddress.put(guid, new Place(Hostlist.key(host), ""))));
        }
        byAddress.remove("");
        List<LoggedError> failed = asked.log().errors(LoggedError.Kind.NO_RESPONSE).stream()
                .filter(error -> !error.host().isEmpty())
                .toList();
        connections = failed.size();
        for (LoggedError error : failed) {
            Place local = localEnd(error, asked);
            // On InfiniBand the peer's adapter is never named, and is most likely on the same rail.
            Optional<Place> far = Optional.ofNullable(byAddress.get(error.peerGid()))
                    .or(() -> Case.peerOf(error, asked.log(), asked.named())
                            .map(peer -> Hostlist.key(asked.hostCalled(peer)))
                            .or(() -> Optional.ofNullable(byAddress.get(LoggedAddress.portGuidIn(error.peer())
                                            .orElse(error.peer())))
                                    .map(Place::host))
                            .map(host -> new Place(host, local.adapter())));
            Stream.concat(Stream.of(local), far.stream())
                    .flatMap(place -> Stream.of(place, new Place(place.host(), "")))
                    .distinct()
                    .forEach(place -> mentions.merge(place, 1, Integer::sum));
        }
        asked.log().errors(LoggedError.Kind.PORT_FAILED).stream()
                .filter(error -> !error.host().isEmpty())
                .forEach(error -> failedPorts.putIfAbsent(localEnd(error, asked), error.detail()));
    }

    static String deviceOf(String portId) {
        return portId.replaceFirst("/\\d+$", "");
    }

    /** The ports that their own hosts saw fail, with the error. */
    Map<Place, String> failedPorts() {
        return failedPorts;
    }

    /** Larger for a likelier place. */
    int weightOf(Place place) {
        return mentions.getOrDefault(new Place(place.host(), ""), 0)
                + (place.adapter().isEmpty() ? 0 : mentions.getOrDefault(place, 0));
    }

    Optional<String> sentenceOn(Place place) {
        int ofHost = mentions.getOrDefault(new Place(place.host(), ""), 0);
        return ofHost == 0
                ? Optional.empty()
                : Optional.of("In the log, " + place.host() + " is an end of "
                        + (connections == 1
                                ? "the failed connection"
                                : ofHost + " of the " + connections + " failed connections")
                        + (!place.adapter().isEmpty() && mentions.containsKey(place)
                                ? ", on the rail of " + place.adapter() + "."
                                : "."));
    }

    /** The one host that every failed connection has, where there are enough of them to tell. */
    Optional<String> commonHost() {
        List<String> inAll = mentions.entrySet().stream()
                .filter(each -> each.getKey().adapter().isEmpty() && each.getValue() == connections)
                .map(each -> each.getKey().host())
                .toList();
        return connections > 1 && inAll.size() == 1 ? Optional.of(inAll.getFirst()) : Optional.empty();
    }

    private Place localEnd(LoggedError error, Case asked) {
        Place byGid = byAddress.get(error.adapter());
        return new Place(
                Hostlist.key(asked.hostCalled(error.host())),
                byGid != null ? byGid.adapter() : LoggedAddress.isOne(error.adapter()) ? "" : error.adapter());
    }
}
