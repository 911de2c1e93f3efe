package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Allocations;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.Holder;
import io.rdmawatch.model.owner.Owners;

/** Who this host's devices belong to, as series to join on. */
public final class OwnerMetrics {
    private static final Family INSTANCE =
            Family.gauge("rdmawatch_ec2_instance_info", "The EC2 instance that this host is; always 1.");
    private static final Family POD_INFO =
            Family.gauge("rdmawatch_device_pod_info", "A container that holds the device; always 1.");
    private static final Family PODS = Family.gauge(
            "rdmawatch_device_pods", "Pods that hold the device. Above 1, its traffic cannot be put down to any one.");

    private OwnerMetrics() {}

    public static void write(Observation observation, MetricWriter out) {
        observation.part(Ec2Instance.class).ifPresent(instance -> {
            out.begin(INSTANCE);
            out.count(
                    Labels.of(
                            "instance_id",
                            instance.id(),
                            "instance_type",
                            instance.type(),
                            "region",
                            instance.region()),
                    1);
        });
        if (observation.part(Allocations.class).isPresent()) {
            observation.part(HostSnapshot.class).ifPresent(host -> writePods(host, Owners.in(observation), out));
        }
    }

    private static void writePods(HostSnapshot host, Owners owners, MetricWriter out) {
        out.begin(POD_INFO);
        for (HostDevice device : host.devices()) {
            for (Holder holder : owners.holdersOf(device)) {
                out.count(
                        Labels.of(
                                "device", device.name(),
                                "namespace", holder.pod().namespace(),
                                "pod", holder.pod().name(),
                                "container", holder.container()),
                        1);
            }
        }
        out.begin(PODS);
        host.devices()
                .forEach(device -> out.count(
                        Labels.of("device", device.name()),
                        owners.podsOf(device).size()));
    }
}
