package io.rdmawatch.model.host;

import java.time.Instant;
import java.util.List;

/**
 * What the host's ports did between two readings, as a few floats for each port.
 *
 * <p>A value is NaN where it is not known: the counter was not read, was reset, or is saturated.
 */
public final class PortRates {
    /** Each is an amount per second; that of a pause is seconds, of the priority that was paused longest. */
    public enum Measure {
        RECEIVED_BYTES,
        SENT_BYTES,
        LINK_ERRORS,
        OTHER_ERRORS,
        PAUSED,
        PAUSING
    }

    public static final List<Measure> MEASURES = List.of(Measure.values());

    private final Instant time;
    private final List<String> ports;
    private final float[] values;

    /** {@code values} has the {@link #MEASURES} of each port in turn. Ports are named as in {@code mlx5_0/1}. */
    public PortRates(Instant time, List<String> ports, float[] values) {
        this.time = time;
        this.ports = List.copyOf(ports);
        this.values = values.clone();
    }

    /** When the later reading was taken. */
    public Instant time() {
        return time;
    }

    public List<String> ports() {
        return ports;
    }

    public float of(String port, Measure measure) {
        int index = ports.indexOf(port);
        return index < 0 ? Float.NaN : values[index * MEASURES.size() + measure.ordinal()];
    }

    /** The sum over the ports that have a value. */
    public float total(Measure measure) {
        float total = Float.NaN;
        for (int at = measure.ordinal(); at < values.length; at += MEASURES.size()) {
            total = plus(total, values[at]);
        }
        return total;
    }

    /** A sum that is NaN only if both parts are. */
    public static float plus(float sum, float part) {
        if (Float.isNaN(part)) {
            return sum;
        }
        return Float.isNaN(sum) ? part : sum + part;
    }
}
