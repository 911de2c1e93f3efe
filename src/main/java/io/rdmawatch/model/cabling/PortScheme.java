package io.rdmawatch.model.cabling;

import java.util.List;

/** The ways in which the numbers of a front-panel label can stand for a switch's port number. */
public enum PortScheme {
    MODEL("by each switch's model"),
    NUMBER("with the last number as the port"),
    FROM_ZERO("as port numbers that start at 0"),
    CAGE("with the last number as a cage of two ports"),
    HALVES("as a cage and one of its two ports"),
    QUARTERS("as a cage, one of its two ports, and half of that");

    /** Completes "the ports are read". */
    public final String meaning;

    PortScheme(String meaning) {
        this.meaning = meaning;
    }

    /**
     * The port's number, or 0 if the label cannot be read in this way.
     *
     * @param numbers at least one
     * @param ports how many the switch has
     * @param chipFirst whether any label of that switch {@link #startsWithChip}
     */
    public int portOf(List<Integer> numbers, int ports, boolean chipFirst) {
        int count = numbers.size();
        int last = numbers.getLast();
        return switch (this) {
            case MODEL -> byModel(numbers, ports & ~1, chipFirst);
            case NUMBER -> last;
            case FROM_ZERO -> last + 1;
            case CAGE -> half(last, 1);
            case HALVES -> count < 2 ? 0 : half(numbers.get(count - 2), last);
            case QUARTERS -> count < 3 ? 0 : half(half(numbers.get(count - 3), numbers.get(count - 2)), last);
        };
    }

    /** Alone, 1/2 may be the chip's second socket or the second half of its first. 1/7 and 1/4/1 leave no doubt. */
    public static boolean startsWithChip(List<Integer> numbers) {
        return numbers.size() > 1 && numbers.getFirst() == 1 && (numbers.size() > 2 || numbers.getLast() > 2);
    }

    /** Split-ready is a mode of a whole switch, and doubles the numbers of ports that are not split too. */
    private static int byModel(List<Integer> numbers, int sockets, boolean chipFirst) {
        boolean splitReady = sockets == 80 || sockets == 128;
        if (numbers.size() == 1) {
            return numbers.getFirst();
        }
        if (numbers.size() == 2 && numbers.getFirst() == 1 && chipFirst) {
            return (splitReady ? CAGE : NUMBER).portOf(numbers, sockets, chipFirst);
        }
        if (numbers.size() == 4) {
            return QUARTERS.portOf(numbers, sockets, chipFirst);
        }
        int port = HALVES.portOf(numbers, sockets, chipFirst);
        return sockets == 128 ? half(port, 1) : port;
    }

    private static int half(int whole, int which) {
        return whole < 1 || which < 1 || which > 2 ? 0 : 2 * (whole - 1) + which;
    }
}
