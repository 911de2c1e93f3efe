package io.rdmawatch.health.link;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Link;
import java.util.List;
import java.util.Optional;

/** Where the adapters' names keep a list or a filter by host from being right. */
final class NameNotes {
    private NameNotes() {}

    /** For links that are bad, or cut off with their switch, and that lead to an adapter whose host cannot be told. */
    static Optional<String> unnamed(List<Link> links) {
        List<String> places = links.stream()
                .filter(link -> link.isBad() || link.state() == Link.State.DOWN || link.state() == Link.State.UNKNOWN)
                .filter(link ->
                        link.a().end().isHostAdapter() && link.a().end().host().isEmpty())
                .map(link -> link.b().end() + " (" + Guid.text(link.a().end().guid()) + ")")
                .toList();
        return places.isEmpty()
                ? Optional.empty()
                : Optional.of("No list or filter by host covers " + Wording.count(places.size(), "faulty link")
                        + ", whose adapter has no usable host name: " + Wording.list(places)
                        + ". Run rdma-ndd on that host, or add the adapter to the node name map.");
    }

    static Optional<String> claimedTwice(Topology topology) {
        List<String> twice = topology.namesClaimedTwice().stream()
                .map(name -> "'" + name + "'")
                .toList();
        return twice.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Two adapters claim each of these names: " + Wording.list(twice)
                                + ". A list of hosts may then name the wrong one. Check those hosts' names, as after cloning an image.");
    }
}
