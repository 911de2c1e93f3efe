package io.rdmawatch.health.link;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.links.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the findings of links sharper with serial numbers, link-down reasons and the cables' past. It changes no level. */
final class CableAdvice {
    private final CableHistory history;
    private final Optional<CableSurvey> survey;
    private final FabricSnapshot sweep;

    /** The ends of the links that are down or have a bad signal. */
    private final Map<PortId, Link> faulty = new HashMap<>();

    private CableAdvice(CableHistory history, Optional<CableSurvey> survey, FabricSnapshot sweep, List<Link> links) {
        this.history = history;
        this.survey = survey;
        this.sweep = sweep;
        links.stream()
                .filter(link -> link.findings().stream().anyMatch(CableAdvice::takesAdvice))
                .forEach(link ->
                        link.sides().forEach(side -> faulty.put(side.end().id(), link)));
    }

    /** The same links unless cables are read. */
    static List<Link> sharpen(List<Link> links, Observation now) {
        return now.part(CableContext.class)
                .map(context -> new CableAdvice(
                        context.history(),
                        now.part(CableSurvey.class),
                        now.part(FabricSnapshot.class).orElseThrow(),
                        links))
                .map(advice -> links.stream().map(advice::sharpen).toList())
                .orElse(links);
    }

    /** A link that is down, or went down once, may just have been worked on. */
    static boolean isAboutTheSignal(Finding finding) {
        return finding.kind()
                .isAnyOf(
                        FindingKind.FLAPPING,
                        FindingKind.PHYSICAL_ERRORS,
                        FindingKind.FEC_CORRECTIONS,
                        FindingKind.HIGH_BER,
                        FindingKind.WEAK_LANE);
    }

    private static boolean takesAdvice(Finding finding) {
        return isAboutTheSignal(finding)
                || finding.kind()
                        .isAnyOf(
                                FindingKind.LINK_GONE,
                                FindingKind.LINK_WENT_DOWN,
                                FindingKind.NARROW,
                                FindingKind.MODULE_ALARM);
    }

    private Link sharpen(Link link) {
        return new Link(
                withSerialNumber(link.a()),
                withSerialNumber(link.b()),
                link.state(),
                link.rate(),
                link.findings().stream()
                        .map(finding -> takesAdvice(finding)
                                        && !link.a().end().isInsideWith(link.b().end())
                                ? sharpen(finding, link)
                                : finding)
                        .toList());
    }

    private Link.Side withSerialNumber(Link.Side side) {
        PortId id = side.end().id();
        String serialNumber = reading(side.end())
                .map(PortReading::serialNumber)
                .filter(read -> !read.isEmpty())
                .or(() -> history.current(id).map(Installation::serialNumber))
                .orElse("");
        return new Link.Side(side.end(), side.sentBytesPerSecond(), side.errorTotals(), serialNumber);
    }

    private Finding sharpen(Finding finding, Link link) {
        boolean once = finding.kind().isAnyOf(FindingKind.LINK_GONE, FindingKind.LINK_WENT_DOWN);
        Finding told = once || finding.kind().equals(FindingKind.FLAPPING)
                ? finding.withText(finding.text() + reasons(link, once))
                : finding;
        // One reason cannot clear the cable of several link-downs.
        Optional<String> deliberate = once ? deliberate(link) : Optional.empty();
        if (deliberate.isPresent()) {
            return told.withAction(deliberate.get());
        }
        Optional<String> byHistory = isAboutTheSignal(finding) ? byHistory(link) : Optional.empty();
        String action = byHistory.isPresent() ? byHistory.get() : byModules(finding, link);
        return told.withAction(ends(link)
                .flatMap(end -> twinNote(end, link, action).stream())
                .findFirst()
                .orElse(action));
    }

    private String reasons(Link link, boolean onlyOfTheLatest) {
        List<String> reasons = ends(link)
                .flatMap(end -> reading(end).filter(port -> !onlyOfTheLatest || isCurrent(end, port)).stream()
                        .flatMap(port -> Stream.ofNullable(port.lastLinkDown()))
                        .map(reason -> " " + end + " gives the reason: " + reason.text() + "."))
                .toList();
        return String.join("", reasons);
    }

