package io.rdmawatch.model;

import java.util.Locale;

/**
 * One thing that {@code doctor} looked at.
 *
 * @param subject one word, such as {@code state}; several diagnoses may share it
 * @param cure what to do; empty unless this is a warning or a problem
 */
public record Diagnosis(String subject, Result result, String seen, String cure) {
    public enum Result {
        /** Not asked for, and so not tried. */
        OFF,
        OK,
        /** The agent would run, with less than it could have. */
        WARNING,
        /** The agent would not start, or could not do something that is asked of it. */
        PROBLEM;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Diagnosis off(String subject, String seen) {
        return new Diagnosis(subject, Result.OFF, seen, "");
    }

    public static Diagnosis ok(String subject, String seen) {
        return new Diagnosis(subject, Result.OK, seen, "");
    }

    public static Diagnosis warning(String subject, String seen, String cure) {
        return new Diagnosis(subject, Result.WARNING, seen, cure);
    }

    public static Diagnosis problem(String subject, String seen, String cure) {
        return new Diagnosis(subject, Result.PROBLEM, seen, cure);
    }

    /** From a message in the form {@code cause; cure}, or with the usual cure if it names none. */
    public static Diagnosis failure(String subject, String message, String usualCure) {
        int split = message.indexOf("; ");
        return split < 0
                ? problem(subject, message, usualCure)
                : problem(subject, message.substring(0, split), message.substring(split + 2));
    }
}
