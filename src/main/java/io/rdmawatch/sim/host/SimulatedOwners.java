package io.rdmawatch.sim.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.owner.Allocations;
import io.rdmawatch.model.owner.Allocations.Allocation;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.Holder;
import io.rdmawatch.model.owner.NodePods;
import io.rdmawatch.model.owner.Pod;
import io.rdmawatch.model.owner.PodName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The instance and the pods of the {@link SimulatedHost}: a training job, a model server, and two pods on one RoCE port. */
public final class SimulatedOwners {
    private static final PodName TRAINER = new PodName("training", "llm-pretrain-worker-0");
    private static final PodName SERVER = new PodName("serving", "chat-7c9d8f6b54-x2x7q");
    private static final PodName CACHE = new PodName("storage", "cache-0");
    private static final PodName LOADER = new PodName("storage", "loader-0");

    private SimulatedOwners() {}

    public static Ec2Instance instance() {
        return new Ec2Instance(
                "i-05151a7ed00000001",
                "p4d.24xlarge",
                "us-east-1",
                "simulated-gpu-nodes",
                Map.of(
                        "0a:5e:fa:00:00:03", "eni-05151a7ed3b41c9a0",
                        "0a:5e:fa:00:00:04", "eni-05151a7ed47e02d61",
                        "0a:5e:fa:00:00:05", "eni-05151a7ed5c8f73b2",
                        "0a:5e:fa:00:00:06", "eni-05151a7ed61a95e43"));
    }

    /** The last EFA is free. */
    public static Allocations allocations() {
        var trainer = new Holder(TRAINER, "pytorch");
        return new Allocations(List.of(
                new Allocation(trainer, "rdmap19s0"),
                new Allocation(trainer, "rdmap20s0"),
                new Allocation(new Holder(SERVER, "server"), "rdmap21s0"),
                new Allocation(new Holder(CACHE, "cache"), "mlx5_2"),
                new Allocation(new Holder(LOADER, "loader"), "mlx5_2")));
    }

    public static NodePods pods() {
        return new NodePods(
                Map.of(
                        TRAINER, pod(TRAINER, TRAINER.name(), new Pod.Owner("PyTorchJob", "llm-pretrain")),
                        SERVER,
                                pod(SERVER, "chat", new Pod.Owner("Deployment", "chat"))
                                        .withServices(List.of("chat")),
                        CACHE, pod(CACHE, CACHE.name(), new Pod.Owner("StatefulSet", "cache")),
                        LOADER, pod(LOADER, LOADER.name(), new Pod.Owner("StatefulSet", "loader"))),
                Set.of());
    }

    private static Pod pod(PodName name, String workload, Pod.Owner owner) {
        String uid = UUID.nameUUIDFromBytes(name.label().getBytes(UTF_8)).toString();
        return new Pod(name, uid, workload, List.of(owner), Map.of("app", owner.name()), List.of(), Map.of());
    }
}
