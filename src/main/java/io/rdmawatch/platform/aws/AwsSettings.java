package io.rdmawatch.platform.aws;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;

/**
 * How to reach AWS.
 *
 * @param environment the variables that AWS's own tools read
 * @param region overrides the environment and the profile
 * @param imds whether the instance metadata service may be asked
 */
public record AwsSettings(Map<String, String> environment, Optional<String> region, boolean imds) {
    public AwsSettings {
        environment = Map.copyOf(environment);
    }

    /** Empty unless {@code imds} allows it and the environment does not forbid it. */
    public Optional<MetadataService> metadataService() {
        if (!imds || isTrue("AWS_EC2_METADATA_DISABLED")) {
            return Optional.empty();
        }
        boolean ipv6 = variable("AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE")
                .filter("IPv6"::equalsIgnoreCase)
                .isPresent();
        return Optional.of(new MetadataService(url("AWS_EC2_METADATA_SERVICE_ENDPOINT")
                .orElse(URI.create(ipv6 ? "http://[fd00:ec2::254]" : "http://169.254.169.254"))));
    }

    /** The address that replaces a service's own, such as that of {@code CLOUDWATCH_LOGS}. */
    Optional<URI> endpointOf(String service) {
        return isTrue("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS")
                ? Optional.empty()
                : url("AWS_ENDPOINT_URL_" + service).or(() -> url("AWS_ENDPOINT_URL"));
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    private boolean isTrue(String name) {
        return variable(name).filter("true"::equalsIgnoreCase).isPresent();
    }

    private Optional<URI> url(String name) {
        return variable(name).map(value -> {
            String problem = name + " is '" + value + "'; set it to a URL, such as https://host:port";
            try {
                var url = new URI(value);
                if (url.getHost() == null || !value.matches("https?://.*")) {
                    throw new AwsSetupException(problem);
                }
                return url;
            } catch (URISyntaxException e) {
                throw new AwsSetupException(problem, e);
            }
        });
    }

    /** Leaves out the environment, which holds secrets. */
    @Override
    public String toString() {
        return "AwsSettings[region=" + region.orElse("") + ", imds=" + imds + "]";
    }
}
