package io.rdmawatch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.app.AgentWiring;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.Sources;
import io.rdmawatch.cli.Main;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.drain.DrainLedger;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.prometheus.CollectorMetrics;
import io.rdmawatch.output.prometheus.CollectorRun;
import io.rdmawatch.output.prometheus.DrainMetrics;
import io.rdmawatch.output.prometheus.FabricMetrics;
import io.rdmawatch.output.prometheus.Family;
import io.rdmawatch.output.prometheus.Labels;
import io.rdmawatch.output.prometheus.MetricWriter;
import io.rdmawatch.output.prometheus.ProcessMetrics;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** Makes docs/metrics.md from what the writers of a fully wired, simulated agent announce. */
@Command(name = "reference")
final class MetricReference extends ServeCommand {
    private static final String FLAGS =
            "--simulate --simulate.hosts=24 --verify --fabric --collector.cables --cables.interval=100ms --collector.fec --collector.switch.rcv-err-details"
                    + " --collector.hca.rcv-err-details --collector.lldp --simulate.host-fault=mlx5_0=flapping --cloudwatch.output=stdout --cloudwatch.cluster-name=c";

    private static final String HEAD = """
            # Metrics

            Every family on `/metrics`. `scripts/metric-reference` makes this page from the code. A value that was not read has no
            sample, and a counter's name ends in `_total`; all others are gauges. [Prometheus and Grafana](prometheus.md) has rules and queries.
            """;

    /** A family goes into the first section whose pattern fits its name. */
    private static final List<Section> SECTIONS = List.of(
            new Section(
                    "Verdicts",
                    "See [the node's rules](health.md) and, with `--fabric`, [the links' rules](links.md).",
                    "rdmawatch_(node_.*|state_faults|link_finding.*|fabric_(finding|host_finding|incident.*|links|judged.*)|silence.*)|accelerator_.*"),
            new Section(
                    "Draining",
                    "These come from [`rdmawatch drain`](draining.md#run-it-all-the-time), and not from the agent.",
                    "rdmawatch_drain_.*"),
            new Section(
                    "The cabling",
                    "These need [`--plan` or `--verify`](verify.md#keep-watching).",
                    "rdmawatch_cabling_.*"),
            new Section(
                    "This host",
                    "See [this host's ports](host.md) and, for those with the label `netdev`, [RoCE](roce.md). Owners need [`--aws.imds`](aws.md) or [the kubelet](kubernetes.md).",
                    "rdmawatch_(port|device|ec2).*"),
            new Section(
                    "This host, under node_exporter's names",
                    "A counter's sysfs file follows its meaning.",
                    "node_infiniband_.*"),
            new Section(
                    "Cables",
                    "These need `--fabric` and [`--collector.cables`](cables.md).",
                    "rdmawatch_(cable_.*|fabric_firmware_info)"),
            new Section(
                    "The fabric",
                    "These need [`--fabric`](fabric.md). Error correction needs `--collector.fec`.",
                    "rdmawatch_(fabric|switch)_.*"),
            new Section("The fabric, under infiniband_exporter's names", """
                    Counters have their names in the InfiniBand specification, and data is in bytes. Receive errors by cause need
                    `--collector.switch.rcv-err-details` or `--collector.hca.rcv-err-details`, and hardware `--collector.ibswinfo`
                    or `--collector.switch.sensors`.""", "infiniband_.*"),
            new Section(
                    "The agent",
                    "See [configuration](configuration.md#serve) and [CloudWatch](aws.md#when-cloudwatch-is-away).",
                    ".*"));

    /** The labels of families for which the simulator has no sample. */
    private static final Map<String, List<String>> UNSAMPLED = Map.ofEntries(
            Map.entry("node_infiniband_.*", List.of("device", "port")),
            Map.entry("rdmawatch_port_netdev_statistic", List.of("counter", "device", "netdev", "port")),
            Map.entry("rdmawatch_port_down_reason_info", List.of("device", "netdev", "port", "reason")),
            Map.entry("rdmawatch_port_hw_level", List.of("counter", "device", "port")),
            Map.entry("rdmawatch_device_hw_level", List.of("counter", "device")),
            Map.entry("rdmawatch_fabric_port_saturated", List.of("counter", "guid", "port")),
            Map.entry("rdmawatch_cabling_planned_cables", List.of("state")),
            Map.entry("infiniband_hca_port_state", List.of()),
            Map.entry("rdmawatch_cloudwatch_billed_metrics", List.of()),
            Map.entry("rdmawatch_link_finding_host", List.of("a_guid", "a_port", "host")),
            Map.entry("rdmawatch_fabric_incident", List.of("health", "hosts", "kind", "since", "switch")),
            Map.entry("rdmawatch_fabric_incident_member", List.of("a_guid", "a_port", "id")),
            Map.entry("rdmawatch_fabric_host_finding", List.of("host", "incident", "kind", "name")),
            Map.entry("rdmawatch_silence_end_timestamp_seconds", List.of("comment", "covers", "id")),
            Map.entry("rdmawatch_silenced_findings", List.of("id")),
            Map.entry("rdmawatch_silenced_host", List.of("host")),
            Map.entry("rdmawatch_silenced_switch", List.of("guid")),
            Map.entry("rdmawatch_drain_(held|max|capped)_hosts", List.of()));

