package io.rdmawatch.cli;

import picocli.CommandLine.Command;

/** The sources that {@code serve} and {@code metrics} read: a mixin for each, and a line in {@link #addTo}. */
@Command
final class SourceOptions {
    boolean simulated() {
        return false;
    }

    void addTo(Wiring wiring) {
        wiring.addAgentMetrics();
    }
}
