package io.rdmawatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.action.SlurmFuzz;
import io.rdmawatch.cli.config.ArgumentFileFuzz;
import io.rdmawatch.cli.config.ConfigFileFuzz;
import io.rdmawatch.flows.read.Layout;
import io.rdmawatch.flows.read.NamesFile;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.health.node.NodeJudge;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.drain.Cap;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.prometheus.FabricMetrics;
import io.rdmawatch.output.prometheus.LinkMetrics;
import io.rdmawatch.platform.aws.AwsSettings;
import io.rdmawatch.platform.aws.ProfileFuzz;
import io.rdmawatch.server.ListenAddress;
import io.rdmawatch.server.security.WebConfigFuzz;
import io.rdmawatch.source.aws.Ec2Source;
import io.rdmawatch.source.fabric.IbdiagConfig;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.source.fabric.commands.CommandOutputFuzz;
import io.rdmawatch.source.host.SysfsFuzz;
import io.rdmawatch.source.kubernetes.ApiServerFuzz;
import io.rdmawatch.source.kubernetes.KubeletFuzz;
import io.rdmawatch.source.mad.umad.PortChoice;
import io.rdmawatch.source.netdev.NetdevFuzz;
import io.rdmawatch.source.plan.CablingFuzz;
import io.rdmawatch.source.remote.AgentConnection;
import io.rdmawatch.source.remote.AgentHistoryFuzz;
import io.rdmawatch.source.remote.AgentResponseFuzz;
import io.rdmawatch.source.remote.AgentTls;
import io.rdmawatch.source.text.CounterDump;
import io.rdmawatch.source.text.JobLogFuzz;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.DamagedFileException;
import io.rdmawatch.store.History;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.SnapshotFile;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.LoopbackServer;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.SysfsTree;
import io.rdmawatch.testing.Tap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Every parser that we wrote. Those that are private to a package are reached through a class in that package. */
final class FuzzTargets {
    private FuzzTargets() {}

    static List<FuzzTarget> all(Path scratch) throws Exception {
        var all = new ArrayList<>(CommandOutputFuzz.targets());
        all.addAll(List.of(
                ConfigFileFuzz.target(scratch),
                SysfsFuzz.target(),
                NetdevFuzz.target(),
                JobLogFuzz.target(),
                KubeletFuzz.target(),
                AgentResponseFuzz.target(),
                WebConfigFuzz.target(scratch)));
        all.addAll(List.of(mads(), flagValues(), snapshot(scratch), state(scratch)));
        all.addAll(
                List.of(CableFuzz.registers(scratch), CableFuzz.history(scratch), AgentResponseFuzz.cables(scratch)));
        all.addAll(List.of(SlurmFuzz.target(), OperationsFuzz.target(scratch), AgentHistoryFuzz.target()));
        all.addAll(FlowLogFuzz.targets(scratch));
        all.addAll(CablingFuzz.targets(scratch));
        all.addAll(List.of(ApiServerFuzz.target(), RequestFuzz.target(), RequestFuzz.bodies()));
        all.addAll(List.of(
                ArgumentFileFuzz.target(scratch),
                ProfileFuzz.target(scratch),
                WebConfigFuzz.authorization(),
                metadataResponses(),
                history(scratch)));
        all.add(FuzzTarget.ofText(
                "name-map",
                NodeNameMap::parse,
                "# names\n0x0002c90300a10000 \"leaf 01\"\n0002:c903:00a1:0001,spine\n"));
        all.add(FuzzTarget.ofFile(
                "ibdiag-conf",
                scratch.resolve("ibdiag"),
                IbdiagConfig::read,
                "CA=mlx5_0\nPort=1\ntimeout=50\nm_key=0x01\nMLX_EPI=false\n"));
        all.add(
                FuzzTarget.ofFile(
                        "flow-names",
                        scratch.resolve("names"),
                        NamesFile::read,
                        "mac,host\n02:00:00:00:00:01,gpu1\neni-0a1,\"gpu 2\"\n",
                        "{\"NetworkInterfaces\":[{\"NetworkInterfaceId\":\"eni-0a1\",\"MacAddress\":\"02:00:00:00:00:01\",\"Attachment\":{\"InstanceId\":\"i-1\"},\"TagSet\":[{\"Key\":\"Name\",\"Value\":\"gpu1\"}]}]}"));
        all.add(FuzzTarget.ofText(
                "counter-dump",
                text -> CounterDump.read(new StringReader(text), "dump"),
                "link rdmap0s31/1 tx_bytes 10 tx_pkts 2\n",
                "[{\"ifname\":\"rdmap0s31\",\"port\":1,\"tx_bytes\":10}]",
                "/sys/class/infiniband/efa_0/ports/1/hw_counters/rx_drops:3\n",
                "::::::::::::::\n/sys/class/infiniband/efa_0/ports/1/hw_counters/rx_drops\n::::::::::::::\n3\n"));
        return all;
    }

    /** Each three bytes name a reply, a place in it and a new value. What comes of it is swept, judged and written. */
    private static FuzzTarget mads() {
        return new FuzzTarget("mads", List.of(new byte[] {9, 67, 3, 40, 96, 1}), input -> {
            var rig = new SimRig(3);
            rig.scope = SweepScope.of(CounterGroup.values());
            rig.discoveryInterval = Duration.ZERO;
            var replies = new AtomicInteger();
            new Tap(rig).onArrival = seen -> {
                int reply = replies.getAndIncrement();
                for (int i = 0; i + 2 < input.length; i += 3) {
                    if (Byte.toUnsignedInt(input[i]) == reply) {
                        seen.mad()[Byte.toUnsignedInt(input[i + 1])] = input[i + 2];
                    }
                }
                return List.of(seen);
            };
            FabricSnapshot first = rig.sweep();
            rig.time.advance(Duration.ofSeconds(10));
            FabricSnapshot second = rig.sweep();
            LinkReport report = SimRig.compare(first, second);
            Series.of(out -> {
                new FabricMetrics().write(second, out);
                LinkMetrics.write(report, out);
            });
        });
    }

