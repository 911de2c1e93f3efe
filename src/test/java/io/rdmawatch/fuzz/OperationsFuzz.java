package io.rdmawatch.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.drain.DrainLedger;
import io.rdmawatch.model.drain.DrainReport;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.output.terminal.SilenceText;
import io.rdmawatch.store.DrainFile;
import io.rdmawatch.store.SilenceFile;
import io.rdmawatch.store.StateFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The files that {@code silence} and {@code drain} store. */
final class OperationsFuzz {
    private OperationsFuzz() {}

    static FuzzTarget target(Path scratch) throws Exception {
        var folder = new StateFolder(Files.createDirectories(scratch.resolve("operations")));
        return FuzzTarget.folded("silences-and-drains", silences(folder), ledger(folder));
    }

    private static FuzzTarget silences(StateFolder folder) throws Exception {
        Instant now = Instant.ofEpochSecond(1_800_000_000);
        var cover = new Silence.Cover(List.of("gpu01"), List.of("0x0002c90300a10000"), List.of("mlx5_0/1"), true);
        new SilenceFile(folder)
                .update(_ -> List.of(new Silence("a1", "gpu01", cover, now, now.plusSeconds(7200), "ticket")));
        Path file = folder.file(SilenceFile.NAME);
        return FuzzTarget.ofFile(
                "silences",
                file,
                _ -> {
                    Silences read = new SilenceFile(folder).read();
                    read.lastOnHost("gpu01")
                            .ifPresent(silence -> assertThat(read.all()).contains(silence));
                    assertThat(new SilenceText(Screen.PLAIN).list(read.inForceAt(now), now))
                            .noneMatch(line -> line.contains("\u001b"));
                },
                Files.readString(file));
    }

    private static FuzzTarget ledger(StateFolder folder) throws Exception {
        var drains = new DrainFile(folder);
        drains.write(
                new DrainLedger(2, 1, 0, Map.of("gpu01", List.of(new DrainLedger.BlamedLink("a/1-b/2", "MT1", "")))));
        Path file = folder.file("drain.json");
        return FuzzTarget.ofFile(
                "drains",
                file,
                _ -> {
                    Files.deleteIfExists(folder.file("drain.json.damaged-1"));
                    DrainLedger read =
                            drains.read(warning -> assertThat(warning).contains("set aside"));
                    assertThat(read.counting(DrainReport.Action.DRAIN).blamed()).isEqualTo(read.blamed());
                },
                Files.readString(file));
    }
}
