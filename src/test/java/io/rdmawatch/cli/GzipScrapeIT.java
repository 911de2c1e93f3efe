package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.Prometheus;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fabric's gzip is our own work, so Go's inflater and zlib both judge it. Its text here is of many pieces. */
class GzipScrapeIT {
    /** What differs between two scrapes of one reading. */
    private static final Pattern OF_THE_MOMENT = Pattern.compile("^(process_|jvm_|rdmawatch_\\w+_age_seconds)");

    @TempDir
    Path folder;

    @Test
    void aRealPrometheusAcceptsEveryScrapeOfAFabricWhoseTrafficMoves() throws Exception {
        try (var agent = sweeper("--scrape.max-age=0s", "--simulate.loss=0.01")) {
            agent.scrape();
            try (var prometheus = Prometheus.scraping(folder, agent.address())) {
                prometheus.await("count_over_time(up[5m]) >= 4");

                assertThat(prometheus.query("min_over_time(up[5m])").values()).containsExactly(1.0);
                assertThat(prometheus
                                .query("count(changes(infiniband_hca_port_transmit_data_bytes_total[5m]) > 0)")
                                .values())
                        .containsExactly(128.0);
            }
        }
    }

    @Test
    void theInflatedTextEqualsThePlainOneForTheSameReading() throws Exception {
        try (var agent = sweeper("--scrape.max-age=1h", "--poll.interval=1h")) {
            Await.until(
                    "the links are judged",
                    () -> agent.scrape().containsKey("rdmawatch_fabric_judged_timestamp_seconds"));
            Path headers = folder.resolve("headers");

            String plain = agent.get("/metrics").body();
            Run inflated = Http.curl("--compressed", "--dump-header", headers.toString(), agent.url() + "/metrics");

            assertThat(headers).content().contains("Content-Encoding: gzip");
            assertThat(inflated.exitCode()).as(inflated.err()).isZero();
            assertThat(ofTheReading(inflated.out())).hasSizeGreaterThan(10_000).isEqualTo(ofTheReading(plain));
        }
    }

    private static RunningAgent sweeper(String... flags) throws Exception {
        return RunningAgent.launch(Stream.concat(
                        Stream.of("serve", "--simulate", "--fabric", "--no-simulate.faults", "--simulate.hosts=128"),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    private static List<String> ofTheReading(String text) {
        return text.lines().filter(OF_THE_MOMENT.asPredicate().negate()).toList();
    }
}
