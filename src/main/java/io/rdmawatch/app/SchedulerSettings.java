package io.rdmawatch.app;

import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.slurm.SlurmCommands;

/** How to reach the cluster's scheduler. */
public sealed interface SchedulerSettings {
    record Slurm(SlurmCommands.Settings commands) implements SchedulerSettings {}

    record Kubernetes(ApiServer api) implements SchedulerSettings {}
}
