package io.rdmawatch.cli;

import io.rdmawatch.model.OperatorException;

/** Flags or settings that are wrong in themselves, as opposed to a failure of the work. */
final class MisuseException extends OperatorException {
    MisuseException(String message) {
        super(message);
    }
}
