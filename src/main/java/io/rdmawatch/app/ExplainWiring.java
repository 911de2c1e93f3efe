package io.rdmawatch.app;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.explain.Explanation;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.Question;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.report.explain.Explainer;
import io.rdmawatch.server.ExplainRoutes;
import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.kubernetes.PodJobs;
import io.rdmawatch.source.remote.AgentConnection;
import io.rdmawatch.source.remote.AgentHistory;
import io.rdmawatch.source.remote.AgentTls;
import io.rdmawatch.source.slurm.SlurmCommands;
import io.rdmawatch.source.slurm.SlurmJobs;
import io.rdmawatch.source.text.JobLogReader;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Puts together whom {@code explain} asks. */
public final class ExplainWiring {
    private static final String HOST = "{host}";

    /** A name from a scheduler becomes a part of a URL that may hold a password. */
    private static final Pattern HOST_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9.-]*");

    private ExplainWiring() {}

    /** Each URL is an agent's, or with {@code {host}} that of each of the job's hosts. */
    public static Explainer ofAgents(List<String> urls, AgentTls tls, Function<String, List<Job>> scheduler) {
        List<String> patterns =
                urls.stream().filter(url -> url.contains(HOST)).distinct().toList();
        if (patterns.size() > 1) {
            throw new MisuseException("only one --agent can hold " + HOST);
        }
        var witnesses = new LinkedHashMap<String, Witness>();
        for (String url : urls) {
            var agent = new AgentConnection(url.replace(HOST, "host"), tls);
            if (!patterns.contains(url)) {
                witnesses.put(agent.toString(), new AgentHistory(agent));
            }
        }
        return new Explainer(
                witnesses,
                patterns.stream().findFirst().map(pattern -> host -> {
                    if (!HOST_NAME.matcher(host).matches()) {
                        throw new OperatorException("'" + host + "' is not a host's name", "check --hosts");
                    }
                    return new AgentHistory(new AgentConnection(pattern.replace(HOST, host), tls));
                }),
                scheduler,
                InstantSource.system());
    }

    public static Explainer ofThisHost(Witness own, Function<String, List<Job>> scheduler) {
        return new Explainer(Map.of("this host", own), Optional.empty(), scheduler, InstantSource.system());
    }

    /** Finds the runs of a job that no agent knows. Unless a scheduler is named, Slurm is tried for an id that looks like its own. */
    public static Function<String, List<Job>> scheduler(
            Optional<SchedulerSettings> named, SlurmCommands.Settings slurm, Invocation invocation) {
        return id -> {
            if (named.orElse(null) instanceof SchedulerSettings.Kubernetes(ApiServer api)) {
                try (var jobs = new PodJobs(api)) {
                    return jobs.read().all().stream()
                            .filter(job -> job.id().equals(id) || job.name().equals(id))
                            .toList();
                }
            }
            try (var jobs = new SlurmJobs(new SlurmCommands(slurm, invocation.environment()))) {
                return named.isPresent() || SlurmJobs.isId(id) ? jobs.find(id) : List.of();
            } catch (OperatorException e) {
                throw new OperatorException(
                        "job " + id + " is in no history, and Slurm did not give it (" + e.getMessage() + ")",
                        "start the sweeper with --jobs.source, or give --hosts with --since",
                        e);
            }
        };
    }

    /** For the web UI, whose agent asks nobody else. */
    static Explanation answer(Witness own, ExplainRoutes.Request request) throws IOException, InterruptedException {
        Instant now = Instant.now();
        Optional<Instant> since = request.since().map(text -> TimeText.parse(text, now));
        Optional<Instant> until = request.until().map(text -> TimeText.parse(text, now));
        Optional<JobLog> log = Optional.empty();
        if (request.log().isPresent()) {
            log = Optional.of(JobLogReader.read(
                    new StringReader(request.log().get()),
                    "the log",
                    new Span(since.orElse(Instant.EPOCH), until.orElse(Instant.MAX)),
                    ZoneId.systemDefault(),
                    now));
        }
        return ofThisHost(own, _ -> List.of())
                .explain(new Question(
                        request.job(),
                        request.hosts().map(Hostlist::parse).orElse(List.of()),
                        log,
                        Optional.empty(),
                        since,
                        until));
    }
}
