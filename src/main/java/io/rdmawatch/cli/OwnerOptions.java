package io.rdmawatch.cli;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.owner.Allocations;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.NodePods;
import io.rdmawatch.output.prometheus.OwnerMetrics;
import io.rdmawatch.platform.aws.AwsSetupException;
import io.rdmawatch.platform.aws.MetadataService;
import io.rdmawatch.sim.host.SimulatedOwners;
import io.rdmawatch.source.aws.Ec2Source;
import io.rdmawatch.source.kubernetes.KubeletSource;
import io.rdmawatch.source.kubernetes.PodSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The sources that say who a device belongs to. A command mixes this in, and asks {@code Owners.in(observation)}. */
@Command
final class OwnerOptions {
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    @Mixin
    final AwsOptions aws = new AwsOptions();

    @Mixin
    final KubernetesOptions kubernetes = new KubernetesOptions();

    private final List<SharedReading<?>> readings = new ArrayList<>();

/** Adds the sources that flags ask for. The simulated host has owners of its own, and asks nobody. */
    void addTo(Wiring wiring, HostOptions host) {
        wiring.metrics().add(OwnerMetrics::write);
        if (wiring.simulated()) {
            simulate(wiring.agent(), Ec2Instance.class, SimulatedOwners.instance());
            simulate(wiring.agent(), Allocations.class, SimulatedOwners.allocations());
            simulate(wiring.agent(), NodePods.class, SimulatedOwners.pods());
            return;
        }
        var specs = new ArrayList<SourceSpec<?>>();
        if (aws.imds) {
            specs.add(instance(wiring.invocation()));
        }
        if (kubernetes.api) {
            PodSource pods = kubernetes.pods(wiring.invocation());
            specs.add(SourceSpec.of("kubernetes_api", NodePods.class, pods).failingWhen(_ -> pods.problem()));
        }
        kubernetes
                .kubelet(host.sysfs)
                .ifPresent(settings ->
                        specs.add(SourceSpec.of("kubelet", Allocations.class, new KubeletSource(settings))));
        
        specs.forEach(spec -> readings.add(wiring.agent().add(spec.readEvery(INTERVAL))));
        }

/** Reads those sources now, the kubelet first, and waits for them. */
void refresh() throws InterruptedException {
for (SharedReading<?> reading : readings.reversed()) {
try { reading.read(Duration.ZERO); } catch (OperatorException _) {
// The agent has logged and counted it, and the part is absent.
} } }

    private SourceSpec<Ec2Instance> instance(Invocation invocation) {
        Optional<MetadataService> service;
        try {
            service = aws.settings(invocation).metadataService();
        } catch (AwsSetupException e) {
            throw new MisuseException(String.valueOf(e.getMessage()));
        }
        if (service.isEmpty()) {
            return SourceSpec.of("imds", Ec2Instance.class, () -> {
                throw new OperatorException(
                        "AWS_EC2_METADATA_DISABLED forbids asking for ENI ids; unset it, or leave out --aws.imds");
            });
        }
        var source = new Ec2Source(service.get(), () -> Instant.EPOCH.plusNanos(System.nanoTime()));
        return SourceSpec.of("imds", Ec2Instance.class, source).failingWhen(_ -> source.problem());
    }

    private static <T> void simulate(Agent agent, Class<T> type, T part) {
        agent.publish(type, () -> Optional.of(part));
    }
}
