package io.rdmawatch.source.text;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.platform.files.TextFile;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the output of {@code rdma statistic show} and {@code ethtool -S}, and of {@code more}, {@code head} or {@code grep} over counter files. */
public final class CounterDump {
    private static final int MAX_MEBIBYTES = 16;

    private static final Pattern QUOTING = Pattern.compile("^[>\\s]++");
    private static final Pattern ODD_SPACE = Pattern.compile("[\\h\\\\]");
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private CounterDump() {}

    /** Prompts and prose are skipped. An {@link OperatorException} names the line whose meaning is in doubt. */
    public static HostSnapshot read(Reader source, String name) throws IOException {
        List<String> lines =
                limited(source, name).lines().map(CounterDump::clean).toList();
        var found = new FoundCounters(name);
        var statistics = new StatisticLines(found);
        var files = new FileLines(found);
        var ethtool = new EthtoolLines(found, lines);
        for (int i = 0; i < lines.size(); i++) {
            found.atLine(i + 1);
            if (!lines.get(i).isEmpty() && !ethtool.take(lines.get(i)) && !files.take(lines.get(i))) {
                statistics.take(lines.get(i));
            }
        }
        files.end();
        statistics.end();
        StatisticJson.read(lines, found);
        return found.snapshot();
    }

    private static String limited(Reader source, String name) throws IOException {
        var text = new StringBuilder();
        char[] chunk = new char[1 << 16];
        for (int length = source.read(chunk); length >= 0; length = source.read(chunk)) {
            if (text.append(chunk, 0, length).length() > MAX_MEBIBYTES << 20) {
                throw new OperatorException(name + " is larger than the limit of " + MAX_MEBIBYTES
                        + " MiB for pasted output; keep only the counters in it");
            }
        }
        return text.toString();
    }

    /** Undoes what terminals, mail and ticket systems do to a line. {@code rdma -o} writes a backslash for a line break. */
    private static String clean(String line) {
        String plain = INVISIBLE.matcher(TextFile.withoutColours(line)).replaceAll("");
        return QUOTING.matcher(ODD_SPACE.matcher(plain).replaceAll(" "))
                .replaceFirst("")
                .replace('“', '"')
                .replace('”', '"')
                .strip();
    }
}
