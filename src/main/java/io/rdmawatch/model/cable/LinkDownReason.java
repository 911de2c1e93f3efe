package io.rdmawatch.model.cable;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** Why one end says that its link last went down. {@code text} follows "because" or a colon, and has no full stop. */
public record LinkDownReason(Cause cause, String text) {
    public enum Cause {
        SIGNAL,
        UNPLUGGED,
        /** An operator or a program shut the port down or reset it. */
        COMMAND,
        MODULE,
        /** The other end did it, and knows why. */
        PEER,
        @JsonEnumDefaultValue
        OTHER
    }
}
