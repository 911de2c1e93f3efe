package io.rdmawatch.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a source is doing.
 *
 * @param last the latest reading that ended
 * @param errors readings that failed since the agent started
 * @param age the time since the latest reading ended; null until one has
 */
public record SourceStatus(
        String name, Attempt last, long errors, @Nullable Duration age) {}
