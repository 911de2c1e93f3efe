package io.rdmawatch.health.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.links.Incident;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.silence.SilenceRequest;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.output.prometheus.LinkMetrics;
import io.rdmawatch.output.prometheus.TextWriter;
import io.rdmawatch.output.terminal.LinksText;
import io.rdmawatch.output.web.Ranked;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SimRig;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkSilenceTest {
    private final JudgedFabric fabric = new JudgedFabric(SimRig.railOptimised(32, 4, 1));
    private final SimPort port = fabric.rig.port("leaf02", 3);
    private Instant now;

    @BeforeEach
    void learnTheFabric() {
        fabric.poll();
        now = fabric.poll().time();
    }

    @Test
    void aSilencedSwitchThatRebootsDrainsNobodyAndNothingIsHeldAfterwards() {
        silence("", "leaf02", "", "5m");
        Runnable plugIn = unplugAll("leaf02");
        LinkReport during = fabric.poll();

        assertThat(during.health()).isEqualTo(Health.HEALTHY);
        assertThat(during.hostsToDrain()).isEmpty();
        assertThat(during.findings())
                .singleElement()
                .matches(Finding::isSilenced)
                .extracting(Finding::kind)
                .isEqualTo(FindingKind.SWITCH_GONE);
        assertThat(text(during))
                .contains("SILENCED", "T-1", "The switch is gone")
                .doesNotContain("UNHEALTHY", "unknown");
        assertThat(metrics(during)).doesNotContain("switch_gone");

        plugIn.run();
        fabric.poll();
        fabric.flap(port, 4);
        assertThat(fabric.poll().allFindings())
                .anyMatch(finding -> finding.kind().equals(FindingKind.FLAPPING))
                .allMatch(Finding::isSilenced);
        assertThat(fabric.events).isNotEmpty().allMatch(event -> event.severity() == Severity.INFO);
        assertThat(JudgedFabric.summary(fabric.after(Duration.ofMinutes(5)))).isEmpty();

        fabric.flap(port, 1);
        assertThat(JudgedFabric.summary(fabric.poll()))
                .singleElement()
                .asString()
                .startsWith("DEGRADED link_fell");
    }

    @Test
    void whatIsStillWrongAtTheEndIsReportedAtOnce() {
        silence("", "leaf02", "", "40s");
        fabric.rig.fabric.unplug(fabric.rig.port("leaf02", 4));
        port.raise(Counters.SYMBOL_ERRORS, 500);
        fabric.poll();
        assertThat(fabric.poll().health()).isEqualTo(Health.HEALTHY);
        fabric.events.clear();

        assertThat(fabric.poll().allFindings().map(Finding::kind))
                .containsExactly(FindingKind.LINK_GONE, FindingKind.PHYSICAL_ERRORS);
        assertThat(fabric.events)
                .extracting(Event::kind, Event::severity)
                .contains(tuple("link_gone", Severity.CRITICAL));
    }

    @Test
    void aSilenceOnOneLinkLeavesTheHostsOtherLinksAlone() {
        silence("", "", "leaf02/3", "1h");
        fabric.flap(port, 5);
        assertThat(fabric.poll().hostsToDrain()).isEmpty();

        fabric.flap(fabric.rig.port("leaf03", 3), 5);
        assertThat(fabric.poll().hostsToDrain()).containsExactly("gpu003");
    }

    @Test
    void aSwitchThatIsLostDoesNotDrainItsSilencedHosts() {
        silence("gpu[001-003]", "", "", "1h");
        unplugAll("leaf02");

        assertThat(fabric.poll().hostsToDrain()).contains("gpu004").doesNotContain("gpu001", "gpu003");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu999 | ''     | ''     | 1h  | knows no link of gpu999
            ''     | leaf99 | ''     | 1h  | knows no switch
            ''     | ''     | gpu003 | 1h  | names 4 links
            gpu001 | leaf02 | ''     | 1h  | has one target
            gpu001 | ''     | ''     | 91d | at most 90 days
            """)
    void aSilenceThatWouldMissItsTargetIsRefused(
            String hosts, String device, String link, String duration, String cause) {
        assertThatThrownBy(() -> silence(hosts, device, link, duration))
                .isInstanceOf(OperatorException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void manyLinksLostBehindOneSwitchAreToldAsOne() {
        IntStream.rangeClosed(2, 6).forEach(number -> fabric.rig.fabric.unplug(fabric.rig.port("leaf02", number)));
        fabric.poll();
        fabric.after(Duration.ofMinutes(5));
        fabric.rig.fabric.unplug(fabric.rig.port("leaf02", 7));
        LinkReport report = fabric.poll();

        assertThat(Incident.in(report))
                .singleElement()
                .extracting(Incident::title)
                .isEqualTo("5 links of leaf02");
        assertThat(text(report)).contains("gpu[002-006]", "gpu007").containsOnlyOnce("The link was up");
        assertThat(report.hostsToDrain()).hasSize(6);
        assertThat(Ranked.in(report, true)).hasSize(2);
        assertThat(Ranked.in(report, false))
                .as("as the first release's API gave them")
                .hasSize(6);
    }

    @Test
    void aForgottenLinkIsNotSaidToHaveRecovered() {
        fabric.rig.fabric.unplug(port);
        fabric.poll();
        fabric.events.clear();
        fabric.state = fabric.state.without(cable -> cable.b().id().equals(port.id()));

        assertThat(fabric.poll().health()).isEqualTo(Health.HEALTHY);
        assertThat(fabric.events).isEmpty();
    }

    private void silence(String hosts, String device, String link, String duration) {
        var request = new SilenceRequest(given(hosts), given(device), given(link), duration, Optional.of("T-1"));
        fabric.silences = new Silences(List.of(request.resolve(
                new SilenceRequest.Known("sweeper", Set.of(), Optional.of(fabric.state.knownCables())), "s1", now)));
    }

    private static Optional<String> given(String text) {
        return Optional.of(text).filter(each -> !each.isEmpty());
    }

    /** Gives what plugs them in again. */
    private Runnable unplugAll(String device) {
        Map<SimPort, SimPort> cables = fabric.rig.fabric.device(device).ports.stream()
                .filter(SimPort::isLinked)
                .collect(Collectors.toMap(each -> each, SimPort::farEnd));
        cables.keySet().forEach(fabric.rig.fabric::unplug);
        return () -> cables.forEach(fabric.rig.fabric::plug);
    }

    private static String text(LinkReport report) {
        return Run.capture(Map.of(), new byte[0], invocation -> {
                    new LinksText(invocation.out(), invocation.screen()).print(report, false);
                    return 0;
                })
                .out();
    }

    private static String metrics(LinkReport report) {
        var bytes = new ByteArrayOutputStream();
        var writer = new TextWriter(bytes);
        LinkMetrics.write(report, writer);
        writer.finish();
        return bytes.toString(UTF_8);
    }
}
