package io.rdmawatch.cli;

import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.kubernetes.PodSource;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to reach the Kubernetes API server. */
final class KubernetesOptions {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";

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
}
