package io.rdmawatch.cli;

import java.time.Duration;

/** Refuses a flag's value that is out of range. */
final class Ranges {
    private Ranges() {}

    static void check(String flag, long value, long least, long most) {
        if (value < least || value > most) {
            throw new MisuseException(flag + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    static void checkShare(String flag, double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new MisuseException(flag + " must be from 0 to 1 (0.05 is 5 %), not " + value);
        }
    }

    static void checkPositive(String flag, Duration value) {
        if (value.toMillis() < 1) {
            throw new MisuseException(flag + " must be at least 1ms");
        }
    }
}
