package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.FakeTools;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.Prometheus;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.Series;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The agent as a process, beside the programs that it meets in the field. */
class ServeIT {
    /** Names that dashboards have from node_exporter and infiniband_exporter, and that promtool has views on. */
    private static final String INHERITED = "(node_infiniband|infiniband)_\\w+ .*";

    @TempDir
    Path folder;

    @Test
    void aRealPrometheusScrapesTheDemoAndPromtoolRemarksOnlyOnInheritedNames() throws Exception {
        try (var agent = RunningAgent.launch(
                        "demo", "--simulate.hosts=96", "--collector.fec", "--collector.switch.rcv-err-details");
                var prometheus = Prometheus.scraping(folder, agent.address())) {
            assertThat(Prometheus.lint(agent.get("/metrics").body())).allMatch(remark -> remark.matches(INHERITED));
            assertThat(agent.out()).contains("simulated", agent.url() + "/metrics");
            assertThat(prometheus
                            .await("count(infiniband_hca_info) and on() up == 1")
                            .values())
                    .containsExactly(96.0);
            assertThat(prometheus.query("rdmawatch_simulated").values()).containsExactly(1.0);
            assertThat(prometheus.query("node_infiniband_info")).isNotEmpty();
            assertThat(
                            prometheus.query(
                                    "infiniband_switch_power_supply_dc_power_status_info{status='ERROR'} * on(guid) group_left(switch) infiniband_switch_info"))
                    .hasSize(1);
        }
    }

    @Test
    void throughItsLinkItOutlivesSighupAndEndsWithItsCommandsOnSigterm() throws Exception {
        var tools = new FakeTools(folder);
        Path pid = folder.resolve("pid");
        tools.response("ibswinfo -d lid-5", "", "sleep 600 & echo $! >" + pid + "; wait");
        ProcessBuilder launcher = Run.launcher(
                "--sudo",
                "--collector.ibswinfo",
                "--ibswinfo.timeout=5m",
                "--log.format=json",
                RunningAgent.ANY_PORT,
                RunningAgent.ANY_PORT);
        Path link = Files.createSymbolicLink(
                folder.resolve("infiniband_exporter"),
                Path.of(launcher.command().getFirst()));
        launcher.command().set(0, link.toString());
        launcher.environment().merge("PATH", tools.environment().get("PATH"), (usual, fakes) -> fakes + ":" + usual);
        try (var agent = RunningAgent.launch(launcher)) {
            Await.until("ibswinfo hangs", () -> Files.exists(pid) && Files.size(pid) > 0);
            agent.signal("HUP");
            Await.until("SIGHUP is logged", () -> agent.log().contains("SIGHUP"));
            assertThat(agent.urls()).hasSize(2);
            for (String url : agent.urls()) {
                assertThat(Http.get(url + "/healthz").statusCode()).isEqualTo(200);
            }
            agent.signal("TERM");
            assertThat(agent.process().waitFor(Duration.ofSeconds(30))).isTrue();
            assertThat(agent.process().exitValue()).isZero();
            assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                            .flatMap(child -> child.info().command()))
                    .isEmpty();
            assertThat(agent.log().lines())
                    .allMatch(line -> JsonMapper.shared().readTree(line).has("msg"));
        }
    }

    @Test
    void sighupBringsInAChangedNameMapAlsoUnderNohup() throws Exception {
        Path map = Files.writeString(folder.resolve("names"), "");
        ProcessBuilder launcher = Run.launcher(
                "infiniband-exporter",
                RunningAgent.ANY_PORT,
                "--simulate",
                "--simulate.hosts=4",
                "--no-simulate.faults",
                "--scrape.max-age=0s",
                "--fabric.discovery-interval=1h",
                "--ibnetdiscover.node-name-map=" + map);
        launcher.command().addFirst("nohup");
        try (var agent = RunningAgent.launch(launcher)) {
            String info = Series.named(agent.scrape(), "infiniband_switch_info")
                    .keySet()
                    .iterator()
                    .next();
            Files.writeString(map, info.replaceFirst(".*guid=\"(\\w+)\".*", "$1 renamed"));
            agent.signal("HUP");
            Await.until("SIGHUP is logged", () -> agent.log().contains("SIGHUP"));
            assertThat(agent.scrape()).containsKey(info.replaceFirst("switch=\".*\"", "switch=\"renamed\""));
        }
    }

    @Test
    void itTakesSystemdsSocketAndSaysWhenItIsReady() throws Exception {
        Path notices = folder.resolve("notices");
        ProcessBuilder launcher = Run.launcher("serve", "--simulate", "--web.systemd-socket");
        // Does as systemd does: a listener on descriptor 3, and a MAD socket for notices.
        launcher.command()
                .addAll(0, List.of("perl", "-MIO::Socket::INET", "-MIO::Socket::UNIX", "-e", """
                $^F = 3;
                my $listener = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 5) or die $!;
                fileno($listener) == 3 or die 'not descriptor 3';
                my $file = shift;
                my $notices = IO::Socket::UNIX->new(Type => SOCK_DGRAM, Local => "$file.socket") or die $!;
                if (!fork) { alarm 60; $notices->recv(my $notice, 100); open my $out, '>', $file; print $out $notice; exit }
                @ENV{qw(LISTEN_PID LISTEN_FDS NOTIFY_SOCKET)} = ($$, 1, "$file.socket");
                exec @ARGV;
                """, notices.toString()));
        try (var agent = RunningAgent.launch(launcher)) {
            Await.until("the notice comes", () -> Files.exists(notices) && Files.size(notices) > 0);
            assertThat(notices).hasContent("READY=1");
            assertThat(agent.url()).startsWith("http://127.0.0.1:");
            assertThat(agent.scrape()).containsEntry("rdmawatch_simulated", 1.0);
        }
    }
}
