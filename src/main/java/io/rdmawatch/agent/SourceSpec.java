package io.rdmawatch.agent;

import io.rdmawatch.model.Source;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A source and how the agent treats it.
 *
 * @param name the value of the {@code source} label
 * @param problemIn why a reading that has a result still counts as failed, or empty text
 * @param interval how often a running agent reads it by itself, so that no scrape waits for it; null if scrapes read it
 * @param firstWithin for how long after the start scrapes do wait for its first timed reading
 */
public record SourceSpec<T>(
        String name,
        Class<T> type,
        Source<T> source,
        Function<T, String> problemIn,
        @Nullable Duration interval,
        Duration firstWithin) {
    private static final Duration FIRST_WITHIN = Duration.ofSeconds(15);

    public static <T> SourceSpec<T> of(String name, Class<T> type, Source<T> source) {
        return new SourceSpec<>(name, type, source, _ -> "", null, FIRST_WITHIN);
    }

    public SourceSpec<T> failingWhen(Function<T, String> problem) {
        return new SourceSpec<>(name, type, source, problem, interval, firstWithin);
    }

    public SourceSpec<T> readEvery(Duration period) {
        return new SourceSpec<>(name, type, source, problemIn, period, firstWithin);
    }

    public SourceSpec<T> awaitedFor(Duration limit) {
        return new SourceSpec<>(name, type, source, problemIn, interval, limit);
    }
}
