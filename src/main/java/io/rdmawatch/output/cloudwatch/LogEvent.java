package io.rdmawatch.output.cloudwatch;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A record on its way. */
final class LogEvent {
    /** What PutLogEvents adds to each message's size. */
    private static final int OVERHEAD_BYTES = 26;

    final long epochMillis;
    final String stream;

    /** UTF-8, with a line feed at its end. */
    final byte[] line;

    LogEvent(long epochMillis, String stream, byte[] line) {
        this.epochMillis = epochMillis;
        this.stream = stream;
        this.line = line;
    }

    String message() {
        return new String(line, 0, line.length - 1, UTF_8);
    }

    int size() {
        return line.length - 1 + OVERHEAD_BYTES;
    }
}
