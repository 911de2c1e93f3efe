package io.rdmawatch.model;

/** A failure that the operator can cure. Its message names the cause and the cure, and is shown without a stack trace. */
public class OperatorException extends RuntimeException {
    public OperatorException(String message) {
        super(message);
    }

    public OperatorException(String message, Throwable cause) {
        super(message, cause);
    }
}
