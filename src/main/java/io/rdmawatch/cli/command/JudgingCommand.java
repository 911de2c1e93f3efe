package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.model.finding.Health;

/** A command whose exit codes 1 and 2 are results. Whatever goes wrong, it exits 3, so that no script takes a mistake for one of them. */
abstract class JudgingCommand extends Subcommand {
    @Override
    public final int misused(Invocation invocation, String message) {
        return failed(invocation, message);
    }

    @Override
    public final int failed(Invocation invocation, String message) {
        invocation.tell(message);
        return Health.UNKNOWN.exitCode;
    }
}
