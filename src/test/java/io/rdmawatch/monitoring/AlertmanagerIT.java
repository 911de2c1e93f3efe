package io.rdmawatch.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.prometheus.LinkMetrics;
import io.rdmawatch.output.prometheus.TextWriter;
import io.rdmawatch.output.terminal.LinksText;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.FreePorts;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.LoopbackServer;
import io.rdmawatch.testing.Prometheus;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SimRig;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The shipped rules and inhibitions, from a sweeper's metrics through a real Prometheus to a real Alertmanager's notifications. Only the waits are cut short. */
class AlertmanagerIT {
    @TempDir
    Path folder;

    private final List<JsonNode> notifications = new CopyOnWriteArrayList<>();

    @Test
    void losingASpineAnd500HostsAtOnceGivesFewNotificationsAndOneScreen() throws Exception {
        var rig = new SimRig(1024);
        rig.discoveryInterval = Duration.ZERO;
        FabricState state = LinkJudge.judge(HealthRules.DEFAULT, FabricState.BLANK, rig.observe())
                .state();
        List<SimDevice> lost = rig.fabric.devices().stream()
                .filter(device -> device.kind == NodeKind.ADAPTER)
                .skip(300)
                .limit(500)
                .toList();
        Stream.concat(lost.stream(), Stream.of(rig.fabric.device("spine02")))
                .flatMap(device -> device.ports.stream())
                .filter(SimPort::isLinked)
                .forEach(rig.fabric::unplug);
        rig.idle(15);
        LinkReport report =
                LinkJudge.judge(HealthRules.DEFAULT, state, rig.observe()).result();

        Run text = Run.capture(Map.of(), new byte[0], invocation -> {
            new LinksText(invocation.out(), invocation.screen()).print(report, false);
            return 0;
        });
        assertThat(text.out().lines().toList())
                .hasSizeLessThanOrEqualTo(24)
                .anyMatch(line -> line.contains("500 hosts"))
                .anyMatch(line -> line.contains("spine02"));

        var metrics = new ByteArrayOutputStream();
        var writer = new TextWriter(metrics);
        LinkMetrics.write(report, writer);
        writer.finish();
        // Half of the hosts have lost power, and half only their link.
        for (int i = 0; i < lost.size(); i++) {
            String instance = lost.get(i).name.split(" ", -1)[0] + ":9315";
            metrics.writeBytes((i % 2 == 0
                            ? "up{job=\"rdmawatch\",instance=\"%s\"} 0\n"
                            : "rdmawatch_node_finding{instance=\"%s\",kind=\"port_down\",verdict=\"unhealthy\"} 1\n")
                    .formatted(instance)
                    .getBytes(UTF_8));
        }
        metrics.writeBytes("rdmawatch_cabling_finding{kind=\"fewer_uplinks\",name=\"leaf01\"} 1\n".getBytes(UTF_8));

        List<JsonNode> alerts = notifiedOf(metrics.toString(UTF_8), 3);

        assertThat(notifications)
                .hasSizeLessThanOrEqualTo(5)
                .extracting(each -> each.at("/groupLabels/alertname").asString())
                .containsOnly("RdmaManyHostsLost", "RdmaSwitchLost");
        assertThat(alerts)
                .filteredOn(alert -> alert.at("/status/state").asString().equals("suppressed"))
                .extracting(alert -> alert.at("/labels/alertname").asString())
                .containsExactly("RdmaCablingWrong");
        assertThat(notifications.toString()).contains("500 hosts left the fabric together. Hosts: node[0301-0800].");
    }

    @Test
    void aLinkThatBothSidesSeeIsOneNotificationAndAnotherHostsFaultIsNotHidden() throws Exception {
        notifiedOf("""
                rdmawatch_link_finding{kind="flapping",health="unhealthy",a_guid="0x1",a_port="1"} 1
                rdmawatch_link_finding{kind="narrow",health="degraded",a_guid="0x1",a_port="1"} 1
                rdmawatch_link_finding_host{a_guid="0x1",a_port="1",host="gpu1"} 1
                rdmawatch_node_finding{instance="gpu1:9315",kind="flapping",verdict="unhealthy"} 1
                rdmawatch_node_finding{instance="gpu2:9315",kind="flapping",verdict="unhealthy"} 1
                """, 4);

        assertThat(notifications)
                .flatMap(each -> each.path("alerts")
                        .valueStream()
                        .map(alert -> alert.at("/labels/alertname").asString() + " "
                                + alert.at("/labels/host").asString())
                        .toList())
                .containsOnly("RdmaLinkFlapping gpu1", "RdmaNodeUnhealthy gpu2");
    }

    /** Waits until Alertmanager has that many alerts and has sent all that it does not inhibit, and gives them. */
    private List<JsonNode> notifiedOf(String metrics, int expected) throws Exception {
        String address = "127.0.0.1:" + FreePorts.one();
        try (var server = new LoopbackServer(request -> {
            if (request.method().equals("POST")) {
                notifications.add(JsonMapper.shared().readTree(request.body()));
            }
            return new LoopbackServer.Response(200, metrics);
        })) {
            Path config = Files.writeString(
                    folder.resolve("alertmanager.yml"),
                    Files.readString(Path.of("integrations/alertmanager/alertmanager.yml"))
                            .replace("group_wait: 1m", "group_wait: 4s")
                            .replace(
                                    "- name: operators",
                                    "- {name: operators, webhook_configs: [{url: '" + server.url() + "'}]}"));
            Path rules = Files.writeString(
                    folder.resolve("rules.yml"), Files.readString(RulesIT.RULES).replaceAll("for: \\d+m", "for: 3s"));
            Process manager = new ProcessBuilder(
                            "prometheus-alertmanager",
                            "--config.file=" + config,
                            "--storage.path=" + folder.resolve("alerts"),
                            "--web.listen-address=" + address,
                            "--cluster.listen-address=")
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("alertmanager.log").toFile())
                    .start();
            try (var prometheus = new Prometheus(folder, """
                    rule_files: ['%s']
                    alerting: {alertmanagers: [{static_configs: [{targets: ['%s']}]}]}
                    scrape_configs: [{job_name: cluster, honor_labels: true, static_configs: [{targets: ['%s']}]}]
                    """.formatted(
                            rules, address, server.url().toString().replaceFirst(".*//", "")))) {
                prometheus.await("count(ALERTS{alertstate='firing'}) == " + expected);
                var alerts = new ArrayList<JsonNode>();
                Await.until("every alert is sent or inhibited", () -> {
                    alerts.clear();
                    JsonMapper.shared()
                            .readTree(Http.get("http://" + address + "/api/v2/alerts")
                                    .body())
                            .forEach(alerts::add);
                    return alerts.size() == expected
                            && alerts.stream()
                                    .allMatch(alert ->
                                            alert.at("/status/state").asString().equals("suppressed")
                                                    || notifications
                                                            .toString()
                                                            .contains(alert.path("fingerprint")
                                                                    .asString()));
                });
                return alerts;
            } finally {
                manager.destroyForcibly().onExit().join();
            }
        }
    }
}
