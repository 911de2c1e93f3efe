package io.rdmawatch.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.app.MetricSections;
import io.rdmawatch.model.Observation;
import io.rdmawatch.output.prometheus.Profile;
import io.rdmawatch.testing.SimRig;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** zlib, behind {@link GZIPInputStream}, is the judge. It checks the codes, each distance, the CRC and the length. */
class FabricGzipTest {
    @Property(seed = "1", tries = 60)
    void anyBytesInAnyWritesInflateToThemselves(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        byte[] text = new byte[random.nextInt(1 << random.nextInt(21))];
        for (int at = 0; at < text.length; ) {
            int distance = 1 + random.nextInt(1 << random.nextInt(17));
            boolean repeats = distance <= at && random.nextBoolean();
            for (int end = Math.min(text.length, at + random.nextInt(1 << random.nextInt(11))); at < end; at++) {
                text[at] = repeats ? text[at - distance] : (byte) random.nextInt();
            }
        }

        byte[] gzip = compressed(out -> {
            for (int at = 0, length; at < text.length; at += length) {
                length = Math.min(text.length - at, random.nextInt(1 << random.nextInt(21)));
                out.write(text, at, length);
            }
        });

        assertThat(inflated(gzip)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 196_607, 196_608, 196_609, 786_432, 983_040})
    void textMayEndAtTheEdgeOfAPiece(int length) throws IOException {
        byte[] text = Arrays.copyOf("a{b=\"1\"} 0\n".repeat(100_000).getBytes(UTF_8), length);

        assertThat(inflated(compressed(out -> out.write(text)))).isEqualTo(text);
    }

    @Test
    void everyLengthAndEveryDistanceHasItsCode() throws IOException, DataFormatException {
        var random = new Random(1);
        var block = new DeflateBlock();
        var text = ByteBuffer.allocate(5_000_000);
        for (int distance = 1; distance <= DeflateBlock.MAX_DISTANCE; distance++) {
            byte literal = (byte) random.nextInt();
            block.literals(new byte[] {literal}, 0, 1);
            text.put(literal);
            int length = DeflateBlock.MIN_COPY + distance % 256;
            block.copy(length, distance);
            for (int i = 0; i < length; i++) {
                text.put(text.get(text.position() - distance));
            }
        }
        block.end();

        try (var inflater = new Inflater(true)) {
            byte[] result = new byte[text.capacity()];
            inflater.setInput(block.take());
            assertThat(inflater.inflate(result)).isEqualTo(text.position());
            assertThat(inflater.finished()).isTrue();
            assertThat(result).isEqualTo(text.array());
        }
    }

    @Test
    void aFabricsMetricsInflateToThePlainTextAndAreAboutAsSmallAsWithZlib() throws IOException {
        Observation observation = new SimRig(256).observe();
        Exchange.Body body = out -> MetricSections.ofEverySource(Profile.FULL).writeText(observation, out);
        var metrics = new ByteArrayOutputStream();
        body.writeTo(metrics);
        var byZlib = new ByteArrayOutputStream();
        FastGzip.compress(metrics::writeTo, byZlib);

        byte[] gzip = compressed(metrics::writeTo);

        assertThat(inflated(gzip)).isEqualTo(metrics.toByteArray());
        assertThat(gzip.length).isLessThan(byZlib.size() * 5 / 4);
    }

    @Test
    void aBodyThatFailsGivesNoWholeStream() {
        var gzip = new ByteArrayOutputStream();
        Exchange.Body failing = out -> {
            out.write(new byte[1_000_000]);
            throw new IOException("a bug");
        };

        assertThatThrownBy(() -> FabricGzip.compress(failing, gzip)).hasMessage("a bug");
        assertThatThrownBy(() -> inflated(gzip.toByteArray())).isInstanceOf(EOFException.class);
    }

    private static byte[] compressed(Exchange.Body body) throws IOException {
        var gzip = new ByteArrayOutputStream();
        FabricGzip.compress(body, gzip);
        return gzip.toByteArray();
    }

    private static byte[] inflated(byte[] gzip) throws IOException {
        try (var in = new GZIPInputStream(new ByteArrayInputStream(gzip))) {
            return in.readAllBytes();
        }
    }
}
