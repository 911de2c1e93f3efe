package io.rdmawatch.report.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.Suspect;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LaggardsTest {
    private static final double BUSY = 2e10;

    @Test
    void aQuietHostIsNamedOnceAndAQuietRailByItsPort() {
        assertThat(among(rates(Map.of(
                        "gpu1 mlx5_0/1",
                        0.0,
                        "gpu1 mlx5_1/1",
                        0.0,
                        "gpu2 mlx5_1/1",
                        BUSY / 5,
                        "gpu3 mlx5_1/1",
                        BUSY / 3))))
                .extracting(Suspect::name)
                .containsExactly("gpu1", "gpu2 mlx5_1 port 1");
    }

    @Test
    void aStoragePortIsNotComparedWithItsPeers() {
        assertThat(among(rates(Map.of("gpu1 mlx5_9/1", 0.0)))).isEmpty();
    }

    @Test
    void whatIsASuspectAlreadyIsNotNamedAgain() {
        List<Evidence.Rate> rates = rates(Map.of("gpu1 mlx5_0/1", 0.0, "gpu1 mlx5_1/1", 0.0, "gpu2 mlx5_1/1", 0.0));

        assertThat(Laggards.among(rates, among(rates), Instant.EPOCH)).isEmpty();
    }

    private static List<Suspect> among(List<Evidence.Rate> rates) {
        return Laggards.among(rates, List.of(), Instant.EPOCH);
    }

    /** Six hosts with two busy rails and a port for storage. */
    private static List<Evidence.Rate> rates(Map<String, Double> except) {
        var rates = new ArrayList<Evidence.Rate>();
        for (int number = 1; number <= 6; number++) {
            String host = "gpu" + number;
            Map.of("mlx5_0/1", BUSY, "mlx5_1/1", BUSY, "mlx5_9/1", BUSY / 20)
                    .forEach((port, usual) ->
                            rates.add(new Evidence.Rate(host, port, except.getOrDefault(host + " " + port, usual))));
        }
        return rates;
    }

    @Test
    void theHostsOfAJobThatHasEndedAreNotComparedByWhatTheySendNow() {
        Instant end = Instant.ofEpochSecond(1_800_000_000);
        var window = new Span(end.minusSeconds(60), end);
        List<String> hosts = List.of("a", "b", "c", "d");
        List<Evidence.Rate> traffic = hosts.stream()
                .map(host -> new Evidence.Rate(host, "mlx5_0/1", host.equals("d") ? 0 : 1e10))
                .toList();
        var evidence = new Evidence(
                false,
                false,
                Optional.empty(),
                Optional.of(new Evidence.OfFabric(
                        Shard.WHOLE,
                        hosts,
                        Map.of(),
                        new HistoryReport(window, List.of(), List.of()),
                        Map.of(),
                        0,
                        traffic)),
                List.of());
        Function<Optional<Instant>, List<Suspect>> suspects = failedAt -> Conclusion.of(
                        new Case(
                                Optional.empty(),
                                JobLog.NONE,
                                hosts,
                                hosts,
                                window.from(),
                                Optional.empty(),
                                failedAt,
                                List.of()),
                        List.of(evidence),
                        List.of(),
                        end)
                .suspects();

        assertThat(suspects.apply(Optional.empty())).extracting(Suspect::name).containsExactly("d");
        assertThat(suspects.apply(Optional.of(end))).isEmpty();
    }
}
