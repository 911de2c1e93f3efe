package io.rdmawatch.health;

import io.rdmawatch.model.health.Rise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Sliding windows over a counter's rises, oldest first. */
public final class Rises {
    /** An hour of polls at the default interval fits whole. */
    private static final int MOST_KEPT = 256;

    private Rises() {}

    /** Those that end within the window before {@code now}. */
    public static List<Rise> within(List<Rise> rises, Duration window, long now) {
        int first = 0;
        while (first < rises.size() && rises.get(first).to() <= now - window.toMillis()) {
            first++;
        }
        return rises.subList(first, rises.size());
    }

    /**
     * How far the counter rose within the window. A rise that began before it counts by its share of time, so that rare
     * polls never make a day's errors look like an hour's.
     */
    public static long total(List<Rise> rises, Duration window, long now) {
        long start = now - window.toMillis();
        double total = 0;
        for (Rise rise : within(rises, window, now)) {
            double share = rise.from() >= start ? 1 : (double) (rise.to() - start) / (rise.to() - rise.from());
            total += share * rise.amount();
        }
        return Math.round(total);
    }

    /** With one more. A list that grows too long has its two closest neighbours joined. */
    public static List<Rise> plus(List<Rise> rises, Rise latest) {
        var all = new ArrayList<>(rises);
        all.add(latest);
        if (all.size() > MOST_KEPT) {
            int closest = 0;
            for (int i = 1; i < all.size() - 2; i++) {
                closest = span(all, i) < span(all, closest) ? i : closest;
            }
            all.set(closest, joined(all.get(closest), all.remove(closest + 1)));
        }
        return all;
    }

    private static long span(List<Rise> rises, int first) {
        return rises.get(first + 1).to() - rises.get(first).from();
    }

    private static Rise joined(Rise first, Rise second) {
        long sum = first.amount() + second.amount();
        return new Rise(
                first.from(),
                second.to(),
                first.before(),
                sum < 0 ? Long.MAX_VALUE : sum,
                first.retraining() || second.retraining());
    }
}
