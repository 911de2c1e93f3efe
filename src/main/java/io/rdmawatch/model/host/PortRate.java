package io.rdmawatch.model.host;

/**
 * What a port's {@code rate} file says. It is a placeholder while the link is down.
 *
 * @param lanes the link's width; 0 if not given. Off InfiniBand it is a translation of the speed, not a lane count
 * @param generation such as {@code NDR}; may be empty
 */
public record PortRate(double gigabits, int lanes, String generation) {
    public double bytesPerSecond() {
        return gigabits * 125_000_000;
    }

    /** Such as {@code 400 Gb/s}. */
    public String label() {
        return label(gigabits);
    }

    public static String label(double gigabits) {
        return (gigabits == Math.rint(gigabits) ? Long.toString((long) gigabits) : Double.toString(gigabits)) + " Gb/s";
    }
}
