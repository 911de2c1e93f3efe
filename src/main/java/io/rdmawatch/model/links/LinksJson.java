package io.rdmawatch.model.links;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.finding.CommonCause;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.jobs.Job;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A link report as {@code links --format json} and {@code /api/v1/links} give it, and as {@code links --agent} reads it. Words are
 * text, so that one from a newer release costs nothing but its own meaning.
 */
public record LinksJson(
        Instant time,
        double spanSeconds,
        boolean simulated,
        String health,
        Optional<Boolean> stale,
        LinkReport.Totals totals,
        Optional<List<String>> notes,
        List<FindingJson> findings,
        List<LinkJson> links) {

    /** The client of release a5bab05 fails on any other kind. This list never grows. */
    private static final Set<String> FIRST_KINDS =
            Set.of(("not_checked no_subnet_manager duplicate_guid duplicate_lid switch_gone host_off link_gone flapping"
                            + " physical_errors fec_corrections narrow slow stuck_in_initialize moved silent untraced_damage supply_failed fan_failed master_changed"
                            + " link_fell disabled saturated congestion")
                    .split(" "));

    /** With {@code firstKinds}, a newer kind is given as the nearest that every client knows, beside {@code exact_kind}. */
    public static LinksJson of(LinkReport report, boolean simulated, boolean firstKinds) {
        return new LinksJson(
                report.time(),
                report.span().toMillis() / 1e3,
                simulated,
                report.health().wireName(),
                Optional.of(report.stale()),
                report.totals(),
                Optional.of(report.notes()),
                report.findings().stream()
                        .map(finding -> FindingJson.of(finding, firstKinds))
                        .toList(),
                report.links().stream()
                        .map(link -> LinkJson.of(link, firstKinds))
                        .toList());
    }

    public LinkReport toReport() {
        return new LinkReport(
                time,
                Duration.ofMillis(Math.round(spanSeconds * 1000)),
                totals,
                findings.stream()
                        .map(finding -> finding.toFinding(finding.fabricSubject()))
                        .toList(),
                links.stream().map(LinkJson::toLink).toList(),
                notes.orElse(List.of()).stream().map(SafeText::of).toList(),
                stale.orElse(false));
    }

    public record LinkJson(
            String id,
            SideJson a,
            SideJson b,
            String state,
            OptionalInt lanes,
            Optional<String> speed,
            OptionalLong rateBytesPerSecond,
            String health,
            List<FindingJson> findings) {
        public static LinkJson of(Link link, boolean firstKinds) {
            Optional<LinkRate> rate = Optional.ofNullable(link.rate());
            return new LinkJson(
                    link.id(),
                    SideJson.of(link.a()),
                    SideJson.of(link.b()),
                    link.state().wireName(),
                    rate.stream().mapToInt(LinkRate::lanes).findFirst(),
                    rate.map(known -> known.speed().name()),
                    rate.stream()
                            .mapToLong(known -> (long) known.dataBytesPerSecond())
                            .findFirst(),
                    link.health().wireName(),
                    link.findings().stream()
                            .map(finding -> FindingJson.of(finding, firstKinds))
                            .toList());
        }

        Link toLink() {
            var subject = new Subject.Link(a.end().toEnd(), b.end().toEnd());
            return new Link(
                    a.toSide(),
                    b.toSide(),
                    WireName.parse(Link.State.class, state).orElse(Link.State.UNKNOWN),
                    LinkRate.parse(lanes, speed),
                    findings.stream().map(finding -> finding.toFinding(subject)).toList());
        }
    }

    public record SideJson(
            @JsonUnwrapped EndJson end, OptionalLong sentBytesPerSecond, Map<String, BigInteger> errorTotals) {
        static SideJson of(Link.Side side) {
            return new SideJson(
                    EndJson.of(side),
                    side.sentBytesPerSecond().stream().mapToLong(Math::round).findFirst(),
                    Unsigned.big(side.errorTotals()));
        }

        Link.Side toSide() {
            return new Link.Side(
                    end.toEnd(),
                    sentBytesPerSecond.stream().asDoubleStream().findFirst(),
                    Unsigned.raw(errorTotals),
                    SafeText.of(end.serialNumber().orElse("")));
        }
    }

    /** {@code id}, {@code subject} and {@code hosts} are for a finding that is not about one link. */
    public record FindingJson(
            Optional<String> id,
            String kind,
            Optional<String> exactKind,
            String health,
            String text,
            String action,
            boolean drains,
            Instant since,
            Optional<EndJson> subject,
            Optional<List<String>> hosts,
            Optional<List<Job.Label>> jobs,
            Optional<Finding.Silenced> silence,
            Optional<CommonCause> commonCause) {
        public static FindingJson of(Finding finding, boolean firstKinds) {
            String kind = finding.kind().wireName();
            boolean standIn = firstKinds && !FIRST_KINDS.contains(kind);
            FindingKind nearest = finding.kind()
                            .isAnyOf(
                                    FindingKind.THRESHOLD,
                                    FindingKind.MODULE_ALARM,
                                    FindingKind.HIGH_BER,
                                    FindingKind.WEAK_LANE)
                    ? FindingKind.PHYSICAL_ERRORS
                    : FindingKind.NOT_CHECKED;
            Optional<Subject> about =
                    Optional.of(finding.subject()).filter(subject -> subject.type() != Subject.Type.LINK);
            return new FindingJson(
                    about.map(Subject::id),
                    standIn ? nearest.wireName() : kind,
                    Optional.of(kind).filter(_ -> standIn),
                    finding.health().wireName(),
                    finding.text(),
                    finding.action(),
                    finding.drains(),
                    finding.since().truncatedTo(ChronoUnit.SECONDS),
                    about.flatMap(Subject::device).map(EndJson::of),
                    about.map(Subject::hosts),
                    Optional.of(finding.context().jobs()).filter(some -> !some.isEmpty()),
                    finding.context().silence(),
                    finding.context().cause());
        }

        Subject fabricSubject() {
            List<String> names =
                    hosts.orElse(List.of()).stream().map(SafeText::of).toList();
            return subject.isPresent() ? new Subject.Device(subject.get().toEnd(), names) : new Subject.Subnet(names);
        }

        /** The agent has already put them in order, so their weights are not needed. */
        Finding toFinding(Subject about) {
            Health level = WireName.parse(Health.class, health).orElse(Health.UNKNOWN);
            return new Finding(
                    FindingKind.named(exactKind.orElse(kind)),
                    about,
                    level,
                    "",
                    SafeText.of(text),
                    SafeText.of(action),
                    drains,
                    0,
                    List.of(),
                    since,
                    new Finding.Context(jobs.orElse(List.of()), silence, commonCause));
        }
    }

    public record Forgotten(int forgotten) {}

    public record Repaired(int repaired) {}
}
