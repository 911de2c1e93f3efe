package io.rdmawatch.health.link;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.links.Link;
import java.util.List;
import java.util.stream.Stream;

/** Makes the findings of links sharper with serial numbers, link-down reasons and the cables' past. It changes no level. */
final class CableAdvice {
    private final CableFacts facts;
    private final TwinAdvice twins;

    private CableAdvice(CableFacts facts, List<Link> links) {
        this.facts = facts;
        this.twins = new TwinAdvice(facts, links);
    }

    /** The same links unless cables are read. */
    static List<Link> sharpen(List<Link> links, Observation now) {
        return CableFacts.in(now)
                .map(facts -> new CableAdvice(facts, links))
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

    static boolean takesAdvice(Finding finding) {
        return isAboutTheSignal(finding)
                || finding.kind()
                        .isAnyOf(
                                FindingKind.LINK_GONE,
                                FindingKind.LINK_WENT_DOWN,
                                FindingKind.NARROW,
                                FindingKind.MODULE_ALARM);
    }

    private Link sharpen(Link link) {
        boolean hasCable = !link.cable().isInternal();
        return new Link(
                withSerialNumber(link.a()),
                withSerialNumber(link.b()),
                link.state(),
                link.rate(),
                link.findings().stream()
                        .map(finding -> hasCable && takesAdvice(finding) ? sharpen(finding, link) : finding)
                        .toList());
    }

    private Link.Side withSerialNumber(Link.Side side) {
        return new Link.Side(side.end(), side.sentBytesPerSecond(), side.errorTotals(), facts.serialNumber(side.end()));
    }

    private Finding sharpen(Finding finding, Link link) {
        // One reason cannot clear the cable of several link-downs.
        boolean once = finding.kind().isAnyOf(FindingKind.LINK_GONE, FindingKind.LINK_WENT_DOWN);
        boolean wentDown = once || finding.kind().equals(FindingKind.FLAPPING);
        String action = LinkDownAdvice.deliberate(link, facts)
                .filter(_ -> once)
                .orElse(twins.amend(repair(finding, link, wentDown), link));
        return finding.withText(finding.text() + (wentDown ? LinkDownAdvice.reasons(link, facts, once) : ""))
                .withAction(action);
    }

    /** The best evidence first: the cable's past, the modules' own readings, and the reason for a link-down. */
    private String repair(Finding finding, Link link, boolean wentDown) {
        return HistoryAdvice.of(link, finding.since(), facts)
                .filter(_ -> isAboutTheSignal(finding))
                .or(() -> Stream.concat(Stream.of(finding), link.findings().stream())
                        .filter(each -> each.kind().isAnyOf(FindingKind.MODULE_ALARM, FindingKind.WEAK_LANE))
                        .map(Finding::action)
                        .findFirst())
                .or(() -> LinkDownAdvice.failedModule(link, facts).filter(_ -> wentDown))
                .orElse(finding.action() + partsOf(link));
    }

    private String partsOf(Link link) {
        List<String> parts = link.ends().stream()
                .flatMap(end -> facts
                        .module(end)
                        .map(module -> module.title() + (module.kind().isOnePiece() ? "" : " in " + end.wholeDevice()))
                        .stream())
                .distinct()
                .toList();
        return parts.isEmpty() ? "" : " The link has " + String.join(" and ", parts) + ".";
    }
}
