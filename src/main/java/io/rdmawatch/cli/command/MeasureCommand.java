package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.cli.options.HostOptions;
import io.rdmawatch.cli.options.RateOptions;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.activity.HostActivity;
import io.rdmawatch.model.activity.JobReport;
import io.rdmawatch.output.json.ActivityJson;
import io.rdmawatch.output.terminal.JobText;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.libc.Processes;
import io.rdmawatch.platform.process.WrappedJob;
import io.rdmawatch.report.ActivityMeter;
import io.rdmawatch.report.JobRemarks;
import io.rdmawatch.source.host.InterfaceSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "measure",
        footer = {"rdmawatch measure -- all_reduce_perf -b 1G -e 1G -g 8"},
        customSynopsis = "rdmawatch measure [OPTIONS] -- COMMAND...",
        description = {
            "Run a command, then report on standard error what each device moved, retransmitted and dropped.",
            "Exits as the command did, or with 128 plus the signal that ended it; 127 if it is missing, 126 if it cannot run,"
                    + " 125 if measure itself fails or is misused."
        })
final class MeasureCommand extends Subcommand {
    private static final int OWN_FAILURE = 125;
    private static final int CANNOT_RUN = 126;
    private static final int NOT_FOUND = 127;

    /** Longer than the kernel keeps a reading of the counters, so that the last one is not from before the end. */
    private static final Duration CACHE_EXPIRES = Duration.ofMillis(20);

    @Parameters(paramLabel = "COMMAND", arity = "0..*", description = "The command and its arguments, after --.")
    List<String> command = new ArrayList<>();

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the report to this file; - is standard output.")
    @Nullable
    Path output;

    @Mixin
    final HostOptions host = new HostOptions();

    @Mixin
    final RateOptions rates = new RateOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    @Mixin
    final FormatOptions format = new FormatOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (command.isEmpty()) {
            throw new MisuseException("name the command to run, as in 'rdmawatch measure -- ./train.sh'");
        }
        Duration interval = rates.intervalOr(Duration.ofSeconds(1));
        OptionalDouble bandwidth = rates.bandwidth();
        checkOutput();
        try (InterfaceSource source = host.cluster(simulation, invocation).host(host.settings())) {
            // The first reading also learns the devices, so it is too slow to start a clock by.
            source.read();
            try (var job = new WrappedJob()) {
                var meter = new ActivityMeter(interval);
                meter.take(source.read());
                job.start(command);
                // The interfaces are asked only before and after, so that their lock costs the job nothing.
                int exitCode = awaitWhile(job, interval, () -> meter.take(source.readAdapters()));
                Thread.sleep(CACHE_EXPIRES);
                HostActivity activity = meter.take(source.read());
                report(
                        new JobReport(
                                command, exitCode, activity, bandwidth, JobRemarks.on(activity), simulation.enabled),
                        invocation);
                return exitCode;
            }
        } catch (Processes.NotStartedException e) {
            invocation.tell("cannot run '" + command.getFirst() + "': " + FileProblem.of(e)
                    + (e.isMissing()
                            ? "; check its name and PATH"
                            : "; it must be an executable program, or a script that starts with #!"));
            return e.isMissing() ? NOT_FOUND : CANNOT_RUN;
        }
    }

    @Override
    public int misused(Invocation invocation, String message) {
        return failed(invocation, message);
    }

    @Override
    public int failed(Invocation invocation, String message) {
        invocation.tell(message);
        return OWN_FAILURE;
    }

    /** Before the job, not hours later. */
    private void checkOutput() {
        if (output == null || output.toString().equals("-")) {
            return;
        }
        Path folder = output.toAbsolutePath().getParent();
        boolean writable = (Files.exists(output) && !Files.isRegularFile(output))
                ? Files.isWritable(output) && !Files.isDirectory(output)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new OperatorException("cannot write " + output
                    + ", so the command was not run; name a file in a folder that exists and is writable");
        }
    }

    private static int awaitWhile(WrappedJob job, Duration interval, Runnable sample)
            throws IOException, InterruptedException {
        var exit = new FutureTask<>(job::await);
        Thread.ofPlatform().name("job").daemon().start(exit);
        while (true) {
            try {
                return exit.get(interval.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException _) {
                sampleSafely(sample);
            } catch (ExecutionException e) {
                throw new IOException(
                        Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
            }
        }
    }

    /** Ending here would leave the job without its parent, and the next reading makes up for this one. */
    private static void sampleSafely(Runnable sample) {
        try {
            sample.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(MeasureCommand.class).warn("a reading failed: {}", e.toString());
        }
    }

    /** A report that its file does not take goes to standard error, and the job's exit code stands. */
    private void report(JobReport report, Invocation invocation) throws IOException {
        if (output != null) {
            try {
                Results.write(output, invocation, out -> write(report, out, Screen.PLAIN));
                return;
            } catch (OperatorException e) {
                invocation.tell(String.valueOf(e.getMessage()));
            }
        }
        if (!format.isJson()) {
            invocation.err().println();
        }
        write(report, invocation.err(), invocation.errScreen());
    }

    private void write(JobReport report, OutputStream out, Screen screen) throws IOException {
        format.write(out, () -> JobText.lines(report, screen), () -> ActivityJson.job(report));
    }
}
