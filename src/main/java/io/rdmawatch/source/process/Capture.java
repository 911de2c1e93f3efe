package io.rdmawatch.source.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Collects one stream of a process, up to a limit, on a thread of its own. */
final class Capture {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean overflowed;

    /** {@code whenFull} runs if there is more than the limit; the stream is then closed. */
    void fill(InputStream stream, int limit, Runnable whenFull) {
        try (stream) {
            byte[] chunk = new byte[8192];
            for (int length = stream.read(chunk); length >= 0; length = stream.read(chunk)) {
                if (bytes.size() + length > limit) {
                    overflowed = true;
                    whenFull.run();
                    break;
                }
                bytes.write(chunk, 0, length);
            }
        } catch (IOException _) {
            // Ending a process closes its streams; what came before is kept.
        } finally {
            ended.countDown();
        }
    }

    boolean awaitEnd(Duration timeout) throws InterruptedException {
        return ended.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    boolean overflowed() {
        return overflowed;
    }

    /** Unless the process ended well, a last line without its newline may be half a number, and is left out. */
    List<String> lines(boolean endedWell) {
        // Not String.lines(): a name from a map with CRLF line ends brings a CR into the middle of a line.
        List<String> lines = List.of(bytes.toString(UTF_8).split("\n", -1));
        return endedWell && !lines.getLast().isEmpty() ? lines : lines.subList(0, lines.size() - 1);
    }
}
