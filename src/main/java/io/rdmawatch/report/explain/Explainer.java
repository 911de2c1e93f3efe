package io.rdmawatch.report.explain;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Explanation;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.Question;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Answers a question by asking witnesses.
 *
 * @param witnesses by the name to call each in a message
 * @param agentOn the agent of a host, for the hosts that the operator or the scheduler names and no other
 * @param scheduler finds a job that no witness knows
 */
public record Explainer(
        Map<String, Witness> witnesses,
        Optional<Function<String, Witness>> agentOn,
        Function<String, List<Job>> scheduler,
        InstantSource clock) {
    private static final int MAX_AT_ONCE = 16;
    private static final Duration CATCH_UP_WITHIN = Duration.ofSeconds(40);
    private static final Duration ASK_AGAIN_AFTER = Duration.ofMillis(700);

    public Explanation explain(Question question) throws InterruptedException {
        Instant now = clock.instant();
        var notes = new ArrayList<String>();
        Optional<Job> job = question.job().isPresent()
                ? Optional.of(runOf(question.job().get(), question, notes))
                : jobInLog(question, now);
        Case asked = Case.of(question, job, notes, now);
        if (asked.hosts().isEmpty()) {
            throw new OperatorException(
                    "the log's errors name no host", "add --job or --hosts, or run the job with NCCL_DEBUG=WARN");
        }
        if (witnesses.isEmpty() && asked.named().isEmpty()) {
            throw new OperatorException(
                    "a host that is only in a log is never contacted",
                    "add --job or --hosts to say whose agents to ask");
        }
        return answer(asked, now);
    }

    private Explanation answer(Case asked, Instant now) throws InterruptedException {
        Inquiry inquiry = asked.inquiry();
        var calls = new LinkedHashMap<String, Callable<Evidence>>();
        witnesses.forEach((name, witness) -> calls.put(name, () -> ask(witness, inquiry)));
        // A node's agent is told only of its own host, by the name that the scheduler has for it.
        agentOn.ifPresent(agents -> asked.named()
                .forEach(host -> calls.putIfAbsent(
                        host,
                        () -> ofHost(
                                host,
                                ask(
                                        agents.apply(host),
                                        new Inquiry(
                                                List.of(host), List.of(), false, inquiry.since(), inquiry.until()))))));
        var evidence = new ArrayList<Evidence>();
        var failures = new LinkedHashMap<String, String>();
        try (ExecutorService askers =
                Executors.newFixedThreadPool(MAX_AT_ONCE, Thread.ofVirtual().factory())) {
            Iterator<Future<Evidence>> answers =
                    askers.invokeAll(calls.values()).iterator();
            for (String name : calls.keySet()) {
                try {
                    evidence.add(answers.next().get());
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof OperatorException refusal)) {
                        throw new IllegalStateException(e);
                    }
                    failures.put(name, String.valueOf(refusal.getMessage()));
                }
            }
        }
        if (evidence.isEmpty() && !failures.isEmpty()) {
            throw new OperatorException(failures.values().iterator().next());
        }
        List<String> problems = failures.isEmpty()
                ? List.of()
                : List.of(Wording.sentence(
                        Wording.count(failures.size(), "agent") + " did not respond (" + Wording.list(failures.keySet())
                                + "): " + failures.values().iterator().next()));
        return Conclusion.of(asked, evidence, problems, now);
    }

    /** What happened just before a job's end is not in the history until the next poll. */
    private static Evidence ask(Witness witness, Inquiry inquiry) throws InterruptedException {
        Evidence evidence = witness.evidence(inquiry);
        for (long left = CATCH_UP_WITHIN.dividedBy(ASK_AGAIN_AFTER); evidence.catchingUp() && left > 0; left--) {
            Thread.sleep(ASK_AGAIN_AFTER);
            evidence = witness.evidence(inquiry);
        }
        return evidence;
    }

    private static Evidence ofHost(String host, Evidence evidence) {
        return new Evidence(
                evidence.simulated(),
                false,
                evidence.node()
                        .map(node -> new Evidence.OfNode(
                                host,
                                node.instance(),
                                node.ports(),
                                node.history(),
                                node.traffic().stream()
                                        .map(rate -> new Evidence.Rate(host, rate.port(), rate.bytesPerSecond()))
                                        .toList())),
                Optional.empty(),
                List.of());
    }

    /** A job that was requeued runs again, and it is the run that ended that needs explaining. */
    private Job runOf(String id, Question question, List<String> notes) throws InterruptedException {
        List<Job> runs = List.of();
        for (Witness witness : witnesses.values()) {
            runs = runs.isEmpty() ? witness.runsOf(id) : runs;
        }
        runs = runs.isEmpty() ? scheduler.apply(id) : runs;
        Set<String> ids = runs.stream().map(Job::id).collect(Collectors.toCollection(TreeSet::new));
        if (ids.size() > 1 && !ids.contains(id)) {
            throw new OperatorException(
                    "'" + id + "' stands for several jobs: " + Wording.list(ids), "name one of them");
        }
        Optional<Instant> loggedAt = question.log().flatMap(JobLog::notAfter);
        var wanted = new Span(
                question.since()
                        .or(() -> loggedAt.map(at -> at.minus(Span.MAX_GAP)))
                        .orElse(Instant.EPOCH),
                question.until().or(() -> loggedAt).orElse(Instant.MAX));
        List<Job> ofId = runs.stream()
                .filter(run -> ids.size() == 1 || run.id().equals(id))
                .toList();
        Job chosen = ofId.stream()
                .filter(run -> wanted.overlaps(new Span(run.start(), run.end().orElse(Instant.MAX))))
                .max(Comparator.comparing((Job run) -> run.end().isPresent()).thenComparing(Job::start))
                .orElseThrow(() -> ofId.isEmpty()
                        ? new OperatorException(
                                "no job " + id + " that has run is known",
                                "check its id (an agent learns of a job within --jobs.interval), start the sweeper with --jobs.source, or give --hosts with --since")
                        : new OperatorException(
                                "job " + id + " did not run in that time",
                                "check --since and --until, and that the log is this job's"));
        if (ofId.size() > 1) {
            notes.add("The job ran " + ofId.size() + " times. This is the run that started at "
                    + Wording.time(chosen.start()) + "; --since and --until choose another.");
        }
        return chosen;
    }

    /** The one job that had all the log's hosts at its time gives the rest of them, and the nodes of its pods. */
    private Optional<Job> jobInLog(Question question, Instant now) {
        JobLog log = question.log().orElse(JobLog.NONE);
        if (log.hosts().isEmpty() || !question.hosts().isEmpty()) {
            return Optional.empty();
        }
        Span logged = Case.windowOf(log, question.savedAt(), now);
        Instant end = question.until().orElse(logged.to());
        var window = new Span(end.minus(Duration.ofMinutes(1)), end);
        for (Witness witness : witnesses.values()) {
            List<Job> jobs = witness.jobsOn(log.hosts().getFirst(), window).stream()
                    .filter(job -> job.hosts().size() > 1
                            && log.hosts().stream()
                                    .allMatch(host -> job.hostOf(host).isPresent()))
                    .toList();
            if (jobs.size() == 1) {
                return Optional.of(jobs.getFirst());
            }
        }
        return Optional.empty();
    }
}
