package io.rdmawatch.output.cloudwatch;

import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Holder;
import io.rdmawatch.model.owner.Owners;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns successive readings into values per interval. It remembers one reading of each device. */
final class Intervals {
    /** {@code podIds} tells a pod from an earlier one of the same name, where the API server is asked. */
    private record Mark(Map<EfaMetric, Long> counters, List<Holder> holders, List<String> podIds) {}

    private final List<EfaMetric> metrics;
    private final RecordSettings.Values kind;
    private Map<String, Mark> marks = Map.of();
    private Instant markedAt = Instant.EPOCH;

    Intervals(RecordSettings settings) {
        this.metrics = EfaMetric.chosen(settings.allCounters());
        this.kind = settings.values();
    }

    /** Ends an interval and starts the next. {@code steadyTime} is that of the reading, on a clock that is never set. */
    List<DeviceValues> advance(HostSnapshot host, Owners owners, Instant steadyTime) {
        var ended = new ArrayList<DeviceValues>();
        var next = new HashMap<String, Mark>();
        Duration elapsed = Duration.between(markedAt, steadyTime);
        for (HostDevice device : efasOf(host)) {
            Mark before = marks.get(device.name());
            Mark now = mark(device, owners);
            next.put(device.name(), now);
            if (before != null && elapsed.isPositive()) {
                double per = kind == RecordSettings.Values.RATE ? elapsed.toNanos() / 1e9 : 1;
                ended.add(new DeviceValues(
                        device, rise(before, now, per), sameHands(before, now) ? now.holders() : List.of()));
            }
        }
        marks = next;
        markedAt = steadyTime;
        return ended;
    }

    /** What the next interval will give if nothing moves or changes. */
    List<DeviceValues> idle(HostSnapshot host, Owners owners) {
        return efasOf(host).stream()
                .map(device -> {
                    Mark now = mark(device, owners);
                    return new DeviceValues(device, rise(now, now, 1), now.holders());
                })
                .toList();
    }

    private static List<HostDevice> efasOf(HostSnapshot host) {
        return host.devices().stream()
                .filter(device -> device.identity().efa() && !device.ports().isEmpty())
                .toList();
    }

    private Mark mark(HostDevice device, Owners owners) {
        HostCounters read = device.ports().getFirst().counters();
        var counters = new EnumMap<EfaMetric, Long>(EfaMetric.class);
        metrics.forEach(metric -> read.value(metric.file).ifPresent(value -> counters.put(metric, value)));
        List<Holder> holders = owners.holdersOf(device);
        return new Mark(
                counters,
                holders,
                holders.stream().map(holder -> owners.pod(holder.pod()).uid()).toList());
    }

    private static Map<EfaMetric, Double> rise(Mark before, Mark now, double per) {
        var values = new EnumMap<EfaMetric, Double>(EfaMetric.class);
        now.counters().forEach((metric, value) -> {
            Long earlier = before.counters().get(metric);
            // A fall is a reset, and what was counted before it is not known.
            if (earlier != null && Long.compareUnsigned(value, earlier) >= 0) {
                values.put(metric, Double.parseDouble(Long.toUnsignedString(value - earlier)) / per);
            }
        });
        return values;
    }

    private static boolean sameHands(Mark before, Mark now) {
        return before.holders().equals(now.holders())
                && (before.podIds().equals(now.podIds())
                        || before.podIds().contains("")
                        || now.podIds().contains(""));
    }
}
