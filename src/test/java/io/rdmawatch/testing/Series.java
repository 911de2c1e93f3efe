package io.rdmawatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.output.prometheus.MetricWriter;
import io.rdmawatch.output.prometheus.TextWriter;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Prometheus text as a map from series, spelled {@code name{a="b"}} with sorted labels, to value. */
public final class Series {
    private Series() {}

    /** Fails on a series that appears twice. */
    public static Map<String, Double> parse(String text) {
        var series = new LinkedHashMap<String, Double>();
        text.lines().filter(line -> !line.isEmpty() && !line.startsWith("#")).forEach(line -> {
            int space = line.lastIndexOf(' ');
            Double earlier = series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
            assertThat(earlier).as("a second sample of %s", line).isNull();
        });
        return series;
    }

    public static Map<String, Double> of(Consumer<MetricWriter> metrics) {
        return parse(text(metrics));
    }

    public static String text(Consumer<MetricWriter> metrics) {
        var bytes = new ByteArrayOutputStream();
        var writer = new TextWriter(bytes);
        metrics.accept(writer);
        writer.finish();
        return bytes.toString(UTF_8);
    }

    /** The samples of one metric. */
    public static Map<String, Double> named(Map<String, Double> series, String name) {
        var chosen = new LinkedHashMap<>(series);
        chosen.keySet().removeIf(key -> !key.equals(name) && !key.startsWith(name + "{"));
        return chosen;
    }
}
