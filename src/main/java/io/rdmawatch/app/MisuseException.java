package io.rdmawatch.app;

import io.rdmawatch.model.OperatorException;
import java.util.function.Supplier;

/** Flags or settings that are wrong in themselves, as opposed to a failure of the work. */
public final class MisuseException extends OperatorException {
    public MisuseException(String problem, String fix) {
        super(problem, fix);
    }

    public MisuseException(String message) {
        super(message);
    }

    /** Parses a flag's value, and takes a failure for a misuse. {@code lead} names the flag. */
    public static <T> T parsing(String lead, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (OperatorException e) {
            throw new MisuseException(lead + e.getMessage());
        }
    }
}
