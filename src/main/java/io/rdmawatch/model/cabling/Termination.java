package io.rdmawatch.model.cabling;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a cable ends, as an installer would be told. All of it is untrusted text, and empty where it is not known.
 *
 * @param port a switch's port, or a host's adapter
 * @param label the port's label on the front panel
 */
public record Termination(String device, String port, String label, String rack, String height) {
    public Termination(String device, String port) {
        this(device, port, "", "", "");
    }

    /** For a sentence: {@code leaf01 port 3 (label 1/2/1, rack R7, U40)}. */
    @Override
    public String toString() {
        String where = Stream.of(
                        label.isEmpty() ? "" : "label " + label,
                        rack.isEmpty() || rack.regionMatches(true, 0, "rack", 0, 4) ? rack : "rack " + rack,
                        startsWithDigit(height) ? "U" + height : height)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return name() + (where.isEmpty() ? "" : " (" + where + ")");
    }

    /** The device and its port alone. */
    public String name() {
        return port.isEmpty() ? device : device + (startsWithDigit(port) ? " port " : " ") + port;
    }

    private static boolean startsWithDigit(String text) {
        return !text.isEmpty() && Character.isDigit(text.charAt(0));
    }
}
