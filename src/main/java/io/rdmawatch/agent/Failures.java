package io.rdmawatch.agent;

import io.rdmawatch.model.OperatorException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Words whatever a source or a job threw, since the agent outlives them all. */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    static String describe(Throwable failure) {
        if (failure instanceof OperatorException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory; allow more with RDMAWATCH_JAVA_OPTS=-Xmx2g";
        }
        LOG.debug("internal error", failure);
        return "internal error: " + failure + "; please report it, with the output of --log.level debug";
    }
}
