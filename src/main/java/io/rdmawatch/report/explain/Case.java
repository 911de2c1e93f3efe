package io.rdmawatch.report.explain;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.LoggedAddress;
import io.rdmawatch.model.explain.LoggedError;
import io.rdmawatch.model.explain.Question;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.Hostlist;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A question with its hosts and its time settled.
 *
 * @param named the hosts that the operator or the scheduler gave, which alone may be contacted
 * @param hosts those, and the ones that only the log gave
 * @param until empty if the window is still open
 * @param failedAt when the job ended or first logged an error, if that is known
 */
record Case(
        Optional<Job> job,
        JobLog log,
        List<String> named,
        List<String> hosts,
        Instant since,
        Optional<Instant> until,
        Optional<Instant> failedAt,
        List<String> notes) {
    /** NCCL reports a fault half a minute after it, by default. */
    private static final Duration BEFORE_AN_ERROR = Duration.ofSeconds(90);
    /** A log's times are cut to the second, and come from another host's clock. */
    private static final Duration AFTER_AN_ERROR = Duration.ofSeconds(3);

    private static final Duration WITHOUT_TIMES = Duration.ofMinutes(30);
    private static final Duration BY_DEFAULT = Duration.ofHours(1);

    /** The time that a log points to. */
    static Span windowOf(JobLog log, Optional<Instant> savedAt, Instant now) {
        Instant end = log.notAfter()
                .map(time -> time.plus(AFTER_AN_ERROR))
                .or(() -> savedAt)
                .orElse(now);
        Instant earliest = log.notBefore()
                .filter(time -> time.isBefore(end))
                .map(time -> time.minus(BEFORE_AN_ERROR))
                .orElse(end.minus(WITHOUT_TIMES));
        return new Span(earliest.minus(log.timeout()), end);
    }

    static Case of(Question question, Optional<Job> job, List<String> notesSoFar, Instant now) {
        JobLog log = question.log().orElse(JobLog.NONE);
        var notes = new ArrayList<>(notesSoFar);
        List<String> named =
                distinct(Stream.concat(question.hosts().stream(), job.stream().flatMap(each -> each.hosts().stream())));
        Stream<String> logged = Stream.concat(
                log.hosts().stream(), log.errors().stream().flatMap(error -> peerOf(error, log, named).stream()));
        List<String> hosts = distinct(Stream.concat(
                named.stream(),
                logged.map(name -> job.flatMap(each -> each.hostOf(name)).orElse(name))));
        boolean timedLog = log.notBefore().isPresent() || log.notAfter().isPresent();
        Instant since = now.minus(BY_DEFAULT);
        Optional<Instant> until = Optional.empty();
        if (job.isPresent() && !timedLog) {
            since = job.get().start();
            until = job.get().end().map(end -> end.plusSeconds(1));
        } else if (question.log().isPresent()) {
            Span window = windowOf(log, question.savedAt(), now);
            since = job.map(Job::start)
                    .filter(start -> start.isAfter(window.from()) && start.isBefore(window.to()))
                    .orElse(window.from());
            until = Optional.of(window.to());
            if (!timedLog && question.since().isEmpty()) {
                notes.add("The log gives no time, so the half hour before "
                        + (question.savedAt().isPresent() ? "its file was last written" : "now")
                        + " was taken. --since and --until name another.");
            }
        }
        if (question.since().isPresent() && job.isEmpty() && !timedLog) {
            until = Optional.empty();
        }
        until = question.until().isPresent() ? question.until() : until;
        since = question.since()
                .orElse(
                        job.isEmpty() && !timedLog && question.until().isPresent()
                                ? question.until().get().minus(BY_DEFAULT)
                                : since);
        if (!since.isBefore(until.orElse(now)) || since.isAfter(now)) {
            throw new OperatorException(
                    "the time to look at starts at " + Wording.time(since) + ", which is not before "
                            + (since.isAfter(now) ? "now" : "its end, " + Wording.time(until.orElse(now))),
                    timedLog
                            ? "check --since and --until, and set TZ to the zone of the log's times"
                            : "check --since and --until");
        }
        if (log.laterErrors() > 0) {
            notes.add("This is about the log's first failure. It has " + Wording.count(log.laterErrors(), "later error")
                    + " too; --since passes over the earlier ones.");
        }
        return new Case(
                job,
                log,
                named,
                hosts,
                since,
                until.filter(now::isAfter),
                log.notAfter().or(() -> job.flatMap(Job::end)),
                notes);
    }

    Inquiry inquiry() {
        List<String> guids = namelessPeers()
                .flatMap(peer -> LoggedAddress.portGuidIn(peer).stream())
                .distinct()
                .toList();
        return new Inquiry(
                hosts,
                guids,
                named.isEmpty()
                        && (hosts.size() + guids.size() < 2
                                || namelessPeers()
                                        .anyMatch(peer ->
                                                LoggedAddress.portGuidIn(peer).isEmpty())),
                since,
                until);
    }

    /** The host that a name in the log stands for: a pod's name is that of its node. */
    String hostCalled(String name) {
        return job.flatMap(each -> each.hostOf(name)).orElse(name);
    }

    /** The peer's host, as far as the log itself says. AWS names a host after its address. */
    static Optional<String> peerOf(LoggedError error, JobLog log, List<String> named) {
        String peer = error.peer();
        if (peer.isEmpty() || peer.startsWith("i-")) {
            return Optional.empty();
        }
        String inAws = "ip-" + peer.replace('.', '-');
        return !LoggedAddress.isOne(peer)
                ? Optional.of(peer)
                : Optional.ofNullable(log.hostsByAddress().get(peer))
                        .or(() -> Stream.concat(named.stream(), log.hosts().stream())
                                .filter(host -> host.startsWith(inAws)
                                        && Hostlist.key(host).equals(inAws))
                                .findFirst());
    }

    private Stream<String> namelessPeers() {
        return log.errors(LoggedError.Kind.NO_RESPONSE).stream()
                .filter(error -> peerOf(error, log, named).isEmpty())
                .map(LoggedError::peer);
    }

    private static List<String> distinct(Stream<String> hosts) {
        var seen = new HashSet<String>();
        return hosts.filter(host -> seen.add(Hostlist.key(host))).toList();
    }
}
