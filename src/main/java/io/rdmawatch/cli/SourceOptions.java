package io.rdmawatch.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The sources that {@code serve} and {@code metrics} read: a mixin for each, and a line in {@link #addTo}. */
@Command
final class SourceOptions {
    @Mixin
    final HostOptions host = new HostOptions();

    boolean simulated() {
        return false;
    }

    void addTo(Wiring wiring) {
        wiring.addAgentMetrics();
        host.addTo(wiring, 1);
    }
}
