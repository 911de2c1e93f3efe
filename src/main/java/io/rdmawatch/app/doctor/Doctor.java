package io.rdmawatch.app.doctor;

import io.rdmawatch.app.CablingSettings;
import io.rdmawatch.app.CloudWatchSettings;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.FabricSettings;
import io.rdmawatch.app.JobSettings;
import io.rdmawatch.app.OwnerSettings;
import io.rdmawatch.app.RegisterSettings;
import io.rdmawatch.app.SourceSettings;
import io.rdmawatch.app.Sources;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Diagnosis;
import io.rdmawatch.model.DoctorReport;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.source.fabric.registers.RegisterTrial;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.InterfaceSource;
import io.rdmawatch.source.mad.umad.UmadTransport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Examines one setting after another, on the cluster that the agent would read. */
public final class Doctor {
    public interface Examination {
        List<Diagnosis> run() throws IOException, InterruptedException;
    }

    private final Cluster cluster;
    private final Map<String, String> environment;
    private final String user = user();
    private final List<Diagnosis> found = new ArrayList<>();
    private Optional<HostSnapshot> host = Optional.empty();

    public Doctor(Cluster cluster, Map<String, String> environment) {
        this.cluster = cluster;
        this.environment = environment;
    }

    /** What would stop the agent at its start is one more problem here, and the rest is still examined. */
    public void examine(String subject, Examination examination) throws IOException, InterruptedException {
        try {
            found.addAll(examination.run());
        } catch (OperatorException e) {
            found.add(failure(subject, e));
        }
    }

    public DoctorReport report() {
        return new DoctorReport(user, cluster.simulated(), found);
    }

    public List<Diagnosis> host(HostSettings settings, boolean mayHaveNone) {
        try (InterfaceSource source = cluster.host(settings)) {
            HostSnapshot read = source.read();
            host = Optional.of(read);
            var all = new ArrayList<>(HostDoctor.examine(read, mayHaveNone));
            all.addAll(InterfaceDoctor.statistics(read, settings.netdevs()));
            all.addAll(InterfaceDoctor.modules(read));
            all.addAll(InterfaceDoctor.lldp(read, settings.lldpctl().isPresent(), source.lldpFailure()));
            return all;
        }
    }

    public static List<Diagnosis> rules(HealthRules rules) {
        return List.of(Diagnosis.ok(
                "rules", rules.hasOwnRules() ? "your health rules are valid" : "the default health rules apply"));
    }

    /** As {@code status} gives them: by the saved state, which is only read. */
    public List<Diagnosis> roles(HealthRules rules, StateDirectory.Settings settings)
            throws IOException, InterruptedException {
        if (host.isEmpty()) {
            return List.of();
        }
        HostSnapshot read = host.get();
        try (StateDirectory state = StateDirectory.open(settings, cluster.simulated(), environment)) {
            return HostDoctor.roles(
                    read,
                    rules,
                    state.check(rules, () -> Observation.of(read)).preview().verdict());
        }
    }

    public List<Diagnosis> state(StateDirectory.Settings settings) throws IOException {
        if (cluster.simulated() && settings.directory() == null) {
            return List.of(Diagnosis.off("state", "simulated state goes to a temporary folder"));
        }
        return List.of(StateDoctor.examine(
                StateDirectory.open(settings, false, environment).folder(), user));
    }

    public List<Diagnosis> fabric(Optional<FabricSettings> asked, boolean withHardware, RegisterSettings registers)
            throws InterruptedException {
        boolean wanted = !cluster.simulated()
                && asked.filter(settings -> !settings.backend().commands().orElse(false))
                        .isPresent();
        found.add(FabricDoctor.library(UmadTransport.isLibraryInstalled(), wanted));
        if (asked.isEmpty()) {
            return List.of(
                    FabricDoctor.rights(Path.of("/dev/infiniband"), user),
                    Diagnosis.off(FabricDoctor.FABRIC, "not swept without --fabric"));
        }
        try (Sources sources = quiet(Optional.empty(), asked, registers)) {
            FabricSnapshot sweep = sources.agent()
                    .readingOf(FabricSnapshot.class)
                    .orElseThrow()
                    .read(Duration.ZERO);
            found.addAll(FabricDoctor.examine(
                    sweep, cluster.usesCommands(asked.get()) ? "with ibnetdiscover" : "with our own MADs"));
            if (registers.readsAny()) {
                found.addAll(RegisterTrial.run(sources.registers(), sweep));
            }
            if (registers.switchSensors()) {
                return List.of(Diagnosis.off(
                        FabricDoctor.HARDWARE, "not run, since --collector.switch.sensors takes its place"));
            }
            return List.of(
                    withHardware
                            ? FabricDoctor.hardware(cluster.switchProbe(asked.get(), sources.agent()), sweep)
                            : Diagnosis.off(FabricDoctor.HARDWARE, "not run without --collector.ibswinfo"));
        }
    }

    public static List<Diagnosis> plan(CablingSettings settings) {
        return settings
                .verifier()
                .plan()
                .map(plan -> Diagnosis.ok(
                        "plan",
                        "read " + Wording.count(plan.rows().size(), "row")
                                + "; 'rdmawatch verify' compares them with the fabric"))
                .stream()
                .toList();
    }

    public List<Diagnosis> jobs(Optional<JobSettings> asked) {
        if (asked.isEmpty()) {
            return List.of();
        }
        try (Source<RunningJobs> jobs = cluster.jobs(asked.get().scheduler(), List::of)) {
            return List.of(Diagnosis.ok(
                    "jobs",
                    "the scheduler lists " + Wording.count(jobs.read().all().size(), "job")));
        }
    }

    public List<Diagnosis> owners(OwnerSettings settings) throws InterruptedException {
        try (Sources sources = quiet(Optional.of(settings), Optional.empty(), RegisterSettings.NONE)) {
            return OwnerDoctor.examine(sources.observeOnce(), host);
        }
    }

    public static List<Diagnosis> cloudWatch(Optional<CloudWatchSettings> asked) {
        return List.of(asked.map(settings ->
                        Diagnosis.ok("cloudwatch", settings.sink().get().probe()))
                .orElse(Diagnosis.off("cloudwatch", "not asked without --cloudwatch.output")));
    }

    static Diagnosis failure(String subject, OperatorException failure) {
        return Diagnosis.failure(subject, String.valueOf(failure.getMessage()), failure.fix(), "correct that setting");
    }

    private Sources quiet(Optional<OwnerSettings> owners, Optional<FabricSettings> fabric, RegisterSettings registers) {
        return new Sources(
                cluster, new SourceSettings(Optional.empty(), owners, fabric, Optional.empty(), registers), _ -> {});
    }

    /** The owner's number where the user has no name, as in many containers. */
    private static String user() {
        try {
            return Files.getOwner(Path.of("/proc/self/")).getName();
        } catch (IOException _) {
            return System.getProperty("user.name", "unknown");
        }
    }
}
