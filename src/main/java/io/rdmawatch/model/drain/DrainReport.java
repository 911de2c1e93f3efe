package io.rdmawatch.model.drain;

import java.time.Instant;
import java.util.List;

/**
 * One run of {@code drain}.
 *
 * @param applied false for a dry run, whose steps say what would have happened
 * @param held how many hosts this command holds afterwards
 */
public record DrainReport(Instant time, boolean applied, int held, int max, List<Step> steps) {
    public enum Action {
        DRAIN,
        RESUME,
        /** Drained by an earlier run. */
        HOLD,
        /** Condemned, and left alone for the reason given. */
        SKIP,
        /** Condemned, and past the cap. */
        CAPPED,
        /** Named in --resume, and not resumed. */
        REFUSE,
        FAIL
    }

    public record Step(String host, Action action, String reason) {}

    public List<Step> stepsOf(Action action) {
        return steps.stream().filter(step -> step.action() == action).toList();
    }

    public int exitCode() {
        return !stepsOf(Action.FAIL).isEmpty()
                ? 3
                : !stepsOf(Action.CAPPED).isEmpty()
                        ? 2
                        : !stepsOf(Action.REFUSE).isEmpty() ? 1 : 0;
    }
}
