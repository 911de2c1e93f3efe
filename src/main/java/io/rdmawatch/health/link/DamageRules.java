package io.rdmawatch.health.link;

import io.rdmawatch.health.Poll;
import io.rdmawatch.health.RecurringLinkDowns;
import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.health.SignalRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Joins what the shared rules hold against each end. A port counts what it receives, so its errors point at the other end's sender. */
final class DamageRules {
    /** About a twentieth of the raw BER that the link's FEC can still correct. */
    private static final double RAW_LIMIT_FROM_HDR = 1e-5;

    private static final double RAW_LIMIT_BELOW_HDR = 2e-6;

    private final CableView cable;
    private final Thresholds thresholds;

    DamageRules(CableView cable, Thresholds thresholds) {
        this.cable = cable;
        this.thresholds = thresholds;
    }

    /** Both ends count the same link-downs. A link that is down has a finding for that, to which only flapping adds anything. */
    Optional<Finding> linkDowns() {
        return cable.ends().stream()
                .flatMap(end -> heldAt(end, FindingKind.FLAPPING, FindingKind.LINK_WENT_DOWN).stream())
                .min(Finding.WORST_FIRST)
                .filter(finding -> cable.isUp() || finding.kind().equals(FindingKind.FLAPPING))
                .map(finding -> finding.withText(finding.text() + "."));
    }

    Optional<Finding> recurring(Poll poll) {
        for (EndView end : cable.ends().reversed()) {
            if (!end.state().signals().isEmpty()) {
                Optional<Finding> found = RecurringLinkDowns.in(
                        end.state().signals(), cable.subject(), end.end().toString(), poll);
                if (found.isPresent()) {
                    return found.map(finding -> finding.withText(finding.text() + "."));
                }
            }
        }
        return Optional.empty();
    }

    Optional<Finding> thresholds() {
        List<Finding> held = cable.ends().stream()
                .flatMap(end -> heldAt(end, FindingKind.THRESHOLD).stream())
                .toList();
        return held.stream()
                .findFirst()
                .map(first -> first.withCounter("")
                        .withText(held.stream().map(Finding::text).collect(Collectors.joining(". ", "", "."))));
    }

    /** {@code downstream} is the number of other links that counted packets damaged here. */
    Optional<Finding> physicalErrors(int downstream) {
        var receivers = new ArrayList<EndView>();
        var worst = new ArrayList<Finding>();
        var text = new StringJoiner(" ");
        for (EndView end : cable.ends()) {
            List<Finding> held = heldAt(end, FindingKind.LINK_ERRORS, FindingKind.LINK_INTEGRITY);
            if (!held.isEmpty()) {
                receivers.add(end);
                worst.add(held.getFirst());
                text.add(held.getFirst().text() + "."
                        + (held.size() == 1
                                ? ""
                                : " Also "
                                        + Wording.list(held.stream()
                                                .skip(1)
                                                .map(DamageRules::brief)
                                                .toList()) + "."));
            }
        }
        if (receivers.isEmpty()) {
            return Optional.empty();
        }
        if (downstream > 0) {
            text.add("The damaged packets also show on " + Wording.count(downstream, "link")
                    + " downstream, where nothing needs doing.");
        }
        worst.sort(Finding.WORST_FIRST);
        Finding finding = cable.finding(
                        FindingKind.PHYSICAL_ERRORS, worst.getFirst().health(), text.toString())
                .withWeight(worst.getFirst().weight());
        String suspect = receivers.size() == 2
                ? "try another switch port"
                : "suspect the sender, " + cable.opposite(receivers.getFirst()).end();
        return Optional.of(
                finding.drains()
                        ? finding.withAction(
                                "Replace the cable and its transceivers. If the errors go on, " + suspect + ".")
                        : finding);
    }

    Optional<Finding> corrections() {
        LinkRate rate = cable.rate();
        Counter counter = Counters.FEC_CORRECTED_BLOCKS;
        if (rate == null || !cable.wasSteady() || thresholds.names(counter.file())) {
            return Optional.empty();
        }
        EndView worse = cable.a().perSecond(counter) >= cable.b().perSecond(counter) ? cable.a() : cable.b();
        double raw = worse.perSecond(counter) / (rate.signalBytesPerSecond() * 8);
        double limit = rate.speed().compareTo(LinkSpeed.HDR) >= 0 ? RAW_LIMIT_FROM_HDR : RAW_LIMIT_BELOW_HDR;
        if (raw < limit) {
            return Optional.empty();
        }
        String text = worse.end() + ": FEC corrects " + Wording.count(Math.round(worse.perSecond(counter)), "block")
                + " a second (" + counter.specName() + "). That is a raw BER of at least " + Wording.ratio(raw)
                + ", and " + Wording.ratio(limit) + " leaves little margin.";
        return Optional.of(cable.finding(FindingKind.FEC_CORRECTIONS, Health.DEGRADED, text)
                .withWeight(raw));
    }

    Optional<Finding> saturation(List<Counter> followed) {
        var saturated = new ArrayList<String>();
        var commands = new LinkedHashSet<String>();
        for (EndView end : cable.ends()) {
            for (Counter counter : followed) {
                if (end.isSaturated(counter) && SignalRules.needs(thresholds, counter)) {
                    saturated.add(counter.specName() + " at " + end.end());
                    commands.add(
                            "perfquery -R " + end.end().lid() + " " + end.end().port());
                }
            }
        }
        if (saturated.isEmpty()) {
            return Optional.empty();
        }
        String text = Wording.list(saturated) + (saturated.size() == 1 ? " is" : " are")
                + " saturated and cannot count new errors.";
        return Optional.of(cable.finding(FindingKind.SATURATED, Health.DEGRADED, text)
                .withAction("Clear the counters (" + String.join("; ", commands) + ") and look again."));
    }

    /** Worst first. */
    private List<Finding> heldAt(EndView end, FindingKind... kinds) {
        if (end.state().signals().held().isEmpty()) {
            return List.of();
        }
        return SignalJudge.findings(end.state().signals(), cable.subject(), thresholds).stream()
                .filter(finding -> finding.kind().isAnyOf(kinds))
                .sorted(Finding.WORST_FIRST)
                .toList();
    }

    private static String brief(Finding finding) {
        String name = Counters.LINK_ERRORS.stream()
                .filter(counter -> counter.file().equals(finding.counter()))
                .map(Counter::specName)
                .findFirst()
                .orElse(finding.counter());
        return name + " +" + Wording.count((long) finding.weight());
    }
}
