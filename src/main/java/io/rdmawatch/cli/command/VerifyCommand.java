package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.RegisterSettings;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.app.SourceSettings;
import io.rdmawatch.cli.options.CollectorOptions;
import io.rdmawatch.cli.options.HardwareOptions;
import io.rdmawatch.cli.options.PlanOptions;
import io.rdmawatch.cli.options.TopologyOptions;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cabling.CablingJson;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.CablingCsv;
import io.rdmawatch.output.terminal.CablingText;
import io.rdmawatch.report.verify.Verifier;
import io.rdmawatch.source.remote.AgentClient;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        footer = {
            "rdmawatch verify --expect-rate 4xNDR",
            "rdmawatch verify --plan cables.xlsx --topology.file fabric.txt --format csv"
        },
        description = {
            "Check the fabric's cabling against a plan, or against its own majority. It never drains.",
            "Exits 0 healthy, 1 degraded, 2 unhealthy, 3 unknown or misused."
        })
final class VerifyCommand extends JudgingCommand {
    enum Format {
        TEXT,
        JSON,
        CSV
    }

    @Mixin
    final PlanOptions plan = new PlanOptions();

    @Option(names = "--all", description = "List every finding and every cable.")
    boolean all;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "text",
            description = "text, json, or csv for the installer.")
    Format format;

    @Mixin
    final TopologyOptions source = new TopologyOptions();

    @Mixin
    final HardwareOptions hardware = new HardwareOptions();

    @Option(
            names = "--collector.cables",
            description = "Read NVIDIA's access registers too, which give the firmware of adapters and switches.")
    boolean readsCables;

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Verifier verifier = plan.settings(false).verifier();
        Optional<AgentClient> agent = source.agent();
        if (agent.isPresent() && !plan.isGiven()) {
            AgentClient.Cabling told = agent.get().cabling();
            if (told.simulated()) {
                invocation.tell(SimulatedCluster.NOTICE);
            }
            return print(told.report(), told.simulated(), invocation);
        }
        Observation now = source.read(
                invocation,
                cluster -> new SourceSettings(
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(source.fabric.settings(CollectorOptions.FOR_LINK_RULES)),
                        hardware.interval(cluster),
                        new RegisterSettings(
                                Optional.of(Duration.ofMinutes(1)).filter(_ -> readsCables), false, hardware.sensors)));
        CablingReport report = verifier.verify(
                now, new Wiring(now.part(FabricSnapshot.class).orElseThrow().topology()));
        return print(report, now.simulated(), invocation);
    }

    private int print(CablingReport report, boolean simulated, Invocation invocation) throws IOException {
        PrintStream out = invocation.out();
        Results.write(null, invocation, _ -> {
            switch (format) {
                case TEXT -> new CablingText(out, invocation.screen(), all).print(report);
                case CSV -> CablingCsv.print(report, out);
                case JSON -> Json.writeIndented(out, Json.of(CablingJson.of(report, report.faults(), simulated)));
            }
        });
        if (format == Format.CSV) {
            report.notChecked().forEach(sentence -> invocation.tell("not checked: " + sentence));
        }
        return report.health().exitCode;
    }
}
