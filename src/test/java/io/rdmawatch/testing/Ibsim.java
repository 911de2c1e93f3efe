package io.rdmawatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** A fat tree in ibsim, with the real opensm. Leaves are leaf1..., spines spine1..., and adapters "gpu0001 mlx5_0"... */
public final class Ibsim implements AutoCloseable {
    private final Path folder;
    private final String socket = "rdmawatch" + UUID.randomUUID().toString().substring(0, 8);
    private final String shim;
    private final Process simulator;
    private Process manager;
    private int commands;

    public Ibsim(Path folder, int leaves, int spines, int hostsPerLeaf) throws Exception {
        this(folder, leaves, spines, hostsPerLeaf, 1);
    }

    /**
     * Rail-optimised: each run of {@code rails} leaves holds the same hosts, with mlx5_0 on the first, mlx5_1 on the second
     * and so on. A host has the same port number on each.
     */
    public Ibsim(Path folder, int leaves, int spines, int hostsPerLeaf, int rails) throws Exception {
        this.folder = folder;
        shim = Run.program(new ProcessBuilder("dpkg", "--listfiles", "libumad2sim0"))
                .out()
                .lines()
                .filter(file -> file.endsWith("libumad2sim.so"))
                .findFirst()
                .orElseThrow(() -> new AssertionError("ibsim is not installed; scripts/test installs it"));
        var tree = new ProcessBuilder(
                "awk",
                "-v",
                "leaves=" + leaves,
                "-v",
                "spines=" + spines,
                "-v",
                "hosts=" + hostsPerLeaf,
                "-v",
                "rails=" + rails,
                "-f",
                "scripts/lib/fat-tree.awk");
        Files.writeString(folder.resolve("topology"), Run.program(tree).out());
        simulator = start(inFolder(new ProcessBuilder("stdbuf", "-oL", "ibsim", "-s", "topology")), "ibsim.log");
        try {
            awaitText("ibsim.log", "simulator ready");
            startManager();
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Makes a program see this fabric. */
    public ProcessBuilder attach(ProcessBuilder program) {
        inFolder(program).environment().put("LD_PRELOAD", shim);
        return program;
    }

    /** The output of one of the InfiniBand tools, which must succeed. */
    public String tool(String... command) throws Exception {
        Run run = Run.program(attach(new ProcessBuilder(command)));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }

    public Run rdmawatch(String... args) throws Exception {
        return Run.program(attach(Run.launcher(args)));
    }

    /** Gives ibsim a command such as {@code Unlink "leaf1"[2]}, and waits until it is done. */
    public void console(String command) throws Exception {
        String marker = "# done " + ++commands + ".";
        simulator.getOutputStream().write((command + "\n" + marker + "\n").getBytes(UTF_8));
        simulator.getOutputStream().flush();
        awaitText("ibsim.log", marker);
    }

    public void startManager() throws Exception {
        Files.deleteIfExists(folder.resolve("opensm.log"));
        var opensm = attach(new ProcessBuilder("opensm", "--sweep", "1", "-d2", "--log_file", "opensm.log"));
        opensm.environment().putAll(Map.of("OSM_CACHE_DIR", ".", "OSM_TMP_DIR", "."));
        manager = start(opensm, "opensm.out");
        awaitText("opensm.log", "SUBNET UP");
    }

    /** SIGKILL, because a program inside the shim may ignore anything else. */
    public void stopManager() {
        if (manager != null) {
            manager.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        stopManager();
        simulator.destroyForcibly().onExit().join();
    }

    /** The shim leaves folders where its program runs. */
    private ProcessBuilder inFolder(ProcessBuilder program) {
        program.directory(folder.toFile()).environment().put("IBSIM_SOCKNAME", socket);
        return program;
    }

    private Process start(ProcessBuilder program, String log) throws IOException {
        return program.redirectErrorStream(true)
                .redirectOutput(folder.resolve(log).toFile())
                .start();
    }

    private void awaitText(String log, String text) throws Exception {
        Path file = folder.resolve(log);
        Await.until(
                log + " says '" + text + "'",
                () -> Files.exists(file) && Files.readString(file).contains(text));
    }
}
