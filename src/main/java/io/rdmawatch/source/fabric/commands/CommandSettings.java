package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.fabric.SweepScope;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the commands backend works.
 *
 * @param discoveryInterval the oldest that the topology gets without a sign of change; zero discovers before every sweep
 */
public record CommandSettings(
        SweepScope scope,
        Tool ibnetdiscover,
        Tool perfquery,
        @Nullable Path nameMap,
        Duration discoveryInterval) {}
