package io.rdmawatch.output.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A series' labels, escaped and encoded once so that many families can share them. */
public final class Labels {
    public static final Labels NONE = new Labels(List.of(), " ");

    private final List<String> pairs;

    /** Everything between the metric's name and its value. */
    final byte[] encoded;

    private Labels(List<String> pairs, String text) {
        this.pairs = pairs;
        this.encoded = text.getBytes(UTF_8);
    }

    /** Names and values in turn. They are written sorted by name, as Prometheus's own client libraries do. */
    public static Labels of(String... namesAndValues) {
        var sorted = new TreeMap<String, String>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            sorted.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        var text = new StringBuilder(64).append('{');
        for (Map.Entry<String, String> label : sorted.entrySet()) {
            text.append(text.length() > 1 ? "," : "").append(label.getKey()).append("=\"");
            text.append(label.getValue()
                            .replace("\\", "\\\\")
                            .replace("\"", "\\\"")
                            .replace("\n", "\\n"))
                    .append('"');
        }
        return new Labels(List.of(namesAndValues), text.append("} ").toString());
    }

    /** Names and values in turn, as they were given. */
    public List<String> pairs() {
        return pairs;
    }
}
