package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs each file under {@code integrations} as its tool does, on the real launcher. Slurm's scontrol is a stand-in. */
class SchedulerFilesIT {
    private static final String DOWN = "mlx5_0: port 1 is DOWN (Polling), and was up before";
    private static final String SCONTROL = """
            #!/bin/sh
            cd "$(dirname "$0")"
            case "$1 $3" in
            "show node7")
              echo "NodeName=node7 Arch=x86_64"
              if [ -s reason ]; then
                printf '   State=IDLE+DRAIN ThreadsPerCore=1\\n   Reason=%s [root@2026-03-30T10:00:00]\\n' "$(cat reason)"
              else
                echo "   State=IDLE ThreadsPerCore=1"
              fi ;;
            "update State=DRAIN") [ "$2" = NodeName=node7 ] && printf %s "${4#Reason=}" >reason ;;
            "update State=RESUME") [ "$2" = NodeName=node7 ] && : >reason ;;
            *) exit 1 ;;
            esac
            """;

    private final Map<String, String> environment = new HashMap<>();
    private AdapterFiles port;
    private Path bin;
    private Path reason;
    private Path settings;

    @BeforeEach
    void build(@TempDir Path folder) throws Exception {
        var tree = new SysfsTree(folder);
        port = tree.infiniBand("mlx5_0");
        bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("rdmawatch"), Path.of("rdmawatch").toAbsolutePath());
        Files.setPosixFilePermissions(
                Files.writeString(bin.resolve("scontrol"), SCONTROL), PosixFilePermissions.fromString("rwxr-xr-x"));
        reason = Files.createFile(bin.resolve("reason"));
        settings = folder.resolve("settings");
        environment.putAll(Map.of(
                "PATH", bin + ":/usr/bin:/bin",
                "JAVA_HOME", System.getProperty("java.home"),
                "SLURMD_NODENAME", "node7",
                "SETTINGS", settings.toString(),
                "RDMAWATCH_PATH_SYSFS", tree.sysfs().toString(),
                "RDMAWATCH_STATE_DIR", folder.resolve("state").toString(),
                "RDMAWATCH_HEALTH_HOLD", "0s"));
    }

    private Run run(String... command) throws Exception {
        var program = new ProcessBuilder(command).directory(Path.of("/").toFile());
        program.environment().clear();
        program.environment().putAll(environment);
        return Run.program(program);
    }

    private static String shipped(String path) {
        return Path.of("integrations", path).toAbsolutePath().toString();
    }

    private void waitForSubnetManager() {
        port.set("ports/1/state", "2: INIT");
    }

    /** Each rule's condition as the detector would set it. */
    private List<String> conditions() throws Exception {
        JsonNode config = JsonMapper.shared().readTree(Path.of(shipped("node-problem-detector/rdmawatch.json")));
        assertThat(config.get("plugin").asString()).isEqualTo("custom");
        var conditions = new ArrayList<String>();
        for (JsonNode rule : config.get("rules")) {
            assertThat(config.get("conditions").findValuesAsString("type"))
                    .contains(rule.get("condition").asString());
            assertThat(GoDuration.parse(rule.get("timeout").asString()))
                    .isLessThanOrEqualTo(
                            GoDuration.parse(config.at("/pluginConfig/timeout").asString()));
            String path = shipped(rule.get("path").asString().replaceFirst(".*/integrations/", ""));
            Run run = run(path, rule.at("/args/0").asString());
            conditions.add(
                    switch (run.exitCode()) {
                        case 0 -> "False";
                        case 1 -> "True " + run.out().strip();
                        default -> "Unknown";
                    });
        }
        return conditions;
    }

    @Test
    void theDetectorGetsOneConditionForEachLevelAndNoneFromABrokenJvm() throws Exception {
        assertThat(conditions()).containsExactly("False", "False");
        waitForSubnetManager();
        assertThat(conditions()).map(text -> text.replaceFirst(":.*", "")).containsExactly("False", "True degraded");
        port.down();
        assertThat(conditions()).containsExactly("True unhealthy: " + DOWN, "False");

        environment.put("RDMAWATCH_JAVA_OPTS", "-XX:+NoSuchOption");
        assertThat(conditions()).containsExactly("Unknown", "Unknown");
    }

    private String reasonAfterSlurmsCheck() throws Exception {
        Run run = run(shipped("slurm/rdmawatch-health"));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return Files.readString(reason);
    }

    @Test
    void slurmDrainsOnlyWhatIsUnhealthyAndResumesOnlyItsOwnOnRequest() throws Exception {
        waitForSubnetManager();
        assertThat(reasonAfterSlurmsCheck()).isEmpty();
        port.down();
        assertThat(reasonAfterSlurmsCheck()).isEqualTo("rdmawatch: " + DOWN);
        port.up();
        assertThat(reasonAfterSlurmsCheck()).isEqualTo("rdmawatch: " + DOWN);
        Files.writeString(settings, "RESUME=yes\r\n");
        assertThat(reasonAfterSlurmsCheck()).isEmpty();

        Files.writeString(reason, "new disks");
        assertThat(reasonAfterSlurmsCheck()).isEqualTo("new disks");
        port.down();
        assertThat(reasonAfterSlurmsCheck()).isEqualTo("new disks");
    }

    @Test
    void neitherScriptResumesANodeWhoseFaultIsOnlySilenced() throws Exception {
        Files.writeString(settings, "RESUME=yes\n");
        assertThat(reasonAfterSlurmsCheck()).isEmpty();
        port.down();
        assertThat(run(bin.resolve("rdmawatch").toString(), "silence", "add", "--for=1h")
                        .exitCode())
                .isZero();

        Files.writeString(reason, "rdmawatch: " + DOWN);
        assertThat(reasonAfterSlurmsCheck()).isEqualTo("rdmawatch: " + DOWN);
        Files.writeString(reason, "NHC: check_rdmawatch: " + DOWN);
        assertThat(reasonAfterNhc("--resume")).isEqualTo("NHC: check_rdmawatch: " + DOWN);
    }

    /** Moves Slurm off the PATH, and returns its slurmd: a shell, since all that matters is where its program lies. */
    private String installSlurmIn(Path prefix) throws Exception {
        Path commands = Files.createDirectories(prefix.resolve("bin"));
        Files.move(bin.resolve("scontrol"), commands.resolve("scontrol"));
        reason = Files.move(reason, commands.resolve("reason"));
        Path daemons = Files.createDirectory(prefix.resolve("sbin"));
        return Files.copy(Path.of("/bin/sh"), daemons.resolve("slurmd")).toString();
    }

    private Run runUnder(String slurmd, String... command) throws Exception {
        return run(Stream.concat(Stream.of(slurmd, "-c", "\"$@\"; exit $?", "slurmd"), Stream.of(command))
                .toArray(String[]::new));
    }

    @Test
    void slurmsCheckFindsScontrolWithSlurmdInSlurmdsBareEnvironment(@TempDir Path prefix) throws Exception {
        String slurmd = installSlurmIn(prefix);
        Files.write(
                settings,
                environment.entrySet().stream()
                        .map(variable -> variable.getKey() + "='" + variable.getValue() + "'")
                        .toList());
        environment.keySet().retainAll(List.of("SLURMD_NODENAME", "SETTINGS"));
        assertThat(runUnder(slurmd, shipped("slurm/rdmawatch-health"))).isEqualTo(new Run(0, "", ""));

        port.down();

        assertThat(runUnder(slurmd, shipped("slurm/rdmawatch-health"))).isEqualTo(new Run(0, "", ""));
        assertThat(reason).hasContent("rdmawatch: " + DOWN);
    }

    @Test
    void slurmsCheckLogsAMissingScontrolWhileHealthyAndAFailedDrain() throws Exception {
        Files.createSymbolicLink(bin.resolve("logger"), Path.of("/bin/echo"));
        Files.writeString(settings, "SLURM_SCONTROL=" + bin.resolve("missing"));
        Run missing = run(shipped("slurm/rdmawatch-health"));
        assertThat(missing.exitCode()).isEqualTo(1);
        assertThat(missing.err()).contains("cannot find " + bin.resolve("missing"), "SLURM_SCONTROL", "healthy:");
        assertThat(missing.out()).isEqualTo("-t rdmawatch-health -- " + missing.err());

        Files.delete(settings);
        Files.writeString(bin.resolve("scontrol"), "#!/bin/sh\n[ $1 = show ] || { echo Invalid user id >&2; exit 1; }");
        port.down();
        Run refused = run(shipped("slurm/rdmawatch-health"));
        assertThat(refused.exitCode()).isEqualTo(1);
        assertThat(refused.out()).contains("State=DRAIN", DOWN, "failed: Invalid user id");
    }

    /** NHC sources the file into bash, where a check fails by calling die. Here, its syslog is standard error. */
    private static String[] nhc(String arguments) {
        String functions = "die() { printf 'NHC: %s' \"$2\"; }; log() { :; }; syslog() { echo \"$1\" >&2; }";
        return new String[] {
            "bash", "-c", functions + "; . \"$0\"; check_rdmawatch " + arguments, shipped("nhc/rdmawatch.nhc")
        };
    }

    /** NHC then writes the reason. */
    private String reasonAfterNhc(String arguments) throws Exception {
        environment.put("NHC_RM", "slurm");
        Run run = run(nhc(arguments));
        assertThat(run.err()).isEmpty();
        assertThat(run.exitCode()).isEqualTo(run.out().isEmpty() ? 0 : 1);
        Files.writeString(reason, run.out());
        return run.out();
    }

    @Test
    void nhcFailsWithTheReasonAndKeepsTheNodeDrainedUnlessAsked() throws Exception {
        waitForSubnetManager();
        assertThat(reasonAfterNhc("")).isEmpty();
        port.down();
        assertThat(reasonAfterNhc("")).isEqualTo("NHC: check_rdmawatch: " + DOWN);
        port.up();
        assertThat(reasonAfterNhc("")).isEqualTo("NHC: check_rdmawatch: " + DOWN);
        assertThat(reasonAfterNhc("--resume")).isEmpty();
    }

    @Test
    void nhcsCheckFindsScontrolWithSlurmdAndSaysWhatNhcItselfLacks(@TempDir Path prefix) throws Exception {
        String slurmd = installSlurmIn(prefix);
        Files.writeString(reason, "NHC: check_rdmawatch: " + DOWN);

        Run run = runUnder(slurmd, nhc(""));

        assertThat(run.out()).isEqualTo("NHC: check_rdmawatch: " + DOWN);
        assertThat(run.err()).contains("cannot drain", "PATH=$PATH:" + prefix.toRealPath() + "/bin ");
    }

    @Test
    void nhcsCheckLogsAMissingScontrolOnlyUnderSlurm() throws Exception {
        environment.put("SLURM_SCONTROL", bin.resolve("missing").toString());
        Run underSlurm = run(nhc(""));
        assertThat(underSlurm.exitCode()).isZero();
        assertThat(underSlurm.err()).contains("cannot find " + bin.resolve("missing"));

        environment.remove("SLURMD_NODENAME");
        environment.put("NHC_RM", "pbs");
        assertThat(run(nhc(""))).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void nagiosGetsAStatusLineAndItsExitCode() throws Exception {
        String command = Files.readString(Path.of(shipped("nagios/rdmawatch.cfg")))
                .replaceFirst("(?s).*command_line +/usr/bin/([^\n]*).*", "$1");

        Run fit = run("sh", "-c", command.replace("$ARG1$", ""));
        Run unfit = run("sh", "-c", command.replace("$ARG1$", "--health.min-ports 2"));

        assertThat(fit)
                .isEqualTo(new Run(0, "RDMA OK - ok; 1 port is active | active_ports=1;;;0 findings=0;;;0\n", ""));
        assertThat(unfit.exitCode()).isEqualTo(2);
        assertThat(unfit.out()).startsWith("RDMA CRITICAL - only 1 of 2 expected rails is up |");
    }
}
