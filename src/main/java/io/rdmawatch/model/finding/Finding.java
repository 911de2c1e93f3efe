package io.rdmawatch.model.finding;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.jobs.Job;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One thing that is wrong, on this node or on the fabric.
 *
 * @param health {@code HEALTHY} for what is worth knowing but no fault, such as congestion
 * @param counter the counter's name in sysfs, if one counter is the cause
 * @param text the evidence. About a port of this node, it starts with the port's name
 * @param drains whether the evidence is firm enough to take the hosts that it touches out of service
 * @param weight ranks findings of one kind; larger is worse
 * @param shortRails for too few ports, the ids of the rails that do not count towards the minimum
 * @param since when it was first seen, without a break
 */
public record Finding(
        FindingKind kind,
        Subject subject,
        Health health,
        String counter,
        String text,
        String action,
        boolean drains,
        double weight,
        List<String> shortRails,
        Instant since,
        Context context) {
    /** What the rules do not know of a finding. It is added afterwards, and is not stored with it. */
    public record Context(List<Job.Label> jobs, Optional<Silenced> silence, Optional<CommonCause> cause) {
        public static final Context NONE = new Context(List.of(), Optional.empty(), Optional.empty());
    }

    /** The silence that covers a finding. */
    public record Silenced(String id, Instant until, String comment) {
        @Override
        public String toString() {
            return "silenced until " + Wording.time(until) + (comment.isEmpty() ? "" : ": " + comment);
        }
    }

    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::isSilenced)
            .thenComparing(Finding::health, Comparator.reverseOrder())
            .thenComparingInt(finding -> finding.kind().rank())
            .thenComparing(Finding::weight, Comparator.reverseOrder());

    /** It has its kind's action, and drains if it is unhealthy. Its time is filled in once it is known whether it is new. */
    public static Finding of(FindingKind kind, Subject subject, Health health, String text) {
        return new Finding(
                kind,
                subject,
                health,
                "",
                text,
                kind.action(),
                health == Health.UNHEALTHY,
                0,
                List.of(),
                Instant.EPOCH,
                Context.NONE);
    }

    /** The name of this node's device that it is about, or empty text. */
    public String device() {
        return subject instanceof Subject.Port port ? port.name() : "";
    }

    /** The number of this node's port that it is about, or 0. */
    public int port() {
        return subject instanceof Subject.Port port ? port.number() : 0;
    }

    public Finding withSubject(Subject other) {
        return new Finding(kind, other, health, counter, text, action, drains, weight, shortRails, since, context);
    }

    public Finding withCounter(String name) {
        return new Finding(kind, subject, health, name, text, action, drains, weight, shortRails, since, context);
    }

    public Finding withText(String other) {
        return new Finding(kind, subject, health, counter, other, action, drains, weight, shortRails, since, context);
    }

    public Finding withAction(String other) {
        return new Finding(kind, subject, health, counter, text, other, drains, weight, shortRails, since, context);
    }

    public Finding withDrains(boolean firm) {
        return new Finding(kind, subject, health, counter, text, action, firm, weight, shortRails, since, context);
    }

    public Finding withWeight(double amount) {
        return new Finding(kind, subject, health, counter, text, action, drains, amount, shortRails, since, context);
    }

    public Finding withShortRails(List<String> ids) {
        return new Finding(
                kind, subject, health, counter, text, action, drains, weight, List.copyOf(ids), since, context);
    }

    public Finding withSince(Instant time) {
        return new Finding(kind, subject, health, counter, text, action, drains, weight, shortRails, time, context);
    }

    public Finding withJobs(List<Job.Label> jobs) {
        return with(new Context(jobs, context.silence(), context.cause()));
    }

    public Finding withCause(CommonCause cause) {
        return with(new Context(context.jobs(), context.silence(), Optional.of(cause)));
    }

    /** It keeps its level, to be shown, and no longer drains. */
    public Finding silencedBy(Silenced silence) {
        return withDrains(false).with(new Context(context.jobs(), Optional.of(silence), context.cause()));
    }

    public boolean isSilenced() {
        return context.silence().isPresent();
    }

    private Finding with(Context other) {
        return new Finding(kind, subject, health, counter, text, action, drains, weight, shortRails, since, other);
    }
}
