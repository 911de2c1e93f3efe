package io.rdmawatch.platform.process;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What this process uses, from {@code /proc}. The JDK's management beans would cost several MiB to say less. */
public record ProcessUsage(
        double cpuSeconds, long residentBytes, long virtualBytes, long openFiles, long maxFiles, Instant startedAt) {
    private static final Path SELF = Path.of("/proc/self");
    private static final long MILLIS_A_TICK = 10;

    /** Places in {@code stat} after the command's name; proc(5) numbers them 3 higher. */
    private static final int USER_TICKS = 11;

    private static final int SYSTEM_TICKS = 12;
    private static final int VIRTUAL_BYTES = 20;
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");
    private static final Pattern FILE_LIMIT = Pattern.compile("Max open files\\s*(\\d+)");

    public static ProcessUsage now() throws IOException {
        String stat = read("stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        long ticks = Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[SYSTEM_TICKS]);
        try (Stream<Path> descriptors = Files.list(SELF.resolve("fd"))) {
            return new ProcessUsage(
                    ticks * MILLIS_A_TICK / 1e3,
                    number(RESIDENT, "status") * 1024,
                    Long.parseLong(fields[VIRTUAL_BYTES]),
                    descriptors.count(),
                    number(FILE_LIMIT, "limits"),
                    ProcessHandle.current().info().startInstant().orElseThrow(() -> new IOException("no start time")));
        }
    }

    private static long number(Pattern line, String file) throws IOException {
        Matcher found = line.matcher(read(file));
        if (!found.find()) {
            throw new IOException(SELF.resolve(file) + " has no line like " + line);
        }
        return Long.parseLong(requireNonNull(found.group(1)));
    }

    private static String read(String file) throws IOException {
        return new String(Files.readAllBytes(SELF.resolve(file)), US_ASCII);
    }
}
