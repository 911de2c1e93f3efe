package io.rdmawatch.cli;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.kubernetes.KubeletSettings;
import io.rdmawatch.source.kubernetes.PodSource;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to reach the kubelet and the API server. */
final class KubernetesOptions {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";
    private static final Duration KUBELET_TIMEOUT = Duration.ofSeconds(3);
    private static final Pattern POOL = Pattern.compile("\\s*([^=\\s]+)\\s*=[\\s,]*([^=,\\s][^=]*)");

    @Option(
            names = "--kubernetes.pod-resources",
            paramLabel = "SOCKET",
            description =
                    "Ask the kubelet which pod holds each device; usually /var/lib/kubelet/pod-resources/kubelet.sock.")
    @Nullable
    Path podResources;

    @Option(
            names = "--kubernetes.shared-resource",
            paramLabel = "NAME=DEVICES",
            description =
                    "The devices behind a resource of the shared RDMA plug-in, such as rdma/hca=mlx5_0,mlx5_1. Repeatable.")
    List<String> sharedResources = new ArrayList<>();

    @Option(
            names = "--kubernetes.api",
            description = "Watch this node's pods for their labels, owners, services and container ids.")
    boolean api;

    @Option(
            names = "--kubernetes.node-name",
            paramLabel = "NAME",
            description = "This node's name in Kubernetes: a pod's spec.nodeName.")
    @Nullable
    String nodeName;

    @Option(
            names = "--kubernetes.api-url",
            paramLabel = "URL",
            description = "The API server. By default, that of the cluster in which this runs.")
    @Nullable
    String url;

    @Option(
            names = "--kubernetes.ca-file",
            paramLabel = "FILE",
            defaultValue = ACCOUNT + "ca.crt",
            description = "The API server's certificate authority.")
    Path caFile;

    @Option(
            names = "--kubernetes.token-file",
            paramLabel = "FILE",
            defaultValue = ACCOUNT + "token",
            description = "The token to sign in with.")
    Path tokenFile;

    Optional<String> nodeName() {
        return Optional.ofNullable(nodeName).map(String::strip).filter(name -> !name.isEmpty());
    }

    Optional<KubeletSettings> kubelet(Path sysfs) {
        if (podResources == null || podResources.toString().isEmpty()) {
            return Optional.empty();
        }
        Path socket = Files.isDirectory(podResources) ? podResources.resolve("kubelet.sock") : podResources;
        return Optional.of(new KubeletSettings(socket, KUBELET_TIMEOUT, sharedPools(), sysfs));
    }

    PodSource pods(Invocation invocation) {
        String node = nodeName()
                .orElseThrow(() -> new MisuseException(
                        "--kubernetes.api needs --kubernetes.node-name; in a pod, take it from spec.nodeName"));
        if (!node.matches("[a-z0-9.-]{1,253}")) {
            throw new MisuseException(
                    "--kubernetes.node-name: '" + node
                            + "' is not a node's name, which has lower-case letters, digits, '-' and '.'; see kubectl get nodes");
        }
        String address = url != null ? url.strip() : inCluster(invocation.environment());
        URI server = Addresses.parse("--kubernetes.api-url", address, "https://10.100.0.1:443", "https", "http");
        return new PodSource(new ApiServer(server, caFile, tokenFile), node);
    }

    static String inCluster(Map<String, String> environment) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        if (host.isEmpty()) {
            throw new MisuseException(
                    "--kubernetes.api: this is not a pod, as KUBERNETES_SERVICE_HOST is not set; give --kubernetes.api-url");
        }
        return "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
    }

    private Map<String, List<String>> sharedPools() {
        var pools = new HashMap<String, List<String>>();
        for (String text : sharedResources) {
            Matcher pool = POOL.matcher(text);
            if (!pool.matches()) {
                throw new MisuseException(
                        "--kubernetes.shared-resource: write '" + text + "' like rdma/hca=mlx5_0,mlx5_1");
            }
            pools.computeIfAbsent(requireNonNull(pool.group(1)), _ -> new ArrayList<>())
                    .addAll(List.of(requireNonNull(pool.group(2)).split("[,\\s]+")));
        }
        return pools;
    }
}
