package io.rdmawatch.bench;

import io.rdmawatch.agent.LinkStateStore;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.History;
import io.rdmawatch.store.RecordStore;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Fills a simulated sweeper's state directory with the last week, in which every hundredth link counted errors in every ten minutes. */
public final class WeekOfHistory {
    private static final Duration STEP = Duration.ofMinutes(10);

    private WeekOfHistory() {}

    /** Takes the folder and the number of hosts. */
    public static void main(String[] args) throws IOException {
        var folder = new StateFolder(Path.of(args[0]));
        List<Cable> all =
                Cable.allIn(new SimRig(Integer.parseInt(args[1])).sweep().topology());
        List<Cable> erring = IntStream.range(0, all.size() / 100)
                .mapToObj(i -> all.get(i * 100))
                .toList();
        RecordStore store = LinkStateStore.recordsOf(
                new CableFile(folder, ""),
                new History(folder, History.Bounds.DEFAULT, InstantSource.system()),
                Shard.WHOLE);
        Instant now = Instant.now();
        for (Instant from = now.minus(Duration.ofDays(7)); from.isBefore(now); from = from.plus(STEP)) {
            var span = new Span(from.plus(STEP).minusSeconds(15), from.plus(STEP));
            var findings = new ArrayList<Finding>();
            var counts = new ArrayList<PollRecords.Counted>();
            for (Cable cable : erring) {
                // A new finding each hour, as errors near the limit give.
                findings.add(Finding.of(
                                FindingKind.PHYSICAL_ERRORS,
                                cable.subject(),
                                Health.DEGRADED,
                                cable.b() + ": SymbolErrorCounter increased by 240 in 1h. Also PortRcvErrors +24.")
                        .withSince(from.truncatedTo(ChronoUnit.HOURS)));
                for (String counter : List.of("SymbolErrorCounter", "PortRcvErrors")) {
                    counts.add(new PollRecords.Counted(
                            cable.subject(),
                            Count.of(Count.Kind.LINK_ERROR, cable.b().toString(), counter, 40, span)));
                }
            }
            store.add(new PollRecords(Optional.of(span), findings, counts, List.of()), new Span(from, span.to()));
        }
    }
}
