package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.Sources;
import io.rdmawatch.cli.options.ViewOptions;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.change.Diff;
import io.rdmawatch.model.change.DiffSide;
import io.rdmawatch.output.json.DiffJson;
import io.rdmawatch.output.terminal.DiffText;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.platform.files.TextFile;
import io.rdmawatch.report.Differ;
import io.rdmawatch.source.text.CounterDump;
import io.rdmawatch.store.SnapshotFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        footer = {"rdmawatch diff before.json.gz", "rdmawatch diff before.json.gz after.json.gz"},
        description = {
            "Show what increased, was reset, appeared, vanished or moved between two states.",
            "Each is a file of 'snapshot', or saved output of 'rdma statistic show', of 'ethtool -S', or of more or grep over hw_counters."
        })
final class DiffCommand extends Subcommand {

    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description =
                    "The earlier state, then the later; - is standard input. With one file, the later state is now.")
    List<String> files = new ArrayList<>();

    @Option(names = "--all", description = "List every change, also of counters that increase on a healthy port.")
    boolean all;

    @Mixin
    final ViewOptions view = new ViewOptions();

    @Mixin
    final FormatOptions format = new FormatOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (files.isEmpty() || files.size() > 2 || Collections.frequency(files, "-") > 1) {
            throw new MisuseException(
                    "name two files, as in 'rdmawatch diff before.json after.json', or one to compare with now");
        }
        Diff diff;
        try (Progress progress = invocation.progress()) {
            DiffSide before = read(files.getFirst(), invocation);
            progress.update(() -> "reading the later state");
            diff = Differ.compare(before, files.size() == 2 ? read(files.getLast(), invocation) : now(invocation));
        }
        format.print(invocation, () -> DiffText.lines(diff, all, invocation.screen()), () -> DiffJson.of(diff));
        return 0;
    }

    private DiffSide now(Invocation invocation) throws InterruptedException {
        return new DiffSide(
                "now",
                Sources.snapshot(view.cluster(invocation), view.settings(), invocation::tell)
                        .orElseThrow(
                                () -> new OperatorException("nothing was compared, since a part could not be read")),
                false);
    }

    /** Opens it once, since it may be a pipe. */
    private static DiffSide read(String file, Invocation invocation) {
        String name = file.equals("-") ? "standard input" : file;
        try (InputStream in = file.equals("-") ? invocation.in() : Files.newInputStream(Path.of(file))) {
            BufferedReader text = TextFile.open(in);
            if (SnapshotFile.startsLikeOne(text)) {
                return new DiffSide(name, SnapshotFile.read(text, name), false);
            }
            return new DiffSide(
                    name, new SavedSnapshot(false, Optional.of(CounterDump.read(text, name)), Optional.empty()), true);
        } catch (IOException e) {
            throw SnapshotFile.unreadable(name, e);
        }
    }
}
