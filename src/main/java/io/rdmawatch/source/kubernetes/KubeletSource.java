package io.rdmawatch.source.kubernetes;

import com.google.protobuf.InvalidProtocolBufferException;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.owner.Allocations;
import io.rdmawatch.model.owner.Allocations.Allocation;
import io.rdmawatch.model.owner.Holder;
import io.rdmawatch.model.owner.PodName;
import io.rdmawatch.platform.files.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The kubelet's PodResources service, v1. It has no watch. These are the fields read, with their numbers:
 *
 * <pre>
 * 1 pod_resources: 1 name, 2 namespace, 3 containers
 *   containers: 1 name, 2 devices, 5 dynamic_resources
 *     devices: 1 resource_name, 2 device_ids
 *     dynamic_resources: 4 claim_resources: 4 device_name
 * </pre>
 */
public final class KubeletSource implements Source<Allocations> {
    private static final Logger LOG = LoggerFactory.getLogger(KubeletSource.class);
    private static final Pattern SLOT = Pattern.compile("\\d+");
    private static final Pattern SUBFUNCTION = Pattern.compile("\\w+\\.sf\\.\\d+");

    private final KubeletSettings settings;
    private final GrpcSocket socket;
    private final Set<String> unknownPools = new HashSet<>();

    public KubeletSource(KubeletSettings settings) {
        this.settings = settings;
        this.socket = new GrpcSocket(settings.socket(), settings.timeout());
    }

    @Override
    public Allocations read() {
        try {
            return allocationsIn(socket.call("/v1.PodResourcesLister/List"));
        } catch (IOException e) {
            String cause = FileProblem.of(e);
            String fix = cause.contains("permission denied")
                    ? "root owns that socket, so run as root"
                    : "check that the kubelet runs and that the socket's folder is mounted";
            throw new OperatorException("cannot list pods at " + settings.socket() + ": " + cause, fix, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("stopped while waiting for the kubelet", e);
        }
    }

    Allocations allocationsIn(byte[] response) throws IOException {
        try {
            return allocationsIn(new ProtoMessage(response));
        } catch (InvalidProtocolBufferException e) {
            throw new OperatorException(
                    "the response at " + settings.socket() + " is not a list of pods",
                    "check that this is the pod-resources socket",
                    e);
        }
    }

    private Allocations allocationsIn(ProtoMessage response) throws IOException {
        var all = new ArrayList<Allocation>();
        for (ProtoMessage pod : response.messages(1)) {
            var name = new PodName(pod.string(2), pod.string(1));
            for (ProtoMessage container : pod.messages(3)) {
                var holder = new Holder(name, container.string(1));
                deviceIdsOf(container).forEach(id -> all.add(new Allocation(holder, id)));
            }
        }
        return new Allocations(all);
    }

    private Set<String> deviceIdsOf(ProtoMessage container) throws IOException {
        var ids = new LinkedHashSet<String>();
        for (ProtoMessage devices : container.messages(2)) {
            devices.strings(2).forEach(id -> ids.addAll(resolve(devices.string(1), id)));
        }
        for (ProtoMessage claim : container.messages(5)) {
            claim.messages(4).forEach(resource -> ids.add(resource.string(4)));
        }
        return ids;
    }

    /** The shared plug-in gives out numbered slots, each of which stands for every device of a pool. */
    private List<String> resolve(String resource, String id) {
        List<String> pool = settings.sharedPools().get(resource);
        if (pool != null) {
            return pool;
        }
        if (resource.startsWith("rdma/") && SLOT.matcher(id).matches() && unknownPools.add(resource)) {
            LOG.warn(
                    "pods hold {}, and the kubelet does not say which devices that is; give --kubernetes.shared-resource {}=DEVICE,DEVICE",
                    resource,
                    resource);
        }
        return SUBFUNCTION.matcher(id).matches() ? devicesOfSubfunction(id) : List.of(id);
    }

    private List<String> devicesOfSubfunction(String id) {
        try (Stream<Path> devices = Files.list(settings.sysfs().resolve("bus/auxiliary/devices", id, "infiniband"))) {
            return devices.map(device -> String.valueOf(device.getFileName())).toList();
        } catch (IOException e) {
            LOG.debug("subfunction {} has no RDMA device here: {}", id, FileProblem.of(e));
            return List.of();
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
