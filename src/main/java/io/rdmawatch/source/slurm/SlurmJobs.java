package io.rdmawatch.source.slurm;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.Hostlist;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's jobs, from the text format, which is the same in every version. */
public final class SlurmJobs implements Source<RunningJobs> {
    /** The name comes last, since users choose it, separators included. */
    private static final String FORMAT = "--format=%A|%i|%T|%S|%e|%u|%N|%j";

    /** A job stays in the queue for five minutes after its end, and then gives the exact time. */
    private static final String STARTED =
            "--states=RUNNING,SUSPENDED,COMPLETING,COMPLETED,CANCELLED,FAILED,TIMEOUT,NODE_FAIL,PREEMPTED,OUT_OF_MEMORY";

    private static final Pattern LINE = Pattern.compile(
            "(\\d{1,10})\\|([\\d_+]{1,40})\\|([^|]{1,60})\\|(\\d{9,11})\\|([^|]{0,40})\\|([^|]{1,255})\\|([^|]++)\\|(.*)",
            Pattern.DOTALL);
    private static final Pattern ID = Pattern.compile("\\d{1,10}([_+]\\d{1,10})?");

    private final SlurmCommands slurm;

    public SlurmJobs(SlurmCommands slurm) {
        this.slurm = slurm;
    }

    @Override
    public RunningJobs read() {
        List<String> lines = slurm.run("squeue", "--noheader", "--all", STARTED, FORMAT);
        return new RunningJobs(Instant.now(), parse(lines));
    }

    public static boolean isId(String text) {
        return ID.matcher(text).matches();
    }

    /** The runs of one job. squeue forgets a job five minutes after its end, and then the accounting is asked. */
    public List<Job> find(String id) {
        if (!isId(id)) {
            throw new OperatorException(
                    "'" + id + "' is not the id of a Slurm job", "write it as 812, or 812_3 in an array");
        }
        try {
            List<Job> known = parse(slurm.run("squeue", "--noheader", "--all", "--states=all", "--jobs=" + id, FORMAT));
            if (!known.isEmpty()) {
                return known;
            }
        } catch (OperatorException e) {
            if (!String.valueOf(e.getMessage()).contains("Invalid job id")) {
                throw e;
            }
        }
        return parse(slurm.run(
                "sacct",
                "--allusers",
                "--allocations",
                "--duplicates",
                "--noheader",
                "--parsable2",
                "--jobs=" + id,
                "--format=JobIDRaw,JobID,State,Start,End,User,NodeList,JobName"));
    }

    /** Passes over jobs that never had hosts, and the further lines of a name with a line break. */
    static List<Job> parse(List<String> lines) {
        var jobs = new ArrayList<Job>();
        for (String line : lines) {
            Matcher field = LINE.matcher(line);
            if (field.matches() && !requireNonNull(field.group(7)).startsWith("None ")) {
                try {
                    jobs.add(jobOf(index -> requireNonNull(field.group(index))));
                } catch (OperatorException _) {
                    // Only a line from within a job's name has no hostlist there.
                }
            }
        }
        return jobs;
    }

    /** Until a job has ended, its end is only its time limit. */
    private static Job jobOf(IntFunction<String> field) {
        Optional<Instant> end = Optional.of(field.apply(5))
                .filter(seconds ->
                        seconds.matches("\\d{9,11}") && !field.apply(3).matches("RUNNING|SUSPENDED"))
                .map(seconds -> Instant.ofEpochSecond(Long.parseLong(seconds)));
        return new Job(
                field.apply(2),
                field.apply(1),
                field.apply(8),
                field.apply(6),
                Instant.ofEpochSecond(Long.parseLong(field.apply(4))),
                end,
                Hostlist.parse(field.apply(7)),
                Map.of());
    }

    @Override
    public void close() {
        slurm.close();
    }
}