    private static FuzzTarget flagValues() {
        List<Consumer<String>> parsers = List.of(
                GoDuration::parse,
                Hostlist::parse,
                Shard::parse,
                PortChoice::parse,
                ListenAddress::parse,
                Layout::parse,
                text -> TimeText.parse(text, Instant.EPOCH.plusSeconds(1_700_000_000)),
                text -> Thresholds.parse(List.of(text), _ -> List.of()),
                text -> new AgentConnection(text, AgentTls.DEFAULT),
                Cap::parse);
        return FuzzTarget.ofText(
                "flag-values",
                text -> parsers.get(text.isEmpty() ? 0 : Math.floorMod(text.charAt(0) - '0', parsers.size()))
                        .accept(text.isEmpty() ? "" : text.substring(1)),
                "01h30m1.5s",
                "1node[001-004,9],a",
                "21/4",
                "3mlx5_0:1",
                "4[::1]:9315",
                "5${srcaddr} ${dstaddr} ${packets} ${bytes} ${start} ${end}",
                "62026-03-30T10:00:00Z",
                "62h",
                "7symbol_error=5/1h",
                "618:05",
                "8https://me:secret@host:9315/path",
                "92.5%");
    }

    private static FuzzTarget snapshot(Path scratch) throws IOException {
        var saved = new ByteArrayOutputStream();
        var tree = new SysfsTree(scratch.resolve("host"));
        tree.efa("efa_0");
        FabricSnapshot sweep = new SimRig(2).sweep();
        SnapshotFile.write(new SavedSnapshot(true, Optional.of(tree.read()), Optional.of(sweep)), saved);
        return FuzzTarget.ofFile(
                "snapshot",
                scratch.resolve("snapshot"),
                file -> SnapshotFile.read(file).fabric().ifPresent(baseline -> SimRig.compare(baseline, sweep)),
                saved.toString(UTF_8));
    }

    /** The verdict's file and the cables' file, each read as both. */
    private static FuzzTarget state(Path scratch) throws Exception {
        var folder = new StateFolder(Files.createDirectories(scratch.resolve("state")));
        var tree = new SysfsTree(scratch.resolve("judged"));
        tree.infiniBand("mlx5_0");
        HostSnapshot host = tree.read();
        new StateFile(folder)
                .write(SavedState.BLANK.next(
                        NodeJudge.judge(HealthRules.DEFAULT, NodeState.BLANK, Observation.of(host))
                                .state(),
                        List.of(),
                        Duration.ZERO));
        new CableFile(folder, "")
                .write(LinkJudge.judge(HealthRules.DEFAULT, FabricState.BLANK, new SimRig(2).observe())
                        .state()
                        .knownCables());
        Path state = folder.file(StateFile.NAME);
        Path cables = folder.file("cables.json");
        return FuzzTarget.ofFile(
                "state",
                state,
                file -> {
                    Files.copy(file, cables, StandardCopyOption.REPLACE_EXISTING);
                    new CableFile(folder, "").read(_ -> {});
                    Files.deleteIfExists(folder.file("cables.json.damaged-1"));
                    try {
                        new StateFile(folder)
                                .readIfChanged()
                                .ifPresent(saved ->
                                        NodeJudge.judge(HealthRules.DEFAULT, saved.state(), Observation.of(host)));
                    } catch (DamagedFileException e) {
                        assertThat(e).message().isNotBlank();
                    }
                },
                Files.readString(state),
                Files.readString(cables));
    }

    /** The metadata service gives the input for its token and for every item. */
    private static FuzzTarget metadataResponses() {
        return FuzzTarget.ofText(
                "metadata",
                text -> {
                    try (var service = new LoopbackServer(_ -> new LoopbackServer.Response(200, text))) {
                        var settings = new AwsSettings(
                                Map.of("AWS_EC2_METADATA_SERVICE_ENDPOINT", service.url()), Optional.empty(), true);
                        new Ec2Source(settings.metadataService().orElseThrow(), InstantSource.system()).read();
                    }
                },
                "0a:00:00:00:00:01/");
    }

    /** Operators may open the file, and so change its rows. The input is the six cells of one. */
    private static FuzzTarget history(Path scratch) {
        var folder = new StateFolder(scratch.resolve("history"));
        var history = new History(folder, History.Bounds.DEFAULT, InstantSource.system());
        return FuzzTarget.ofText(
                "history",
                text -> {
                    if (Files.notExists(folder.file(History.NAME))) {
                        history.append(List.of());
                    }
                    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.file(History.NAME));
                            Statement sql = database.createStatement()) {
                        sql.execute("PRAGMA synchronous = OFF");
                        sql.execute("DELETE FROM events");
                        insertRow(database, Arrays.copyOf(text.split(",", 6), 6));
                    }
                    List<Event> found = history.find(EventQuery.newest(9));
                    Json.writeLine(OutputStream.nullOutputStream(), Json.of(found));
                },
                "1700000000000,port,mlx5_0/1,port_down,critical,It fell.");
    }

    private static void insertRow(Connection database, String[] cells) throws SQLException {
        try (PreparedStatement row =
                database.prepareStatement("INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)")) {
            for (int i = 0; i < cells.length; i++) {
                row.setString(i + 1, cells[i]);
            }
            row.executeUpdate();
        }
    }
}
