package io.rdmawatch.health.fabric;

import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.links.LinkFinding;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.SimRig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The link rules on a simulated fabric, as an agent runs them. */
final class Watch {
    final SimRig rig;
    final List<Event> events = new ArrayList<>();
    FabricMemory memory = FabricMemory.BLANK;

    Watch(SimRig rig) {
        this.rig = rig;
        rig.scope = SweepScope.of(FabricCounter.Group.BASE, FabricCounter.Group.FEC);
        rig.discoveryInterval = Duration.ZERO;
    }

    LinkReport after(Duration wait) {
        rig.time.advance(wait);
        rig.source().tend();
        FabricJudgement judgement = FabricJudge.judge(memory, rig.sweep(), Duration.ofMinutes(10));
        memory = judgement.memory();
        events.addAll(judgement.events());
        return judgement.report();
    }

    LinkReport poll() {
        return after(Duration.ofSeconds(15));
    }

    /** The host's links fall twice and retrain with errors, and its own counters start again. */
    void reboot(SimDevice adapter) {
        SimPort port = adapter.port(1);
        port.farEnd().add(FabricCounter.LINK_DOWNED, 2);
        port.farEnd().add(FabricCounter.SYMBOL_ERRORS, 60_000);
        port.farEnd().add(FabricCounter.LINK_ERROR_RECOVERIES, 4);
        port.farEnd().add(FabricCounter.TRANSMIT_DISCARDS, 900);
        port.clearCounters();
    }

    void flap(SimPort port, int times) {
        port.add(FabricCounter.LINK_DOWNED, times);
        port.farEnd().add(FabricCounter.LINK_DOWNED, times);
    }

    /** Each finding as "LEVEL kind subject", worst link first after the other findings. */
    static List<String> summary(LinkReport report) {
        return Stream.concat(
                        report.findings().stream().map(each -> line(each.finding(), each.title())),
                        report.links().stream()
                                .flatMap(link -> link.findings().stream().map(finding -> line(finding, link.title()))))
                .toList();
    }

    private static String line(LinkFinding finding, String subject) {
        return finding.health() + " " + finding.kind().word() + " " + subject;
    }
}
