package io.rdmawatch.app;

import io.rdmawatch.platform.aws.AwsSettings;
import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.kubernetes.KubeletSettings;
import java.util.Optional;

/** Who is asked whose a device is. {@code nodeName} is this node's name in Kubernetes, or empty. */
public record OwnerSettings(
        AwsSettings aws, Optional<KubeletSettings> kubelet, Optional<ApiServer> api, String nodeName) {}
