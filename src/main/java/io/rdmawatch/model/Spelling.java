package io.rdmawatch.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 200;

    private Spelling() {}

    /** The closest of the known names, which must not be empty. A name typed without its dotted prefix counts as close. */
    public static String nearest(String typed, Collection<String> known) {
        return known.stream()
                .min(Comparator.<String>comparingInt(name -> Math.min(
                                distance(typed, name), 1 + distance(typed, name.substring(name.lastIndexOf('.') + 1))))
                        .thenComparing(Comparator.naturalOrder()))
                .orElseThrow();
    }

    /** The number of letters to add, drop or change, whatever their case. */
    public static int distance(String first, String second) {
        String from =
                first.substring(0, Math.min(first.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
        String to = second.toLowerCase(Locale.ROOT);
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int changed = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(changed, Math.min(above[j + 1], row[j]) + 1);
            }
            above = row;
        }
        return above[to.length()];
    }
}
