package io.rdmawatch.flows.read;

/** The records to count: those that start at or after {@code since} and before {@code until}, in Unix seconds. */
public record TimeRange(long since, long until) {
    public static final TimeRange ALL = new TimeRange(0, Long.MAX_VALUE);

    boolean isAll() {
        return since == ALL.since && until == ALL.until;
    }

    boolean contains(long start) {
        return start >= since && start < until;
    }
}
