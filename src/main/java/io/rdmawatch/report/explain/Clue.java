package io.rdmawatch.report.explain;

import io.rdmawatch.model.explain.Suspect.Effect;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.Episode;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Trouble;
import io.rdmawatch.model.host.Neighbor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a subject's records say about a job in a window. A finding that is only being held says nothing, nor do errors within the limits.
 *
 * @param evidence sentences, the weightiest first
 * @param when the time of the weightiest
 */
record Clue(Effect effect, FindingKind kind, List<String> evidence, Span when, String action, double weight) {
    private static final int MAX_COUNTS = 4;

    private static final Set<FindingKind> OUTAGES = Set.of(
            FindingKind.LINK_GONE,
            FindingKind.SWITCH_GONE,
            FindingKind.HOST_OFF,
            FindingKind.PORT_DOWN,
            FindingKind.DEVICE_GONE,
            FindingKind.DISABLED,
            FindingKind.STUCK_IN_INITIALIZE,
            FindingKind.INTERFACE_DOWN,
            FindingKind.DUPLICATE_LID,
            FindingKind.DUPLICATE_GUID);
    private static final Set<FindingKind> OF_LINK_DOWNS =
            Set.of(FindingKind.FLAPPING, FindingKind.LINK_WENT_DOWN, FindingKind.RECURRING);

    /** Worth a repair, and nothing that a job feels. */
    private static final Set<FindingKind> HARMLESS = Set.of(
            FindingKind.SUPPLY_FAILED,
            FindingKind.FAN_FAILED,
            FindingKind.MOVED,
            FindingKind.FIRMWARE_MISMATCH,
            FindingKind.MODULE_ALARM,
            FindingKind.WEAK_LANE,
            FindingKind.PATH_OR_PEER);

    /** {@code between} says that traffic has other ways, so that what was down all along only slows it. */
    static Optional<Clue> in(Trouble trouble, Span window, boolean between) {
        var parts = new ArrayList<Clue>();
        List<Count> counts = trouble.counts().stream().filter(Count::timed).toList();
        counts.stream()
                .filter(count -> count.kind() == Count.Kind.LINK_DOWN)
                .findFirst()
                .ifPresent(down -> {
                    Optional<Episode> finding = trouble.findings().stream()
                            .filter(each -> OF_LINK_DOWNS.contains(each.kind()))
                            .findFirst();
                    parts.add(of(
                            Effect.BREAKS,
                            finding.map(Episode::kind).orElse(FindingKind.LINK_WENT_DOWN),
                            List.of(down),
                            finding.map(Episode::action).orElse(FindingKind.LINK_WENT_DOWN.action())));
                });
        for (Episode finding : trouble.findings()) {
            if (hidesErrors(finding) || HARMLESS.contains(finding.kind()) || OF_LINK_DOWNS.contains(finding.kind())) {
                continue;
            }
            if (finding.outlastsItsCause()) {
                ofErrors(finding, counts).ifPresent(parts::add);
            } else if (!finding.kind().equals(FindingKind.MASTER_CHANGED)
                    || !finding.span().from().isBefore(window.from())) {
                parts.add(ofState(
                        finding,
                        between
                                && finding.span()
                                        .from()
                                        .plus(Duration.ofMinutes(1))
                                        .isBefore(window.from())));
            }
        }
        List<Count> congestion = counts.stream()
                .filter(count -> count.kind() == Count.Kind.CONGESTION)
                .toList();
        if (!congestion.isEmpty()) {
            parts.add(of(Effect.COMPETES, FindingKind.CONGESTION, congestion, FindingKind.CONGESTION.action()));
        }
        boolean silenced =
                !trouble.findings().isEmpty() && trouble.findings().stream().allMatch(Episode::silenced);
        return parts.stream()
                .reduce(Clue::plus)
                .map(clue ->
                        silenced ? clue.saying("A silence covered this, so it may have been planned work.") : clue);
    }

    /** Whether errors went unseen while it stood. */
    static boolean hidesErrors(Episode finding) {
        return finding.health() == Health.UNKNOWN
                || finding.kind().isAnyOf(FindingKind.UNRESPONSIVE, FindingKind.SATURATED);
    }

    /** The weightier of the two, with the evidence of both. */
    Clue plus(Clue other) {
        return other.effect.compareTo(effect) < 0
                ? other.plus(this)
                : new Clue(
                        effect,
                        kind,
                        Stream.concat(evidence.stream(), other.evidence.stream())
                                .distinct()
                                .toList(),
                        when,
                        action,
                        weight);
    }

    Clue saying(String sentence) {
        return plus(new Clue(effect, kind, List.of(sentence), when, action, weight));
    }

    private static Optional<Clue> ofErrors(Episode finding, List<Count> counts) {
        List<Count> causes = counts.stream()
                .filter(count -> finding.counter().isEmpty()
                        ? count.kind() == Count.Kind.LINK_ERROR
                                || (finding.kind().equals(FindingKind.THRESHOLD)
                                        && count.kind() != Count.Kind.CONGESTION)
                        : count.counter().equals(finding.counter()))
                .toList();
        boolean ofLink = causes.stream().anyMatch(count -> count.kind() == Count.Kind.LINK_ERROR);
        Effect effect = finding.health() == Health.UNHEALTHY ? Effect.DAMAGES : ofLink ? Effect.DISTURBS : Effect.SLOWS;
        return causes.isEmpty()
                ? Optional.empty()
                : Optional.of(of(effect, finding.kind(), causes, finding.action()))
                        .map(clue ->
                                ofLink && !Neighbor.isNamedIn(finding.text()) ? clue : clue.saying(textOf(finding)));
    }

    private static Clue ofState(Episode finding, boolean routedAround) {
        boolean outage = OUTAGES.contains(finding.kind());
        Effect effect = outage && !routedAround
                ? Effect.BREAKS
                : finding.kind()
                                .isAnyOf(
                                        FindingKind.NO_SUBNET_MANAGER,
                                        FindingKind.UNTRACED_DAMAGE,
                                        FindingKind.MASTER_CHANGED,
                                        FindingKind.HIGH_BER)
                        ? Effect.DISTURBS
                        : Effect.SLOWS;
        return new Clue(
                effect,
                finding.kind(),
                List.of(textOf(finding)
                        + (outage && routedAround ? " Traffic was routed around it, with less bandwidth." : "")),
                finding.span(),
                finding.action(),
                finding.times());
    }

    /** It starts with a name, which keeps its letter case. */
    private static String textOf(Episode finding) {
        return finding.text().endsWith(".") ? finding.text() : finding.text() + ".";
    }

    private static Clue of(Effect effect, FindingKind kind, List<Count> counts, String action) {
        return new Clue(
                effect,
                kind,
                counts.stream()
                        .limit(MAX_COUNTS)
                        .map(count -> count.text() + ".")
                        .toList(),
                counts.stream().map(Count::span).reduce(Span::joined).orElseThrow(),
                action,
                counts.stream().mapToDouble(Count::amount).sum());
    }
}
