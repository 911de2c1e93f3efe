package io.rdmawatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.links.Hostlist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Debian's Slurm on loopback alone: munged, slurmctld, and a slurmd for each node that a test starts. */
public final class Slurm implements AutoCloseable {
    private final Path folder;
    private final List<Process> daemons = new ArrayList<>();

    /**
     * @param folder takes {@code slurm.conf}, so a {@code topology.conf} goes there beforehand
     * @param settings more lines for {@code slurm.conf}
     */
    public Slurm(Path folder, List<String> nodes, String... settings) throws Exception {
        this.folder = folder;
        String host = Run.program(new ProcessBuilder("hostname", "-s")).out().strip();
        String user = System.getProperty("user.name");
        List<Integer> ports = FreePorts.several(nodes.size() + 1);
        var config = new ArrayList<>(List.of("""
                ClusterName=test
                SlurmctldHost=%2$s(127.0.0.1)
                SlurmctldPort=%3$d
                CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                AuthInfo=socket=%1$s/munge.socket
                SlurmUser=%4$s
                SlurmdUser=%4$s
                StateSaveLocation=%1$s/state
                SlurmdSpoolDir=%1$s/spool-%%n
                SlurmctldPidFile=%1$s/slurmctld.pid
                SlurmdPidFile=%1$s/%%n.pid
                ProctrackType=proctrack/pgid
                TaskPlugin=task/none
                MpiDefault=none
                MailProg=/bin/true
                MessageTimeout=3
                SchedulerParameters=batch_sched_delay=0
                ReturnToService=2""".formatted(folder, host, ports.getLast(), user)));
        config.addAll(List.of(settings));
        for (int i = 0; i < nodes.size(); i++) {
            config.add("NodeName=%s NodeHostname=%s NodeAddr=127.0.0.1 Port=%d CPUs=1"
                    .formatted(nodes.get(i), host, ports.get(i)));
        }
        config.add("PartitionName=all Nodes=ALL Default=YES State=UP");
        Files.write(configFile(), config);
        Files.writeString(folder.resolve("munge.key"), "a made-up key that is long enough for munged");
        try {
            start(
                    "munged",
                    "--foreground",
                    "--force",
                    "--socket=" + folder.resolve("munge.socket"),
                    "--key-file=" + folder.resolve("munge.key"),
                    "--pid-file=" + folder.resolve("munged.pid"),
                    "--seed-file=" + folder.resolve("munged.seed"));
            await("munged listens", () -> Files.exists(folder.resolve("munge.socket")));
            start("slurmctld", "-D");
            await(
                    "slurmctld responds",
                    () -> log().contains("Running as primary")
                            && attempt("scontrol", "ping").exitCode() == 0);
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Returns once the nodes have registered. */
    public void startNodes(List<String> nodes) throws Exception {
        for (String node : nodes) {
            start("slurmd", "-D", "-N", node);
        }
        await(
                "the nodes have registered",
                () -> !run("sinfo", "--noheader", "--format=%T", "--nodes=" + String.join(",", nodes))
                        .contains("unknown"));
    }

    public Path configFile() {
        return folder.resolve("slurm.conf");
    }

    /** What a program needs to find this cluster. */
    public Map<String, String> environment() {
        return Map.of("SLURM_CONF", configFile().toString());
    }

    /** The output of one of Slurm's commands, which must succeed. */
    public String run(String... command) throws Exception {
        Run run = attempt(command);
        assertThat(run.exitCode()).as("%s%n%s", run.err(), log()).isZero();
        return run.out().strip();
    }

    /** Starts a job that waits on those nodes, and gives its id once it runs. */
    public String startJob(String name, String nodes) throws Exception {
        String id = run(
                "sbatch",
                "--parsable",
                "--job-name=" + name,
                "--nodelist=" + nodes,
                "--nodes=" + Hostlist.parse(nodes).size(),
                "--output=/dev/null",
                "--wrap=sleep 600");
        await(
                "job " + id + " runs",
                () -> run("squeue", "--noheader", "--format=%T", "--jobs=" + id).equals("RUNNING"));
        return id;
    }

    /** What all the daemons have logged. */
    public String log() throws IOException {
        return Files.readString(folder.resolve("slurm.log"));
    }

    /** A job's step daemon leaves its slurmd's family, so the jobs are cancelled first. */
    @Override
    public void close() {
        try {
            if (daemons.size() > 2 && daemons.get(1).isAlive()) {
                attempt("scancel", "--partition=all");
                Await.until(
                        "the jobs have ended",
                        () -> attempt("squeue", "--noheader").out().isBlank());
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        } finally {
            daemons.reversed().forEach(daemon -> {
                List<ProcessHandle> children = daemon.descendants().toList();
                daemon.destroyForcibly().onExit().join();
                children.forEach(ProcessHandle::destroyForcibly);
            });
        }
    }

    private Run attempt(String... command) throws Exception {
        return Run.program(inCluster(new ProcessBuilder(command)));
    }

    private void await(String what, Callable<Boolean> condition) throws Exception {
        Await.until(what, () -> {
            assertThat(daemons).as(log()).allMatch(Process::isAlive);
            return condition.call();
        });
    }

    private void start(String daemon, String... arguments) throws IOException {
        var program = new ProcessBuilder("/usr/sbin/" + daemon);
        program.command().addAll(List.of(arguments));
        daemons.add(inCluster(program)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("slurm.log").toFile()))
                .start());
    }

    private ProcessBuilder inCluster(ProcessBuilder program) {
        program.directory(folder.toFile()).environment().putAll(environment());
        return program;
    }
}
