package io.rdmawatch.cli.command;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.doctor.Doctor;
import io.rdmawatch.app.doctor.FabricDoctor;
import io.rdmawatch.app.doctor.HostDoctor;
import io.rdmawatch.app.doctor.WebDoctor;
import io.rdmawatch.cli.options.ServeOptions;
import io.rdmawatch.cli.options.SourceOptions;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.DoctorReport;
import io.rdmawatch.output.terminal.DoctorText;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Has every flag of {@code serve}, so that it examines the very settings that the agent would run with. */
@Command(
        name = "doctor",
        footer = {"rdmawatch doctor", "rdmawatch doctor --config.file /etc/rdmawatch/config.yml"},
        description = "Say what this machine lets the agent do, and the fix where it does not.")
final class DoctorCommand extends Subcommand {
    @Mixin
    final ServeOptions options = new ServeOptions();

    @Mixin
    final FormatOptions format = new FormatOptions();

    /** The report names what the sources would log. */
    @Override
    public Map<String, String> defaults() {
        return Map.of("--log.level", "error");
    }

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        SourceOptions sources = options.sources;
        Cluster cluster = sources.cluster(invocation);
        var doctor = new Doctor(cluster, invocation.environment());
        doctor.examine("sysfs", () -> doctor.host(sources.host.settings(), Objects.equals(options.health.minPorts, 0)));
        doctor.examine("rules", () -> {
            options.pollInterval();
            HealthRules rules = options.health.rules(cluster, sources.host.settings());
            doctor.examine(HostDoctor.ROLES, () -> doctor.roles(rules, options.health.state.settings()));
            return Doctor.rules(rules);
        });
        doctor.examine("state", () -> doctor.state(options.health.state.settings()));
        doctor.examine("web", () -> WebDoctor.config(options.web.settings()));
        doctor.examine("listen", () -> WebDoctor.listeners(options.web.settings()));
        doctor.examine(
                FabricDoctor.FABRIC,
                () -> doctor.fabric(
                        sources.fabricSettings(),
                        sources.hardware.interval(cluster).isPresent(),
                        sources.cables.settings(sources.hardware)));
        doctor.examine("plan", () -> Doctor.plan(options.cabling()));
        doctor.examine("jobs", () -> doctor.jobs(options.jobSettings(invocation)));
        doctor.examine("owners", () -> doctor.owners(sources.owners.settings(invocation, sources.host.settings())));
        doctor.examine("cloudwatch", () -> Doctor.cloudWatch(options.cloudWatch(invocation)));
        DoctorReport report = doctor.report();
        format.print(invocation, () -> DoctorText.lines(report, invocation.screen()), () -> report);
        return report.isOk() ? 0 : FAILED;
    }
}
