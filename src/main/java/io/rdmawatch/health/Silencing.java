package io.rdmawatch.health;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.Silences;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The silences as one poll sees them. {@code lastPoll} is the time of the poll before it. */
public record Silencing(Silences silences, Instant lastPoll, Instant time) {
    /** A stored verdict with the marks of the silences that were in force at its time, or have been added since. */
    public static Verdict of(Verdict verdict, Silences silences) {
        return new Silencing(silences, verdict.time(), verdict.time()).mark(verdict);
    }

    /** The same finding, marked if a silence covers it. One about a switch loses the hosts that are silenced, which it must not drain. */
    public Finding mark(Finding finding) {
        if (silences.all().isEmpty()
                || finding.isSilenced()
                || finding.health() == Health.HEALTHY
                || finding.kind().equals(FindingKind.MONITOR_FAULT)) {
            return finding;
        }
        Optional<Silence> covering = covering(finding.subject()).or(() -> coveringShortRails(finding));
        if (covering.isPresent()) {
            return finding.silencedBy(covering.get().mark());
        }
        List<String> hosts = finding.subject().hosts();
        List<String> left = hosts.stream()
                .filter(host ->
                        silences.lastOnHost(host).filter(this::isInForce).isEmpty())
                .toList();
        return switch (finding.subject()) {
            case Subject.Device device -> finding.withSubject(new Subject.Device(device.end(), left));
            case Subject.Subnet _
            when left.isEmpty() && !hosts.isEmpty() && finding.kind().equals(FindingKind.NOT_CHECKED) ->
                finding.silencedBy(
                        silences.lastOnHost(hosts.getFirst()).orElseThrow().mark());
            case Subject.Subnet _ -> finding.withSubject(new Subject.Subnet(left));
            default -> finding;
        };
    }

    public Verdict mark(Verdict verdict) {
        return silences.all().isEmpty()
                ? verdict
                : verdict.withFindings(
                        verdict.allFindings().stream().map(this::mark).toList());
    }

    /** An event under a silence is no alarm. */
    public Event mark(Event event, Subject subject) {
        return covering(subject)
                .filter(_ -> event.severity() != Severity.INFO)
                .map(silence -> event.silencedBy(silence.mark()))
                .orElse(event);
    }

    public Optional<Silence> covering(Subject subject) {
        return silences.lastOn(subject).filter(this::isInForce);
    }

    /** The time that the subject was silenced, if that has ended since the last poll. */
    public Optional<Span> justEnded(Subject subject) {
        return silences.lastOn(subject)
                .filter(silence -> !isInForce(silence) && silence.until().isAfter(lastPoll))
                .map(silence -> new Span(silences.startOf(silence, subject), silence.until()));
    }

    /** Counters do not say when they increased. What they gained since the last poll goes to the side of the end that had more of that time. */
    public boolean coveredMostSinceLastPoll(Span ended) {
        return Duration.between(lastPoll, ended.to()).compareTo(Duration.between(ended.to(), time)) > 0;
    }

    /** Without what happened under the silence. {@code clock} is this poll's time on the steady clock. */
    public SignalState pardon(SignalState signals, Span ended, long clock) {
        return signals.asOf(clock - Duration.between(ended.from(), time).toMillis());
    }

    /** Too few ports are no news if the silenced rails would make up the number. That finding weighs as many rails as it lacks. */
    private Optional<Silence> coveringShortRails(Finding finding) {
        List<Silence> covering = finding.shortRails().stream()
                .flatMap(id -> covering(Subject.ofThisNode(id)).stream())
                .toList();
        return covering.size() < finding.weight()
                ? Optional.empty()
                : covering.stream().min(Comparator.comparing(Silence::until));
    }

    private boolean isInForce(Silence silence) {
        return silence.until().isAfter(time);
    }
}
