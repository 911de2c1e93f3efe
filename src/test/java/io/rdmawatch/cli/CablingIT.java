package io.rdmawatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.testing.FakeTools;
import io.rdmawatch.testing.Ibsim;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Slurm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** {@code verify} and {@code topology} beside ibsim, ibnetdiscover, Slurm and Graphviz. */
class CablingIT {
    @TempDir
    Path folder;

    @Test
    void underIbsimASweepAndBothFormsOfIbnetdiscoverNameTheCrossedRails() throws Exception {
        try (var fabric = new Ibsim(folder, 4, 2, 6, 2)) {
            String plan = Files.writeString(
                            folder.resolve("plan.csv"),
                            fabric.rdmawatch("topology").out())
                    .toString();
            assertThat(findings(fabric.rdmawatch("verify", "--plan", plan, "--format=json")))
                    .isEmpty();

            fabric.console("Unlink \"leaf3\"[2]");
            fabric.console("Unlink \"leaf4\"[2]");
            fabric.console("Link \"leaf3\"[2] \"gpu0008 mlx5_1\"[1]");
            fabric.console("Link \"leaf4\"[2] \"gpu0008 mlx5_0\"[1]");

            assertThat(findings(fabric.rdmawatch("verify", "--format=json"))).containsExactly("wrong_rail: gpu0008");
            for (String output : List.of(fabric.tool("ibnetdiscover"), fabric.tool("ibnetdiscover", "--ports"))) {
                assertThat(findings(piped(output, "verify", "--format=json"))).containsExactly("wrong_rail: gpu0008");
                assertThat(findings(piped(output, "verify", "--format=json", "--plan", plan)))
                        .containsExactly("swapped: gpu0008");
            }
        }
    }

    @Test
    void slurmLoadsTheTreeWithTheRailsOfAGroupAsOneSwitch() throws Exception {
        Run run = Run.rdmawatch(
                "topology",
                "--simulate",
                "--simulate.rails=4",
                "--simulate.hosts=24",
                "--fabric.timeout=20ms",
                "--format=slurm",
                "--hosts=gpu[001-020]",
                "--output=" + folder.resolve("topology.conf"));
        assertThat(run.exitCode()).as(run.err()).isZero();

        try (var slurm = new Slurm(folder, Hostlist.parse("gpu[001-020]"), "TopologyPlugin=topology/tree")) {
            assertThat(slurm.run("scontrol", "show", "topology").lines().map(String::strip))
                    .containsExactly(
                            "SwitchName=leaf01 Level=0 LinkSpeed=1 Nodes=gpu[001-008]",
                            "SwitchName=leaf05 Level=0 LinkSpeed=1 Nodes=gpu[009-016]",
                            "SwitchName=leaf09 Level=0 LinkSpeed=1 Nodes=gpu[017-020]",
                            "SwitchName=spine01 Level=1 LinkSpeed=1 Nodes=gpu[001-020] Switches=leaf[01,05,09]");
            assertThat(slurm.log()).doesNotContainPattern("(?i)(error|warning).*(switch|topology)");
        }
    }

    @Test
    void graphvizDrawsANameAsText() throws Exception {
        String name = "leaf \"<b>\\N&lt;";
        Path drawing = Files.writeString(
                folder.resolve("fabric.dot"),
                piped(FakeTools.PORTS.replace("leaf01", name), "topology", "--format=dot")
                        .out());

        Run run = Run.program(new ProcessBuilder("dot", "-Tsvg", drawing.toString()));

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains(">leaf &quot;&lt;b&gt;\\N&amp;lt;</text>", ">gpu[01&#45;02]</text>", ">2</text>");
    }

    private static Run piped(String topology, String... args) {
        return Run.rdmawatch(
                Map.of(),
                topology.getBytes(UTF_8),
                Stream.concat(Stream.of(args), Stream.of("--topology.file=-")).toArray(String[]::new));
    }

    private static List<String> findings(Run run) {
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return JsonMapper.shared()
                .readTree(run.out())
                .get("findings")
                .valueStream()
                .map(finding -> finding.get("kind").asString() + ": "
                        + finding.get("title").asString())
                .toList();
    }
}
