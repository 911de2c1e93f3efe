package io.rdmawatch.source.process;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.platform.files.FileProblem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Runs the outside commands: without a shell, within a time and a size, and leaving no process behind. */
public final class CommandRunner implements AutoCloseable {
    static final int MAX_OUTPUT_BYTES = 64 << 20;
    private static final int MAX_ERROR_BYTES = 8 << 20;
    private static final int MAX_SURVIVORS = 16;
    private static final Duration TO_DRAIN = Duration.ofSeconds(1);

    /** Debian has the tools in sbin, which cron and ordinary users lack in their PATH. */
    private static final String USUAL_FOLDERS = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    private final boolean sudo;
    private final Map<String, String> environment;
    private final Optional<Path> setsid;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("command").daemon().factory());
    private final Set<ProcessFamily> running = ConcurrentHashMap.newKeySet();
    final Set<ProcessHandle> survivors = ConcurrentHashMap.newKeySet();
    private final Thread atExit = new Thread(this::endAll, "end commands");
    private boolean ended;

    public CommandRunner(boolean sudo, Map<String, String> environment) {
        this.sudo = sudo;
        this.environment = new HashMap<>(environment);
        this.environment.keySet().removeAll(Set.of("NOTIFY_SOCKET", "LISTEN_FDS", "LISTEN_PID", "LISTEN_FDNAMES"));
        this.setsid = find("setsid");
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    public CommandResult run(Program tool, List<String> arguments) throws InterruptedException {
        survivors.removeIf(process -> !ProcessFamily.isRunning(process));
        if (survivors.size() >= MAX_SURVIVORS) {
            return CommandResult.notRun(tool.name() + " was not started, since " + MAX_SURVIVORS
                    + " or more earlier commands hang and cannot be ended by this user; end them as root");
        }
        Optional<Path> program = find(sudo ? "sudo" : tool.path());
        if (program.isEmpty()) {
            return CommandResult.notRun(
                    sudo
                            ? "sudo is not installed; install it or drop --sudo"
                            : "cannot run " + tool.path() + ": no such executable file; install it or name it with --"
                                    + tool.flagPrefix() + ".path");
        }
        // In a session of its own, a command's orphans can still be found, and sudo cannot stop to ask for a password.
        var command = new ArrayList<String>();
        setsid.ifPresent(path -> command.add(path.toString()));
        command.add(program.get().toString());
        if (sudo) {
            command.add(tool.path());
        }
        command.addAll(arguments);
        try {
            return run(tool, new ProcessBuilder(command));
        } catch (IOException e) {
            return CommandResult.notRun("cannot run " + tool.path() + ": " + FileProblem.of(e));
        }
    }

    /** Does the work for each item, so many at a time. Results are in the order of the items. */
    public <I, R> List<R> forEach(Program tool, int atOnce, List<I> items, Work<I, R> work)
            throws InterruptedException {
        try (ExecutorService workers = Executors.newFixedThreadPool(
                atOnce, Thread.ofPlatform().name(tool.name()).daemon().factory())) {
            List<Callable<R>> calls =
                    items.stream().<Callable<R>>map(item -> () -> work.on(item)).toList();
            return workers.invokeAll(calls).stream()
                    .map(CommandRunner::resultOf)
                    .toList();
        }
    }

    public interface Work<I, R> {
        R on(I item) throws InterruptedException;
    }

    @Override
    public void close() {
        endAll();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException _) {
            // The process is ending, and the hook has nothing left to do.
        }
    }

    private CommandResult run(Program tool, ProcessBuilder builder) throws IOException, InterruptedException {
        builder.redirectInput(new File("/dev/null")).environment().clear();
        builder.environment().putAll(environment);
        long start = System.nanoTime();
        Process process;
        ProcessFamily family;
        synchronized (this) {
            if (ended) {
                throw new InterruptedException("the agent is stopping");
            }
            process = builder.start();
            family = new ProcessFamily(process.toHandle());
            running.add(family);
        }
        var out = new Capture();
        var err = new Capture();
        boolean exited;
        boolean tidy = false;
        try {
            threads.execute(() -> out.fill(process.getInputStream(), MAX_OUTPUT_BYTES, family::end));
            threads.execute(() -> err.fill(process.getErrorStream(), MAX_ERROR_BYTES, family::end));
            exited = process.waitFor(tool.timeout());
            // A stream stays open while any descendant holds it.
            tidy = exited && out.awaitEnd(TO_DRAIN) && err.awaitEnd(TO_DRAIN);
        } finally {
            if (!tidy) {
                survivors.addAll(family.end());
            }
            running.remove(family);
        }
        boolean drained = out.awaitEnd(TO_DRAIN) && err.awaitEnd(TO_DRAIN);
        OptionalInt exitCode = exited ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
        return result(tool, exitCode, drained, out, err, Duration.ofNanos(System.nanoTime() - start));
    }

    private static CommandResult result(
            Program tool, OptionalInt exitCode, boolean drained, Capture out, Capture err, Duration took) {
        boolean overflowed = out.overflowed() || err.overflowed();
        boolean endedWell = exitCode.orElse(-1) == 0 && !overflowed;
        List<String> output = out.lines(endedWell && drained);
        List<String> errors = err.lines(true);
        Attempt attempt;
        if (endedWell) {
            attempt = Attempt.ok(took);
        } else if (overflowed) {
            attempt = Attempt.failed(
                    took,
                    tool.name() + " printed more than the limit of "
                            + ((out.overflowed() ? MAX_OUTPUT_BYTES : MAX_ERROR_BYTES) >> 20)
                            + " MiB, and was ended");
        } else if (exitCode.isEmpty()) {
            attempt = Attempt.timedOut(
                    took,
                    tool.name() + " was ended after " + GoDuration.format(tool.timeout())
                            + "; --" + tool.flagPrefix() + ".timeout sets that limit"
                            + (errors.isEmpty()
                                    ? ""
                                    : "; its last error message: " + CommandResult.lastWarning(List.of(), errors)));
        } else {
            attempt = Attempt.failed(
                    took,
                    tool.name() + " exited with " + exitCode.getAsInt() + ": "
                            + CommandResult.lastWarning(output, errors));
        }
        return new CommandResult(output, errors, attempt);
    }

    private static <R> R resultOf(Future<R> done) {
        if (done.state() == Future.State.FAILED) {
            throw new IllegalStateException(done.exceptionNow());
        }
        return done.resultNow();
    }

    private void endAll() {
        synchronized (this) {
            ended = true;
        }
        running.stream()
                .map(family -> CompletableFuture.runAsync(family::end, threads))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private Optional<Path> find(String program) {
        Stream<Path> candidates = program.contains("/")
                ? Stream.of(Path.of(program))
                : Stream.of((environment.getOrDefault("PATH", "") + ":" + USUAL_FOLDERS).split(":"))
                        .filter(folder -> folder.startsWith("/"))
                        .map(folder -> Path.of(folder, program));
        return candidates
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .map(Path::toAbsolutePath)
                .findFirst();
    }
}