    private record Section(String title, String note, String pattern) {}

    private final Recorder seen = new Recorder();

    static String page() {
        var reference = new MetricReference();
        Run run = Run.capture(
                Map.of(), new byte[0], invocation -> Main.run(reference, List.of(FLAGS.split(" ")), invocation));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return reference.render();
    }

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Cluster cluster = options.sources.cluster(invocation);
        AgentWiring.Settings settings = options.settings(cluster, invocation);
        try (var sources = new Sources(cluster, settings.sources(), _ -> {})) {
            var wiring = new AgentWiring(cluster, sources, settings, Map.of());
            wiring.metrics.add((_, out) -> ProcessMetrics.write(out));
            new DrainMetrics(Instant.EPOCH, Optional.empty(), DrainLedger.EMPTY).write(seen);
            sources.agent().start();
            Await.until("every family has shown its labels, or is in UNSAMPLED", () -> {
                Observation now = sources.agent().observe(Duration.ZERO, Duration.ofMinutes(1));
                wiring.metrics.write(now, seen);
                now.part(FabricSnapshot.class)
                        .ifPresent(sweep -> CollectorMetrics.write(CollectorRun.in(sweep), true, seen));
                now.part(FabricSnapshot.class).ifPresent(sweep -> new FabricMetrics().writeCompact(sweep, seen));
                return now.part(LinkReport.class).isPresent()
                        && seen.families.containsKey("rdmawatch_cable_info")
                        && now.part(CablingReport.class).isPresent()
                        && now.part(HardwareSurvey.class).isPresent()
                        && seen.families.keySet().stream()
                                .allMatch(name -> labelsOf(name).isPresent());
            });
            return 0;
        } catch (Exception | AssertionError e) {
            throw new AssertionError(
                    "without labels: "
                            + seen.families.keySet().stream()
                                    .filter(name -> labelsOf(name).isEmpty())
                                    .toList(),
                    e);
        }
    }

    private String render() {
        var page = new StringBuilder(HEAD);
        var left = new ArrayList<>(seen.families.values());
        // Only switches have samples of this.
        left.removeIf(family -> family.name().equals("infiniband_hca_port_state"));
        for (Section section : SECTIONS) {
            page.append("\n## %s\n\n%s\n\n| Metric | Labels | Meaning |\n|---|---|---|\n"
                    .formatted(section.title(), section.note()));
            left.stream()
                    .filter(family -> family.name().matches(section.pattern()))
                    .forEach(family -> page.append(row(family)));
            left.removeIf(family -> family.name().matches(section.pattern()));
        }
        page.append(
                        "\n## Counters without a metric of their own\n\nThese are values of the `counter` label of the `hw_stat` and `hw_level` families. A file that")
                .append(
                        " is not listed\nis exported in the same way.\n\n| Counter | Driver | Meaning |\n|---|---|---|\n");
        CounterCatalogue.onHosts().stream()
                .filter(counter -> counter.metric().isEmpty())
                .forEach(counter -> page.append(
                        "| `%s` | %s | %s |\n".formatted(counter.file(), counter.driver(), counter.meaning())));
        return page.toString();
    }

    private String row(Family family) {
        assertThat(family.name().endsWith("_total"))
                .as("%s is named for its type", family)
                .isEqualTo(family.type() == Family.Type.COUNTER);
        String files = CounterCatalogue.onHosts().stream()
                .filter(counter -> counter.metric().equals(family.name()))
                .map(counter -> " `" + counter.file() + "`")
                .distinct()
                .collect(Collectors.joining(","));
        return "| `%s` | %s | %s%s |\n"
                .formatted(
                        family.name(), String.join(", ", labelsOf(family.name()).orElseThrow()), family.help(), files);
    }

    private Optional<List<String>> labelsOf(String name) {
        return Optional.ofNullable(seen.labels.get(name))
                .or(() -> UNSAMPLED.keySet().stream()
                        .filter(name::matches)
                        .findFirst()
                        .map(UNSAMPLED::get));
    }

    private static final class Recorder implements MetricWriter {
        final Map<String, Family> families = new TreeMap<>();
        final Map<String, List<String>> labels = new HashMap<>();
        private String current = "";

        @Override
        public void begin(Family family) {
            current = family.name();
            families.put(current, family);
        }

        @Override
        public void count(Labels sample, long unsigned, int scale) {
            value(sample, 0);
        }

        @Override
        public void value(Labels sample, double value) {
            labels.computeIfAbsent(
                    current,
                    _ -> IntStream.range(0, sample.pairs().size() / 2)
                            .mapToObj(i -> sample.pairs().get(2 * i))
                            .toList());
        }
    }
}
