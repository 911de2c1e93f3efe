package io.rdmawatch.health.link;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.SimRig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The link rules on a simulated fabric, as an agent runs them. */
final class JudgedFabric {
    final SimRig rig;
    final List<Event> events = new ArrayList<>();
    HealthRules rules = HealthRules.DEFAULT;
    FabricState state = FabricState.BLANK;
    Silences silences = Silences.NONE;

    JudgedFabric(SimRig rig) {
        this.rig = rig;
        rig.scope = SweepScope.of(CounterGroup.BASE, CounterGroup.FEC);
        rig.discoveryInterval = Duration.ZERO;
    }

    LinkReport after(Duration wait) {
        rig.time.advance(wait);
        rig.source().runMaintenance();
        return judge(rig.observe());
    }

    LinkReport judge(Observation now) {
        Judgement<FabricState, LinkReport> judgement = LinkJudge.judge(rules, state, now.with(silences));
        state = judgement.state();
        events.addAll(judgement.events());
        return judgement.result();
    }

    void thresholds(String... flags) {
        rules = new HealthRules(
                Thresholds.parse(List.of(flags), _ -> List.of()), OptionalInt.empty(), 0, rules.hold(), _ -> true);
    }

    LinkReport poll() {
        return after(Duration.ofSeconds(15));
    }

    /** The host's links go down twice and retrain with errors, and its own counters start again. */
    void reboot(SimDevice adapter) {
        SimPort port = adapter.port(1);
        port.farEnd().add(Counters.LINK_DOWNED, 2);
        port.farEnd().add(Counters.SYMBOL_ERRORS, 60_000);
        port.farEnd().add(Counters.named("LinkErrorRecoveryCounter"), 4);
        port.farEnd().add(Counters.TRANSMIT_DISCARDS, 900);
        port.clearCounters();
    }

    void flap(SimPort port, int times) {
        port.add(Counters.LINK_DOWNED, times);
        port.farEnd().add(Counters.LINK_DOWNED, times);
    }

    /** Each finding as "LEVEL kind subject", worst link first after the other findings. */
    static List<String> summary(LinkReport report) {
        return Stream.concat(
                        report.findings().stream().map(each -> line(each)),
                        report.links().stream()
                                .filter(link -> link.health() != Health.UNKNOWN)
                                .flatMap(link -> link.findings().stream().map(finding -> line(finding))))
                .toList();
    }

    private static String line(Finding finding) {
        return finding.health() + " " + finding.kind().wireName() + " "
                + finding.subject().title();
    }
}
