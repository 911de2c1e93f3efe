package io.rdmawatch.app;

import java.time.Duration;

/** Which scheduler is asked for its jobs, and how often. */
public record JobSettings(SchedulerSettings scheduler, Duration interval) {}
