package io.rdmawatch.model.activity;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * This host since the first reading.
 *
 * @param problems why the latest reading lacks the host or a device
 */
public record HostActivity(
        Instant time,
        String hostname,
        Duration elapsed,
        List<PortActivity> ports,
        Load sent,
        Load received,
        List<String> problems) {
    /** One direction of all ports together. Rates are in bytes a second; the peak is that of one interval. */
    public record Load(long bytes, double now, double mean, double peak) {}

    public HostActivity {
        ports = List.copyOf(ports);
        problems = List.copyOf(problems);
    }

    public boolean countsBytes() {
        return ports.stream().anyMatch(PortActivity::countsBytes);
    }
}
