package io.rdmawatch.cli.command;

import io.rdmawatch.agent.NodeCheck;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.options.HealthOptions;
import io.rdmawatch.cli.options.HostOptions;
import io.rdmawatch.cli.options.KubeletOptions;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.node.Acknowledgement;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.NodePods;
import io.rdmawatch.model.owner.Owners;
import io.rdmawatch.output.json.GpudJson;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.VerdictText;
import io.rdmawatch.source.kubernetes.KubeletSettings;
import io.rdmawatch.source.kubernetes.KubeletSource;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        footer = {
            "rdmawatch check --health.min-ports 8 --health.min-rate 400",
            "rdmawatch check --repaired && scontrol update NodeName=node7 State=RESUME"
        },
        description = {
            "Say whether this node is fit to run a job.",
            "Compares with its last run, or gives the verdict of an agent on the same state.",
            "Exits 0 healthy, 1 degraded, 2 unhealthy, 3 unknown or misused; with npd or slurm, 1 means unhealthy."
        })
final class CheckCommand extends Subcommand {
    enum Format {
        TEXT,
        JSON,
        NAGIOS,
        NPD,
        SLURM;

        /** Neither scheduler has a level for degraded. Slurm has none for unknown either, and drains on all but 0. */
        int exitCode(Health health) {
            if (this != NPD && this != SLURM) {
                return health.exitCode;
            }
            return switch (health) {
                case HEALTHY, DEGRADED -> 0;
                case UNHEALTHY -> 1;
                case UNKNOWN -> this == NPD ? 2 : 0;
            };
        }
    }

    @Mixin
    final HostOptions host = new HostOptions();

    @Mixin
    final HealthOptions health = new HealthOptions();

    @Mixin
    final KubeletOptions kubelet = new KubeletOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "text",
            description = "text, json, nagios, npd or slurm.")
    Format format = Format.TEXT;

    @Option(
            names = "--repaired",
            description =
                    "After a repair: end the hold, and go on expecting every port. Fails while one is still down.")
    boolean repaired;

    @Option(
            names = "--clear",
            description = "After removing a port on purpose: forget all findings and which ports were seen up.")
    boolean clear;

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (clear && repaired) {
            throw new MisuseException(
                    "--repaired goes on expecting every port, and --clear forgets those that are down; give one of them");
        }
        Cluster cluster = host.cluster(simulation, invocation);
        HealthRules rules = health.rules(cluster, host.settings());
        Optional<KubeletSettings> pods = kubelet.settings(host.sysfs).filter(_ -> !cluster.simulated());
        try (Source<HostSnapshot> source = cluster.host(host.settings());
                StateDirectory state =
                        StateDirectory.open(health.state.settings(), cluster.simulated(), invocation.environment())) {
            if (cluster.simulated()) {
                invocation.tell(SimulatedCluster.NOTICE);
            }
            state.takeFaultFreeBaseline(cluster, host.settings(), rules);
            NodeCheck check = state.check(rules, () -> Observation.of(source.read()));
            NodeCheck.Result result = clear || repaired
                    ? check.acknowledge(clear ? Acknowledgement.CLEARED : Acknowledgement.REPAIRED)
                    : check.check();
            // Its exit code resumes the node, often while the repair's silence is still in force.
            Verdict verdict = repaired ? result.verdict().despiteSilences() : result.verdict();
            return report(
                    result, pods.isPresent() ? withPods(verdict, pods.get(), source, invocation) : verdict, invocation);
        }
    }

    /** Prints the verdict as {@code shown}, and gives the exit code. */
    int report(NodeCheck.Result result, Verdict shown, Invocation invocation) {
        result.remarks().forEach(invocation::tell);
        shown.notes().forEach(invocation::tell);
        if (format == Format.TEXT) {
            result.source().ifPresent(invocation::tell);
        }
        print(shown, invocation);
        return format.exitCode(shown.health());
    }

    /** The kubelet is asked only if a device has a finding, and its failure changes no verdict. */
    private static Verdict withPods(
            Verdict verdict, KubeletSettings settings, Source<HostSnapshot> host, Invocation invocation) {
        if (verdict.findings().stream().allMatch(finding -> finding.device().isEmpty())) {
            return verdict;
        }
        try (var source = new KubeletSource(settings)) {
            return new Owners(Ec2Instance.UNKNOWN, source.read(), NodePods.NONE).naming(verdict, host.read());
        } catch (OperatorException e) {
            invocation.tell(String.valueOf(e.getMessage()));
            return verdict;
        }
    }

    /** A mistyped rule watches nothing, so it must not pass for a healthy node in any format. */
    @Override
    public int misused(Invocation invocation, String message) {
        if (format == Format.TEXT || format == Format.JSON) {
            invocation.tell(message);
        } else {
            failed(invocation, message);
        }
        return Health.UNKNOWN.exitCode;
    }

    /** A plug-in's caller reads only standard output. */
    @Override
    public int failed(Invocation invocation, String message) {
        invocation.tell(message);
        if (format != Format.TEXT) {
            print(Verdict.failed(Instant.now(), message), invocation);
        }
        return format.exitCode(Health.UNKNOWN);
    }

    private void print(Verdict verdict, Invocation invocation) {
        PrintStream out = invocation.out();
        switch (format) {
            case TEXT -> VerdictText.print(verdict, out, invocation.screen());
            case JSON ->
                out.writeBytes(Json.indented(json -> GpudJson.writeComponent(verdict, simulation.enabled, json)));
            case NAGIOS -> VerdictText.printNagios(verdict, out);
            case NPD, SLURM -> out.println(VerdictText.line(verdict));
        }
    }
}
