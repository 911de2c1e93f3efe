package io.rdmawatch.cli;

/** The sources that {@code serve} and {@code metrics} read: a mixin for each, and a line in {@link #addTo}. */
final class SourceOptions {
    boolean simulated() {
        return false;
    }

    void addTo(Wiring wiring) {
        wiring.addAgentMetrics();
    }
}
