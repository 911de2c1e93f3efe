package io.rdmawatch.model.owner;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostSnapshot;
import java.util.List;

/** Says whose a device is, from whatever parts an observation has. What no source told is empty. */
public record Owners(Ec2Instance instance, Allocations allocations, NodePods pods) {
    public static final Owners NONE = new Owners(Ec2Instance.UNKNOWN, Allocations.NONE, NodePods.NONE);

    public static Owners in(Observation observation) {
        return new Owners(
                observation.part(Ec2Instance.class).orElse(Ec2Instance.UNKNOWN),
                observation.part(Allocations.class).orElse(Allocations.NONE),
                observation.part(NodePods.class).orElse(NodePods.NONE));
    }

    /** Such as {@code eni-0a1b2c3d4e5f60718}, or empty text. */
    public String eniOf(HostDevice device) {
        return instance.eniOf(device);
    }

    public List<Holder> holdersOf(HostDevice device) {
        return allocations.holdersOf(device).stream()
                .filter(holder -> !pods.finished().contains(holder.pod()))
                .toList();
    }

    /** More than one if the device is shared. Its counters are then nobody's in particular. */
    public List<PodName> podsOf(HostDevice device) {
        return holdersOf(device).stream().map(Holder::pod).distinct().toList();
    }

    public Pod pod(PodName name) {
        return pods.byName().getOrDefault(name, Pod.named(name));
    }

    /** The same verdict, in which each finding about a device ends with the pods that hold it. */
    public Verdict naming(Verdict verdict, HostSnapshot host) {
        return verdict.withFindings(verdict.allFindings().stream()
                .map(finding -> naming(finding, host))
                .toList());
    }

    private Finding naming(Finding finding, HostSnapshot host) {
        // A device that is gone can still be known by its name.
        HostDevice device = host.device(finding.device())
                .orElse(HostDevice.unread(finding.device(), DeviceIdentity.UNKNOWN, host.attempt(), 0));
        List<PodName> hit = podsOf(device);
        return hit.isEmpty() ? finding : finding.withText(finding.text() + " (" + inWords(hit) + ")");
    }

    private static String inWords(List<PodName> hit) {
        return (hit.size() == 1 ? "pod " : "pods ")
                + Wording.list(hit.stream().map(PodName::label).toList());
    }
}
