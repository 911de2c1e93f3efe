package io.rdmawatch.agent;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.SilenceDesk;
import io.rdmawatch.model.silence.SilenceRequest;
import io.rdmawatch.store.History;
import io.rdmawatch.store.SilenceFile;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The silences of a state folder. {@code poll} judges afresh, so that what happened before a change and what follows it are told apart. */
public record StoredSilences(
        SilenceFile file, History history, Supplier<SilenceRequest.Known> known, Poller poll, InstantSource clock)
        implements SilenceDesk {
    private static final int MAX_IN_FORCE = 1000;

    /** Long enough for a node that was off for the work to learn of the end. */
    private static final Duration KEPT_AFTER_END = Duration.ofDays(30);

    public interface Poller {
        void run() throws InterruptedException;
    }

    @Override
    public List<Silence> list() {
        return file.read().inForceAt(clock.instant());
    }

    @Override
    public Silence add(SilenceRequest request) throws InterruptedException {
        Instant now = clock.instant();
        Silence added = request.resolve(
                known.get(),
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()),
                now);
        file.update(stored -> {
            List<Silence> inForce =
                    stored.stream().filter(each -> each.until().isAfter(now)).toList();
            if (inForce.size() >= MAX_IN_FORCE) {
                throw new OperatorException(
                        "the limit of " + MAX_IN_FORCE + " silences is reached",
                        "remove some, or cover many hosts with one");
            }
            Stream<Silence> ended = stored.stream()
                    .filter(each -> !each.until().isAfter(now) && each.until().isAfter(now.minus(KEPT_AFTER_END)))
                    .sorted(Comparator.comparing(Silence::until).reversed())
                    .limit(MAX_IN_FORCE);
            return Stream.of(ended, inForce.stream(), Stream.of(added))
                    .flatMap(some -> some)
                    .toList();
        });
        record(added, "silence_added", now, added.mark().toString());
        poll.run();
        return added;
    }

    @Override
    public Silence remove(String id) throws InterruptedException {
        Silence found = list().stream()
                .filter(each -> each.id().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() ->
                        new OperatorException("no silence '" + id + "' is in force", "'silence list' gives the ids"));
        poll.run();
        // A poll in this very millisecond was still under the silence.
        Silence ended =
                found.endingAt(clock.instant().truncatedTo(ChronoUnit.MILLIS).plusMillis(1));
        file.update(stored -> stored.stream()
                .map(each -> each.id().equals(ended.id()) ? ended : each)
                .toList());
        record(ended, "silence_removed", ended.until(), "an operator ended the silence");
        poll.run();
        return ended;
    }

    private void record(Silence silence, String kind, Instant time, String text) {
        Subject about = silence.what().startsWith("this node") ? new Subject.Node() : new Subject.Subnet(List.of());
        try {
            history.append(List.of(new Event(
                    time, about, kind, Severity.INFO, silence.what() + ": " + text + " (" + silence.id() + ").")));
        } catch (IOException | LinkageError e) {
            LoggerFactory.getLogger(StoredSilences.class)
                    .warn("the silence is stored, but not its event: {}", e.getMessage());
        }
    }
}
