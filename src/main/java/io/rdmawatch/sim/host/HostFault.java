package io.rdmawatch.sim.host;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be injected on an adapter of the simulated host. */
public enum HostFault {
    /** Five symbol errors a second, on a port that counts them. */
    NOISY_CABLE,
    /** The link is down for the last five seconds of every twenty. */
    FLAPPING,
    PORT_DOWN,
    /** The link runs on two of its four lanes. */
    NARROW_LINK,
    /** The PCIe slot runs on half its lanes. */
    NARROW_SLOT,
    /** Five timeouts a second, with drops on an EFA and sequence errors on RoCE. */
    LOSSY_PATH,
    DEVICE_GONE,
    /** This and those after it need a RoCE port. It pauses its switch for 80 % of the time, with a storm every ten seconds. */
    PAUSE_STORM,
    /** The switch pauses it for 70 % of the time. */
    PAUSED,
    /** A million congestion notices a second. */
    CONGESTED,
    /** A thousand a second. */
    ICRC_ERRORS,
    /** Fifty frames a second, on the priority that has PFC. */
    LOSSLESS_DROPS,
    WRONG_MTU,
    PFC_OFF,
    /** Its interface has no IP address. */
    NO_ADDRESS,
    /** It is cabled to the next rail's switch. */
    MISCABLED,
    HOT_MODULE;

    boolean needsRoce() {
        return compareTo(PAUSE_STORM) >= 0;
    }

    /** From its spelling in a flag, such as {@code noisy-cable}. */
    public static HostFault named(String word) {
        List<String> words = Stream.of(values())
                .map(fault -> fault.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        int found = words.indexOf(word.toLowerCase(Locale.ROOT));
        if (found < 0) {
            throw new OperatorException("'" + word + "' is no fault; " + Spelling.hint(word, words));
        }
        return values()[found];
    }
}
