package io.rdmawatch.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.Episode;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.testing.MovingClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordStoreTest {
    private static final Subject PORT = new Subject.Port("mlx5_0", 1);

    @TempDir
    Path folder;

    private final MovingClock clock = new MovingClock(Instant.parse("2026-03-01T00:00:00Z"));
    private final Instant start = clock.instant();

    @Test
    void errorsAreFoundInTheirOwnTimeAndNotAnHourOrAMinuteLater() throws IOException {
        RecordStore store = open(History.Bounds.DEFAULT);
        for (int poll = 1; poll <= 300; poll++) {
            poll(store, Duration.ofSeconds(15), poll == 4 || poll == 28 ? 1 : 0);
        }
        RecordStore reopened = open(History.Bounds.DEFAULT);

        assertThat(reopened.report(minutes(0, 10)).troubles())
                .singleElement()
                .satisfies(trouble ->
                        assertThat(trouble.counts()).extracting(Count::amount).containsExactly(14L));
        assertThat(reopened.report(minutes(2, 5)).troubles()).isEmpty();
        assertThat(reopened.report(minutes(60, 70)))
                .isEqualTo(new HistoryReport(minutes(60, 70), List.of(), List.of()));
        assertThat(reopened.report(minutes(70, 90)).unwatched()).containsExactly(minutes(75, 90));
    }

    @Test
    void pastItsSizeTheOldestRecordsGoAndTheirTimeIsNoLongerCleared() throws IOException {
        RecordStore store = open(new History.Bounds(Duration.ofDays(30), 100, 1));
        for (int poll = 0; poll < 100; poll++) {
            poll(store, Duration.ofMinutes(10), 400);
        }

        assertThat(Files.size(folder.resolve(History.NAME))).isLessThan(1_200_000);
        assertThat(store.report(minutes(0, 20)))
                .isEqualTo(new HistoryReport(minutes(0, 20), List.of(minutes(0, 20)), List.of()));
        assertThat(store.report(minutes(980, 1000)).troubles()).hasSize(1);
    }

    /** A simulated sweeper with jobs wrote it. */
    @Test
    void aDatabaseOfFormatVersion3OpensWhole() throws IOException {
        Files.copy(Path.of("src/test/resources/history/version-3.db"), folder.resolve(History.NAME));
        var state = new StateFolder(folder);
        var history = new History(state, History.Bounds.DEFAULT, clock);
        var day = new Span(Instant.parse("2026-12-31T00:00:00Z"), Instant.parse("2027-01-01T00:00:00Z"));
        HistoryReport report =
                new LinkStateTable(history, "cables.json 0/1").records().report(day);

        assertThat(report.troubles().stream()
                        .flatMap(trouble -> trouble.findings().stream())
                        .map(Episode::kind))
                .contains(FindingKind.PHYSICAL_ERRORS, FindingKind.NARROW);
        assertThat(report.troubles().stream()
                        .flatMap(trouble -> trouble.counts().stream())
                        .map(Count::counter))
                .contains("SymbolErrorCounter");
        assertThat(report.unwatched()).hasSize(2);
        assertThat(new JobTable(history).named("4801"))
                .singleElement()
                .extracting(Job::name)
                .isEqualTo("pretrain");
        assertThat(history.find(EventQuery.newest(100))).extracting(Event::kind).contains("narrow");
    }

    private RecordStore open(History.Bounds bounds) {
        return RecordStore.ofThisNode(new History(new StateFolder(folder), bounds, clock));
    }

    private void poll(RecordStore store, Duration wait, int counters) throws IOException {
        var span = new Span(clock.instant(), clock.instant().plus(wait));
        clock.advance(wait);
        List<PollRecords.Counted> counts = IntStream.range(0, counters)
                .mapToObj(i -> new PollRecords.Counted(
                        PORT, Count.of(Count.Kind.LINK_ERROR, "mlx5_0", "counter" + i, 7, span)))
                .toList();
        store.add(new PollRecords(Optional.of(span), List.of(), counts, List.of()), span);
    }

    private Span minutes(int from, int to) {
        return new Span(start.plus(Duration.ofMinutes(from)), start.plus(Duration.ofMinutes(to)));
    }
}
