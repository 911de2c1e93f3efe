package io.rdmawatch.health.link;

import io.rdmawatch.health.Limit;
import io.rdmawatch.health.Poll;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows damaged packets back to where they were damaged. A switch that has begun to forward a bad packet marks its end,
 * and every later port counts it as a remote physical error. Those links are fine.
 */
final class ErrorPropagation {
    /** A switch that passed damage on, and what its own ports received. */
    private static final class Junction {
        final LinkEnd device;
        final List<CableView> sources = new ArrayList<>();
        final List<Long> upstream = new ArrayList<>();
        int linksHit;
        boolean frequent;
        boolean fullyRead = true;

        Junction(LinkEnd device) {
            this.device = device;
        }
    }

    private final Poll poll;
    private final Map<Long, Junction> junctions = new LinkedHashMap<>();
    private final Map<PortId, Integer> downstreamBySource = new HashMap<>();
    private final List<Finding> untraced = new ArrayList<>();

    ErrorPropagation(List<CableView> cables, Poll poll) {
        this.poll = poll;
        for (CableView cable : cables) {
            cable.ends().forEach(end -> noteVictim(end, cable.opposite(end).end()));
        }
        if (junctions.isEmpty()) {
            return;
        }
        for (CableView cable : cables) {
            cable.ends().forEach(end -> noteInput(cable, end));
        }
        junctions.values().forEach(this::trace);
    }

    /** How many links counted packets that may have been damaged on this one. */
    int downstreamOf(CableView cable) {
        return downstreamBySource.getOrDefault(cable.a().end().id(), 0);
    }

    /** Switches that send damage and receive none. */
    List<Finding> untraced() {
        return untraced;
    }

    private void noteVictim(EndView receiver, LinkEnd sender) {
        long marked = receiver.recent(Counters.REMOTE_PHYSICAL_ERRORS, poll);
        if (marked > 0 && sender.kind() == NodeKind.SWITCH) {
            Junction junction = junctions.computeIfAbsent(sender.guid(), _ -> new Junction(sender.wholeDevice()));
            junction.linksHit++;
            junction.frequent |= marked >= Limit.LINK_ERRORS.count();
        }
    }

    private void noteInput(CableView cable, EndView end) {
        Junction junction = junctions.get(end.end().guid());
        if (junction == null) {
            return;
        }
        if (cable.retrained() || Counters.LINK_ERRORS.stream().anyMatch(counter -> end.recent(counter, poll) > 0)) {
            junction.sources.add(cable);
        }
        if (end.recent(Counters.REMOTE_PHYSICAL_ERRORS, poll) > 0) {
            junction.upstream.add(cable.opposite(end).end().guid());
        }
        junction.fullyRead &= end.delta() != null;
    }

    private void trace(Junction start) {
        var visited = new HashSet<>(Set.of(start.device.guid()));
        var pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Junction junction = pending.remove();
            junction.sources.forEach(
                    source -> downstreamBySource.merge(source.a().end().id(), start.linksHit, Integer::sum));
            junction.upstream.stream()
                    .filter(visited::add)
                    .flatMap(guid -> Stream.ofNullable(junctions.get(guid)))
                    .forEach(pending::add);
        }
        if (start.frequent && start.fullyRead && start.sources.isEmpty() && start.upstream.isEmpty()) {
            String text = "It sends packets marked as damaged on " + Wording.count(start.linksHit, "link")
                    + " (PortRcvRemotePhysicalErrors), but no link into it shows errors.";
            untraced.add(Finding.of(
                    FindingKind.UNTRACED_DAMAGE, new Subject.Device(start.device, List.of()), Health.DEGRADED, text));
        }
    }
}
