package io.rdmawatch.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.MovingClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    private final MovingClock clock = new MovingClock();

    @TempDir
    Path root;

    private Path folder;
    private History history;

    @BeforeEach
    void open() {
        folder = root.resolve("odd name?mode=ro#%41");
        history = new History(new StateFolder(folder), new History.Bounds(Duration.ofDays(1), 5, 512), clock);
    }

    private Event event(Subject subject, Severity severity, String text) {
        clock.advance(Duration.ofSeconds(1));
        return new Event(clock.instant(), subject, "port_down", severity, text);
    }

    private Event event(String text) {
        return event(new Subject.Node(), Severity.INFO, text);
    }

    private List<Event> all() throws IOException {
        return history.find(EventQuery.newest(100));
    }

    @Test
    void anEventComesBackWholeAndOnceHoweverOftenItIsAdded() throws IOException {
        Event event = new Event(
                clock.instant(), "link", "a'; DROP TABLE events; --", "port_down", Severity.CRITICAL, "é \" \n");
        assertThat(all()).isEmpty();
        history.append(List.of(event));
        history.append(List.of(event));

        assertThat(all()).containsExactly(event);
        assertThat(folder.resolve(History.NAME)).isNotEmptyFile();
    }

    @Test
    void itIsBoundedInNumberAndAge() throws IOException {
        history.append(IntStream.range(0, 8).mapToObj(i -> event("e" + i)).toList());
        assertThat(all()).extracting(Event::text).containsExactly("e3", "e4", "e5", "e6", "e7");

        clock.advance(Duration.ofDays(1).minusSeconds(1));
        history.prune();
        assertThat(all()).extracting(Event::text).containsExactly("e6", "e7");
    }

    @Test
    void aDevicesNameFindsItsPortsAndNoOthers() throws IOException {
        history.append(List.of(
                event(new Subject.Port("mlx5_1", 1), Severity.WARNING, "wanted"),
                event(new Subject.Port("mlx5_1", 2), Severity.INFO, "too mild"),
                event(new Subject.Port("mlx5_10", 1), Severity.CRITICAL, "another device"),
                new Event(clock.instant(), "link", "mlx5_1", "port_down", Severity.CRITICAL, "another type")));
        var query = new EventQuery(
                Instant.EPOCH, EventQuery.NO_END, Set.of(Subject.Type.PORT), "mlx5_1", Severity.WARNING, 9);

        assertThat(history.find(query)).extracting(Event::text).containsExactly("wanted");
    }

    @Test
    void aDamagedFileIsSetAside() throws IOException {
        AdapterFiles.write(folder.resolve(History.NAME), "not a database, but long enough to be taken for one");
        history.append(List.of(event("after")));

        assertThat(all()).extracting(Event::kind).containsExactly("port_down", "history_damaged");
        assertThat(folder.resolve("history.db.damaged-1")).content().startsWith("not a database");
    }

    @Test
    void aNewerFileIsRefusedAndLeftAlone() throws Exception {
        history.append(List.of(event("first")));
        try (Connection database = Sqlite.open(folder.resolve(History.NAME));
                Statement statement = database.createStatement()) {
            statement.execute("PRAGMA user_version = 99");
        }
        byte[] before = Files.readAllBytes(folder.resolve(History.NAME));

        assertThatThrownBy(() -> history.append(List.of(event("second")))).hasMessageContaining("newer rdmawatch");
        assertThatThrownBy(this::all).hasMessageContaining("newer rdmawatch");
        assertThat(folder.resolve(History.NAME)).hasBinaryContent(before);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"subject_type = 'cable' | 2", "severity = 'notice' | 2", "time_ms = 'noon' | 1"})
    void aRowOfANewerReleaseIsListedAndADamagedOneCostsOnlyItself(String change, int listed) throws Exception {
        history.append(List.of(event("changed"), event("sound")));
        try (Connection database = Sqlite.open(folder.resolve(History.NAME));
                Statement statement = database.createStatement()) {
            statement.execute("UPDATE events SET " + change + " WHERE text = 'changed'");
        }

        assertThat(all()).extracting(Event::text).hasSize(listed).contains("sound");
    }

    @Test
    void writersThatMeetTheSameDamageSetItAsideOnceAndLoseNoEvent() throws Exception {
        AdapterFiles.write(folder.resolve(History.NAME), "not a database, but long enough to be taken for one");
        var start = new CyclicBarrier(8);
        List<Callable<Object>> writers = IntStream.range(0, 8)
                .mapToObj(i -> event("e" + i))
                .<Callable<Object>>map(event -> () -> {
                    start.await();
                    new History(new StateFolder(folder), History.Bounds.DEFAULT, clock).append(List.of(event));
                    return event;
                })
                .toList();

        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (var done : threads.invokeAll(writers)) {
                done.get();
            }
        }

        assertThat(all()).hasSize(9);
        assertThat(folder.resolve("history.db.damaged-2")).doesNotExist();
    }

    @Test
    void aLinkInPlaceOfTheFileIsNotFollowedForReadingEither() throws IOException {
        history.append(List.of(event("secret")));
        Path other = Files.createDirectories(root.resolve("other"));
        Files.createSymbolicLink(other.resolve(History.NAME), folder.resolve(History.NAME));

        assertThatThrownBy(() ->
                        new History(new StateFolder(other), History.Bounds.DEFAULT, clock).find(EventQuery.newest(1)))
                .hasMessageContaining("not a plain file");
    }

    @Test
    void aHugeTextKeepsItsStartAndDoesNotGrowTheDatabase() throws IOException {
        history.append(List.of(event("mlx5_0 " + "x".repeat(5_000_000))));
        assertThat(all()).singleElement().extracting(Event::text).asString().startsWith("mlx5_0 xxx");
        assertThat(Files.size(folder.resolve(History.NAME))).isLessThan(100_000);
    }

    @Test
    void aClockThatJumpsAheadDropsNoEventBeforeItsTime() throws IOException {
        var steady = new MovingClock(Instant.EPOCH);
        history = new History(new StateFolder(folder), new History.Bounds(Duration.ofDays(1), 5, 512), clock, steady);
        history.append(List.of(event("before")));
        clock.advance(Duration.ofDays(3650));
        history.append(List.of(event("after")));
        assertThat(all()).extracting(Event::text).containsExactly("before", "after");
        steady.advance(Duration.ofDays(2));
        history.prune();
        assertThat(all()).extracting(Event::text).containsExactly("after");
    }
}