    /** The action if somebody unplugged the link or shut it down. */
    private Optional<String> deliberate(Link link) {
        boolean down = link.state() == Link.State.DOWN;
        for (LinkEnd end : ends(link).toList()) {
            PortReading port = reading(end).filter(read -> isCurrent(end, read)).orElse(null);
            LinkDownReason.Cause cause = port == null || port.lastLinkDown() == null
                    ? null
                    : port.lastLinkDown().cause();
            if (port != null && port.unplugged()) {
                return Optional.of("The cable is unplugged at " + end
                        + ". Plug it in, or make the agent forget the link (links --forget).");
            } else if (cause == LinkDownReason.Cause.UNPLUGGED && !down) {
                return Optional.of("The cable was unplugged at " + end
                        + ", and is back. If nobody worked there, check that its latch holds.");
            } else if (cause == LinkDownReason.Cause.COMMAND) {
                return Optional.of(
                        "The link was shut down by command at " + end
                                + ", so leave the cable alone. Find out who did it: an operator, a fabric manager, or a driver that was reloaded.");
            }
        }
        return Optional.empty();
    }

    /** Errors that moved with a part are that part's, and errors that outlasted every part are the ports'. With both, neither is sure. */
    private Optional<String> byHistory(Link link) {
        List<String> followed = ends(link)
                .flatMap(end -> history.elsewhere(end.id()).stream()
                        .filter(stay -> stay.lastFault().isPresent())
                        .limit(1)
                        .map(stay -> partIn(end) + ", which had errors in " + stay.portName() + " too"))
                .toList();
        List<Installation> outlasted = ends(link)
                .flatMap(end -> history.of(end.id()).stream()
                        .skip(1)
                        .limit(1)
                        .filter(stay -> stay.lastFault().isPresent()))
                .toList();
        boolean onePiece = ends(link).anyMatch(this::isOnePiece);
        if (!followed.isEmpty() && outlasted.isEmpty()) {
            return Optional.of("The errors have followed the " + (onePiece ? "cable" : "module")
                    + ", so the ports are not at fault. Replace "
                    + (onePiece ? followed.getFirst() : String.join(", and ", followed)) + ".");
        }
        if (outlasted.isEmpty() || !followed.isEmpty()) {
            return Optional.empty();
        }
        String earlier = Wording.list(
                outlasted.stream().map(Installation::serialNumber).distinct().toList());
        if (!onePiece && outlasted.size() == 1) {
            LinkEnd untouched =
                    link.a().end().id().toString().equals(outlasted.getFirst().port())
                            ? link.b().end()
                            : link.a().end();
            return Optional.of("The link also had errors with module " + earlier + " in "
                    + outlasted.getFirst().portName()
                    + ", so do not replace that end again. Replace the fibre, and then " + partIn(untouched) + ".");
        }
        return Optional.of("The link also had errors with " + earlier + ", so "
                + (onePiece ? "" : "unless the fibre is still the same, ")
                + "the fault is in a port. Move the cable from " + link.b().end()
                + " to another port; if the errors go on, the fault is in "
                + link.a().end() + ".");
    }

    /** What the modules themselves show comes before the general advice. */
    private String byModules(Finding finding, Link link) {
        if (finding.kind().isAnyOf(FindingKind.MODULE_ALARM, FindingKind.WEAK_LANE)) {
            return finding.action();
        }
        List<String> parts = ends(link)
                .filter(end -> module(end).isPresent())
                .map(end -> isOnePiece(end) ? module(end).orElseThrow().title() : partIn(end))
                .distinct()
                .toList();
        return link.findings().stream()
                .filter(other -> other.kind().isAnyOf(FindingKind.MODULE_ALARM, FindingKind.WEAK_LANE))
                .map(Finding::action)
                .findFirst()
                .or(() -> ends(link)
                        .filter(end -> finding.kind()
                                        .isAnyOf(
                                                FindingKind.LINK_GONE, FindingKind.LINK_WENT_DOWN, FindingKind.FLAPPING)
                                && causeAt(end).equals(Optional.of(LinkDownReason.Cause.MODULE)))
                        .map(end -> "Reseat " + partIn(end) + ", and replace it if this goes on.")
                        .findFirst())
                .orElse(
                        parts.isEmpty()
                                ? finding.action()
                                : finding.action() + " The link has " + String.join(" and ", parts) + ".");
    }

