package io.rdmawatch.cli.options;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.source.kubernetes.ApiServer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whether this node's pods are watched. */
@Command
public final class KubernetesOptions {

    @Option(
            names = "--kubernetes.api",
            description = "Watch this node's pods for their labels, owners, services and container ids.")
    public boolean api;

    @Option(
            names = "--kubernetes.node-name",
            paramLabel = "NAME",
            description = "This node's name in Kubernetes: a pod's spec.nodeName.")
    public @Nullable String nodeName;

    @Mixin
    public final ApiServerOptions server = new ApiServerOptions();

    public String nodeName() {
        return nodeName == null ? "" : nodeName.strip();
    }

    public Optional<ApiServer> settings(Invocation invocation) {
        if (!api) {
            return Optional.empty();
        }
        String node = nodeName();
        if (node.isEmpty()) {
            throw new MisuseException(
                    "--kubernetes.api needs --kubernetes.node-name", "in a pod, take it from spec.nodeName");
        }
        if (!node.matches("[a-z0-9.-]{1,253}")) {
            throw new MisuseException(
                    "--kubernetes.node-name: '" + node
                            + "' is not a node's name, which has lower-case letters, digits, '-' and '.'",
                    "see kubectl get nodes");
        }
        return Optional.of(server.server("--kubernetes.api", invocation));
    }
}
