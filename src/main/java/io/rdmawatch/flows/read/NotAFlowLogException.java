package io.rdmawatch.flows.read;

import java.io.IOException;

/** An input is something else altogether, as opposed to a damaged flow log. */
final class NotAFlowLogException extends IOException {
    NotAFlowLogException(String message) {
        super(message);
    }
}