    /** The action for a link whose module also serves other ports: one repair for all, or a warning that it takes them down. */
    private Optional<String> twinNote(LinkEnd end, Link link, String action) {
        String serialNumber = reading(end).map(PortReading::serialNumber).orElse("");
        List<Integer> twins = survey.map(read -> read.devices().get(end.guid())).stream()
                .flatMap(device -> device.ports().entrySet().stream())
                .filter(port -> port.getKey() != end.port()
                        && !serialNumber.isEmpty()
                        && port.getValue().serialNumber().equals(serialNumber))
                .filter(port -> port.getValue().link().rate() != null
                        || faulty.containsKey(new PortId(end.guid(), port.getKey())))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (twins.isEmpty()) {
            return Optional.empty();
        }
        String title = module(end).orElseThrow().title();
        List<Integer> all =
                Stream.concat(twins.stream(), Stream.of(end.port())).sorted().toList();
        String where = end.wholeDevice() + " ports " + Wording.list(all);
        if (!twins.stream()
                .map(port -> new PortId(end.guid(), port))
                .allMatch(twin -> faulty.containsKey(twin) && areAlike(link, faulty.get(twin)))) {
            return Optional.of(action + " Taking " + title + " out interrupts " + where + ".");
        }
        return Optional.of("One cause: " + where + " share " + title + ", and have the same fault. "
                + (module(end)
                                .flatMap(module -> module.diagnostics().temperatureCelsius())
                                .filter(Measurement::isAlarming)
                                .isPresent()
                        ? "Check the airflow and the fans there. If they are well, replace it."
                        : "Clean and reseat it, and replace it if the fault stays."));
    }

    /** A link whose other end is off, or took it down, says nothing about the module at this end. */
    private boolean areAlike(Link one, Link other) {
        return Stream.of(one, other)
                        .allMatch(link -> deliberate(link).isEmpty()
                                && ends(link).allMatch(end -> sweep.topology().rowOf(end.id()) >= 0))
                && one.findings().stream()
                        .filter(CableAdvice::takesAdvice)
                        .anyMatch(finding -> other.findings().stream()
                                .anyMatch(twin -> twin.kind().equals(finding.kind())));
    }

    private Optional<LinkDownReason.Cause> causeAt(LinkEnd end) {
        return reading(end)
                .filter(port -> isCurrent(end, port))
                .map(PortReading::lastLinkDown)
                .map(LinkDownReason::cause);
    }

    /** Whether the port was read after its link last went down or came up. */
    private boolean isCurrent(LinkEnd end, PortReading port) {
        int row = sweep.topology().rowOf(end.id());
        return row >= 0 && !PortReading.LinkMark.of(sweep, row).differsFrom(port.link());
    }

    private String partIn(LinkEnd end) {
        return module(end).map(Transceiver::title).orElse("the module") + " in " + end;
    }

    private boolean isOnePiece(LinkEnd end) {
        return module(end).filter(module -> module.kind().isOnePiece()).isPresent();
    }

    private Optional<Transceiver> module(LinkEnd end) {
        return reading(end).map(PortReading::module);
    }

    private Optional<PortReading> reading(LinkEnd end) {
        return survey.flatMap(read -> read.port(end.id()));
    }

    private static Stream<LinkEnd> ends(Link link) {
        return link.sides().stream().map(Link.Side::end);
    }
}
