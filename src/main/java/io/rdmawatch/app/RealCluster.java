package io.rdmawatch.app;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.owner.Allocations;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.NodePods;
import io.rdmawatch.platform.aws.AwsSettings;
import io.rdmawatch.platform.aws.AwsSetupException;
import io.rdmawatch.platform.aws.MetadataService;
import io.rdmawatch.platform.libc.NetSockets;
import io.rdmawatch.source.aws.Ec2Source;
import io.rdmawatch.source.fabric.IbdiagConfig;
import io.rdmawatch.source.fabric.commands.CommandFabric;
import io.rdmawatch.source.fabric.commands.CommandSettings;
import io.rdmawatch.source.fabric.commands.Ibswinfo;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import io.rdmawatch.source.host.InterfaceSource;
import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.kubernetes.KubeletSource;
import io.rdmawatch.source.kubernetes.PodJobs;
import io.rdmawatch.source.kubernetes.PodSource;
import io.rdmawatch.source.mad.umad.PortChoice;
import io.rdmawatch.source.mad.umad.UmadTransport;
import io.rdmawatch.source.netdev.KernelQueries;
import io.rdmawatch.source.netdev.Lldpctl;
import io.rdmawatch.source.netdev.Neighbors;
import io.rdmawatch.source.process.CommandRunner;
import io.rdmawatch.source.slurm.SlurmCommands;
import io.rdmawatch.source.slurm.SlurmJobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** This machine, its fabric, and the services that flags name. */
public record RealCluster(Map<String, String> environment) implements Cluster {
    private static final Duration OWNER_INTERVAL = Duration.ofSeconds(10);

    /** Sources that respond give the first scrape its labels; those that hang do not hold it up. */
    private static final Duration FIRST_OWNERS_WITHIN = Duration.ofSeconds(1);

    @Override
    public boolean simulated() {
        return false;
    }

    @Override
    public InterfaceSource host(HostSettings settings) {
        return new InterfaceSource(
                new HostSource(settings, InstantSource.system()),
                settings,
                new KernelQueries(NetSockets::new),
                settings.lldpctl()
                        .map(lldpctl -> new Neighbors(new Lldpctl(lldpctl.path(), lldpctl.timeout(), environment))));
    }

    @Override
    public Source<FabricSnapshot> fabric(FabricSettings settings) {
        FabricSettings.Backend backend = settings.backend();
        if (usesCommands(settings)) {
            var commands = new CommandSettings(
                    settings.scope(),
                    backend.ibnetdiscover(),
                    backend.perfquery(),
                    settings.nameMap(),
                    settings.discoveryInterval());
            return new CommandFabric(new CommandRunner(backend.sudo(), environment), commands, InstantSource.system());
        }
        IbdiagConfig config = ibdiagConfig(settings.ibdiagFile());
        PortChoice port = Objects.requireNonNullElse(settings.device(), config.port());
        return settings.openNative(() -> UmadTransport.open(port, config.managementKey()), config);
    }

    @Override
    public boolean usesCommands(FabricSettings settings) {
        Optional<Boolean> chosen = settings.backend().commands();
        return chosen.isPresent() ? chosen.get() : !UmadTransport.isLibraryInstalled();
    }

    @Override
    public HardwareProbe switchProbe(FabricSettings settings, Agent agent) {
        var runner = new CommandRunner(settings.backend().sudo(), environment);
        agent.closeAtEnd(runner);
        return new Ibswinfo(runner, settings.backend().ibswinfo(), InstantSource.system());
    }

    @Override
    public List<SharedReading<?>> addOwners(OwnerSettings settings, Agent agent) {
        var specs = new ArrayList<SourceSpec<?>>();
        if (settings.aws().imds()) {
            specs.add(instance(settings.aws()));
        }
        settings.api().ifPresent(api -> {
            var source = new PodSource(api, settings.nodeName());
            specs.add(SourceSpec.of("kubernetes_api", NodePods.class, source).failingWhen(_ -> source.problem()));
        });
        settings.kubelet()
                .ifPresent(
                        kubelet -> specs.add(SourceSpec.of("kubelet", Allocations.class, new KubeletSource(kubelet))));
        var readings = new ArrayList<SharedReading<?>>();
        specs.forEach(spec ->
                readings.addFirst(agent.add(spec.readEvery(OWNER_INTERVAL).awaitedFor(FIRST_OWNERS_WITHIN))));
        return readings;
    }

    @Override
    public Source<RunningJobs> jobs(SchedulerSettings scheduler, Supplier<List<String>> hosts) {
        return switch (scheduler) {
            case SchedulerSettings.Slurm(SlurmCommands.Settings commands) ->
                new SlurmJobs(new SlurmCommands(commands, environment));
            case SchedulerSettings.Kubernetes(ApiServer api) -> new PodJobs(api);
        };
    }

    private static SourceSpec<Ec2Instance> instance(AwsSettings aws) {
        Optional<MetadataService> service;
        try {
            service = aws.metadataService();
        } catch (AwsSetupException e) {
            throw new MisuseException(String.valueOf(e.getMessage()));
        }
        if (service.isEmpty()) {
            return SourceSpec.of("imds", Ec2Instance.class, () -> {
                throw new OperatorException(
                        "AWS_EC2_METADATA_DISABLED forbids asking for ENI ids", "unset it, or leave out --aws.imds");
            });
        }
        var source = new Ec2Source(service.get(), SteadyClock.SYSTEM);
        return SourceSpec.of("imds", Ec2Instance.class, source).failingWhen(_ -> source.problem());
    }

    private static IbdiagConfig ibdiagConfig(@Nullable Path named) {
        Path usual = IbdiagConfig.DEFAULT_FILE;
        if (named != null || Files.isReadable(usual)) {
            return IbdiagConfig.read(Objects.requireNonNullElse(named, usual));
        }
        if (Files.exists(usual)) {
            // The InfiniBand tools go on without it too.
            LoggerFactory.getLogger(RealCluster.class)
                    .warn("{} is not readable by this user, so its port and key are not used", usual);
        }
        return IbdiagConfig.DEFAULTS;
    }
}
