package io.rdmawatch.cli.options;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.source.kubernetes.ApiServer;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach the Kubernetes API server. */
public final class ApiServerOptions {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";

    @Option(
            names = "--kubernetes.api-url",
            paramLabel = "URL",
            description = "The API server. Default: that of the cluster in which this runs.")
    public @Nullable String url;

    @Option(
            names = "--kubernetes.ca-file",
            paramLabel = "FILE",
            defaultValue = ACCOUNT + "ca.crt",
            description = "The API server's certificate authority.")
    public Path caFile;

    @Option(
            names = "--kubernetes.token-file",
            paramLabel = "FILE",
            defaultValue = ACCOUNT + "token",
            description = "The token to authenticate with.")
    public Path tokenFile;

    /** {@code flag} is the one that asks for it. */
    public ApiServer server(String flag, Invocation invocation) {
        String address = url != null ? url.strip() : inCluster(flag, invocation.environment());
        return new ApiServer(
                Addresses.parse("--kubernetes.api-url", address, "https://10.100.0.1:443", "https", "http"),
                caFile,
                tokenFile);
    }

    public static String inCluster(String flag, Map<String, String> environment) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        if (host.isEmpty()) {
            throw new MisuseException(
                    flag + ": this is not a pod, as KUBERNETES_SERVICE_HOST is not set", "give --kubernetes.api-url");
        }
        return "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
    }
}
