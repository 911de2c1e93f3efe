package io.rdmawatch.health;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.OpenFinding;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Dates the findings of one poll, and makes an event of each that is new, has changed its level or has ended. */
public final class FindingTracker {
    /** One cause, which keeps its first time while it gets worse or better and so changes its kind. */
    private record Cause(String subjectType, String subject, String what) {
        static Cause of(OpenFinding finding) {
            boolean ofKind = finding.counter().isEmpty() || finding.kind().equals(FindingKind.SATURATED);
            return new Cause(
                    finding.subjectType(),
                    finding.subject(),
                    (ofKind ? finding.kind().wireName() : "") + " " + finding.counter());
        }
    }

    private final Map<Cause, OpenFinding> before = new LinkedHashMap<>();
    private final Map<Cause, OpenFinding> open = new LinkedHashMap<>();
    private final List<Event> events = new ArrayList<>();
    private final Instant now;
    private final Silencing silencing;

    public FindingTracker(List<OpenFinding> earlier, Silencing silencing) {
        earlier.forEach(finding -> before.put(Cause.of(finding), finding));
        this.now = silencing.time();
        this.silencing = silencing;
    }

    /** Gives it its first time and its silence. Congestion comes and goes with every job, so what is no fault makes no event. */
    public Finding track(Finding finding, boolean announce) {
        Cause cause = Cause.of(OpenFinding.of(finding));
        OpenFinding was = before.get(cause);
        Finding dated = silencing.mark(finding.withSince(was == null ? now : was.since()));
        boolean first = open.putIfAbsent(cause, OpenFinding.of(dated)) == null;
        boolean news = was == null
                || was.health() != finding.health()
                || !was.kind().equals(finding.kind())
                || silencing.justEnded(finding.subject()).isPresent();
        if (announce && first && news && finding.health() != Health.HEALTHY) {
            Subject subject = finding.subject();
            boolean namesItself = subject.type() == Subject.Type.NODE || subject.type() == Subject.Type.PORT;
            var event = new Event(
                    now,
                    subject,
                    finding.kind().wireName(),
                    finding.health().severity(),
                    (namesItself ? "" : subject.title() + ": ") + finding.text());
            events.add(dated.context().silence().map(event::silencedBy).orElse(event));
        }
        return dated;
    }

    /** For a poll that saw nothing, which ends nothing. */
    public void keepAllOpen() {
        before.forEach(open::putIfAbsent);
    }

    public List<OpenFinding> open() {
        return List.copyOf(open.values());
    }

    /**
     * Call it once every finding has been tracked.
     *
     * @param recovered whether the subject of an ended finding was seen to be well, and not gone, forgotten or ill otherwise
     */
    public List<Event> events(Predicate<OpenFinding> recovered) {
        var all = new ArrayList<>(events);
        before.forEach((cause, was) -> {
            OpenFinding successor = open.get(cause);
            if (was.health() != Health.HEALTHY
                    && (successor == null || !successor.kind().equals(was.kind()))) {
                String kind = was.kind().wireName();
                String text = successor != null
                        ? was.title() + ": the finding " + kind + " has become "
                                + successor.kind().wireName() + "."
                        : recovered.test(was)
                                ? "Resolved: " + was.title() + " " + was.kind().resolved() + "."
                                : was.title() + ": the finding " + kind + " has ended.";
                all.add(new Event(now, was.subjectType(), was.subject(), kind + "_cleared", Severity.INFO, text));
            }
        });
        return all;
    }
}
