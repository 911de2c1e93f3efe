package io.rdmawatch.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SourceSettings;
import io.rdmawatch.cli.options.Hostlists;
import io.rdmawatch.cli.options.TopologyOptions;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.topology.Drawing;
import io.rdmawatch.output.topology.PlanCsv;
import io.rdmawatch.output.topology.SlurmTopology;
import io.rdmawatch.output.topology.TopologyJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "topology",
        footer = {
            "rdmawatch topology --format slurm --output topology.conf",
            "rdmawatch topology --format dot | dot -Tsvg > fabric.svg"
        },
        description = "Write the fabric's cabling as a plan, for Slurm, or as a drawing.")
final class TopologyCommand extends Subcommand {
    enum Format {
        CSV,
        SLURM,
        DOT,
        JSON
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "csv",
            description = "csv for a plan that 'verify' reads, slurm for topology.conf, dot for Graphviz, or json.")
    Format format;

    @Option(
            names = "--hosts",
            paramLabel = "HOSTLIST",
            description = "For slurm: only these hosts, such as those of slurm.conf.")
    @Nullable
    String hosts;

    @Option(names = "--output", paramLabel = "FILE", description = "The file to replace. Default: standard output.")
    @Nullable
    Path output;

    @Mixin
    final TopologyOptions source = new TopologyOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (hosts != null && format != Format.SLURM) {
            throw new MisuseException("--hosts goes only with --format slurm; leave it out");
        }
        Optional<Set<String>> wanted =
                Optional.ofNullable(hosts).map(text -> Set.copyOf(Hostlists.parse("--hosts", text)));
        Observation now = source.read(
                invocation,
                _ -> new SourceSettings(
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(source.fabric.settings(Map.of())),
                        Optional.empty()));
        FabricSnapshot sweep = now.part(FabricSnapshot.class).orElseThrow();
        var wiring = new Wiring(sweep.topology());
        Results.write(output, invocation, stream -> {
            var out = new PrintStream(new BufferedOutputStream(stream), false, UTF_8);
            switch (format) {
                case CSV -> PlanCsv.print(wiring, out);
                case SLURM ->
                    SlurmTopology.print(
                            wiring,
                            host -> wanted.map(some -> some.contains(host)).orElse(true),
                            out);
                case DOT -> Drawing.print(wiring, out);
                case JSON ->
                    Json.writeIndented(out, Json.of(TopologyJson.of(wiring, sweep.takenAt(), now.simulated())));
            }
            if (out.checkError() && !stream.equals(invocation.out())) {
                throw new IOException("it did not take the whole result");
            }
        });
        tellWhatIsLeftOut(sweep, wiring, wanted, invocation);
        return 0;
    }

    private void tellWhatIsLeftOut(
            FabricSnapshot sweep, Wiring wiring, Optional<Set<String>> wanted, Invocation invocation) {
        if (sweep.discovery().errors() > 0) {
            invocation.tell("discovery was incomplete, so cables may be left out: "
                    + sweep.discovery().problem());
        }
        long unnamed = wiring.links().stream()
                .map(Cable::a)
                .filter(end -> end.isHostAdapter() && !Wiring.isNamed(end))
                .count();
        if (unnamed > 0 && format == Format.SLURM) {
            invocation.tell("left out: " + Wording.count(unnamed, "adapter")
                    + " without a host's name; 'rdmawatch verify' lists them");
        }
        var absent = new HashSet<>(wanted.orElse(Set.of()));
        wiring.hosts().forEach(host -> absent.remove(host.name()));
        if (!absent.isEmpty()) {
            invocation.tell("left out, since they are not on the fabric: " + Hostlist.format(absent));
        }
    }
}
