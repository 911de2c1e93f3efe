package io.rdmawatch.health.link;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.EndState;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What a sweep could not see. A link is healthy only on the evidence of both its ends. */
final class Coverage {
    /** More than this at once have one cause, which is not in the devices. */
    private static final int MAX_DEVICES_NAMED = 5;

    private final FabricPoll poll;
    private final Set<Long> unresponsive;
    private final Map<LinkEnd, List<CableView>> unexplained = new LinkedHashMap<>();
    private final Map<NodeKind, Integer> leftOut = new EnumMap<>(NodeKind.class);
    private final List<LinkEnd> cleared = new ArrayList<>();
    private boolean ratesUnjudged;

    Coverage(FabricPoll poll, Set<Long> unresponsive) {
        this.poll = poll;
        this.unresponsive = unresponsive;
    }

    /** Takes each link that is judged, and gives its finding if an end is unread. */
    Optional<Finding> take(CableView cable) {
        var unread = new ArrayList<String>();
        ratesUnjudged |= cable.isUp()
                && cable.ends().stream()
                        .allMatch(end -> end.port() != null
                                && end.port().rate() != null
                                && end.port().abilities().lanes().isEmpty());
        if (cable.a().end().isAggregationNode()) {
            return Optional.empty();
        }
        for (EndView end : cable.ends()) {
            if (!cable.retrained() && wasCleared(end)) {
                cleared.add(end.end());
            }
            boolean missed = end.state().missedSweeps() >= EndState.MAX_MISSED_SWEEPS;
            if (cable.state() != Link.State.ACTIVE || !(missed || end.isUncomparedIn(poll))) {
                continue;
            }
            if (end.end().kind() != NodeKind.SWITCH
                    && !poll.collects(end.end())
                    && cable.opposite(end).end().kind() == NodeKind.SWITCH) {
                leftOut.merge(end.end().kind(), 1, Integer::sum);
                continue;
            }
            unread.add("The counters of " + end.end()
                    + (end.state().last() == null
                            ? " have never been read."
                            : missed
                                    ? " have not been read for three sweeps or more."
                                    : " were not read in enough sweeps to show an increase."));
            if (!unresponsive.contains(end.end().guid())) {
                unexplained
                        .computeIfAbsent(end.end().wholeDevice(), _ -> new ArrayList<>())
                        .add(cable);
            }
        }
        return unread.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        LinkReport.notChecked(cable.subject(), String.join(" ", unread))
                                .withAction(
                                        "See the finding about that device. Until it is read, errors that it receives go unseen."));
    }

    /** For the unread ends that no unresponsive device explains. */
    List<Finding> findings() {
        if (unexplained.size() > MAX_DEVICES_NAMED) {
            return List.of(finding(Subject.Subnet::new, unexplained.keySet()));
        }
        return unexplained.keySet().stream()
                .map(device -> finding(hosts -> new Subject.Device(device, hosts), List.of(device)))
                .toList();
    }

    /** For the ends that are left out on purpose, or that are never collected. */
    List<String> notes() {
        var notes = new ArrayList<String>();
        leftOut.forEach((kind, links) -> notes.add(
                (kind == NodeKind.ADAPTER ? "The --collector.hca flags leave adapters out" : "Routers are not read")
                        + ", so on " + Wording.count(links, "link") + " only the switch's end is checked."));
        if (ratesUnjudged) {
            notes.add(
                    "The commands backend cannot see what ports support, so a link's width and speed are judged only against what it ran at before.");
        }
        return notes;
    }

    Optional<String> clearedCounters() {
        return cleared.isEmpty()
                ? Optional.empty()
                : Optional.of("The counters of " + Wording.list(cleared) + " were cleared before "
                        + Wording.timeOfDay(poll.shared().time())
                        + ". Errors since then count, and errors from just before are not seen.");
    }

    private static boolean wasCleared(EndView end) {
        PortDelta delta = end.delta();
        return delta != null
                && (delta.wasReset()
                        || (end.countersChanged()
                                && Counters.LINK_ERRORS.stream()
                                        .anyMatch(counter -> delta.of(counter)
                                                .filter(CounterDelta::isReset)
                                                .isPresent())));
    }

    private Finding finding(Function<List<String>, Subject> subject, Collection<LinkEnd> devices) {
        List<Subject> links = devices.stream()
                .flatMap(device -> unexplained.getOrDefault(device, List.of()).stream())
                .map(CableView::subject)
                .distinct()
                .toList();
        String text = "The counters of " + Wording.list(devices)
                + (poll.ratesFrom() == null ? " are not read" : " were not read twice") + ", so "
                + Wording.count(links.size(), "link") + " cannot be judged.";
        boolean turnedOff = devices.stream().anyMatch(device -> !poll.collects(device));
        return LinkReport.notChecked(
                        subject.apply(links.stream()
                                .flatMap(link -> link.hosts().stream())
                                .toList()),
                        text)
                .withAction(
                        turnedOff
                                ? "Turn them back on: see the --collector.switch and --collector.hca flags."
                                : "Run 'rdmawatch doctor --fabric', and look at the agent's log.");
    }
}
