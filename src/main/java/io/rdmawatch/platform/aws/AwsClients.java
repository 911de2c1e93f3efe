package io.rdmawatch.platform.aws;

import io.rdmawatch.platform.files.FileProblem;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.sts.StsClient;

/** Builds SDK clients. Nothing is left to the SDK's defaults that would ask the instance metadata service. */
public final class AwsClients {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(60);

    private final AwsSettings settings;
    private final Profiles profiles;
    private final Region region;

    /** Finds the region, which may ask the metadata service if that is allowed. Throws {@link AwsSetupException}. */
    public AwsClients(AwsSettings settings) {
        this.settings = settings;
        this.profiles = Profiles.of(settings);
        this.region = regionOf(settings, profiles);
    }

    public String region() {
        return region.id();
    }

    public CloudWatchLogsClient cloudWatchLogs() {
        return cloudWatchLogs(_ -> {});
    }

    /** With the caller's own retries, deadlines or headers. Throws {@link AwsSetupException}. */
    public CloudWatchLogsClient cloudWatchLogs(Consumer<ClientOverrideConfiguration.Builder> tuning) {
        var credentials =
                new Credentials(settings, profiles, source -> build(StsClient.builder(), "STS", source, _ -> {}));
        return build(CloudWatchLogsClient.builder(), "CLOUDWATCH_LOGS", credentials.find(), tuning);
    }

    private <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(
            B builder,
            String service,
            AwsCredentialsProvider credentials,
            Consumer<ClientOverrideConfiguration.Builder> tuning) {
        settings.endpointOf(service).ifPresent(builder::endpointOverride);
        return builder.region(region)
                .credentialsProvider(credentials)
                // A profile's "auto" would ask the metadata service where we are.
                .defaultsMode(DefaultsMode.STANDARD)
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .socketTimeout(READ_TIMEOUT))
                .overrideConfiguration(overrides -> tuning.accept(
                        overrides.defaultProfileFile(profiles.files()).defaultProfileName(profiles.chosen())))
                .build();
    }

    private static Region regionOf(AwsSettings settings, Profiles profiles) {
        String name = settings.region()
                .or(() -> settings.variable("AWS_REGION"))
                .or(() -> settings.variable("AWS_DEFAULT_REGION"))
                .or(() -> profiles.current().flatMap(profile -> profile.property("region")))
                .or(() -> settings.metadataService().flatMap(AwsClients::regionOfInstance))
                .orElseThrow(() -> new AwsSetupException(
                        "no AWS region; give --aws.region, set AWS_REGION, or give --aws.imds to use the instance's"));
        if (!name.matches("[a-z0-9]+(-[a-z0-9]+){0,7}")) {
            throw new AwsSetupException("'" + name + "' is not an AWS region; write it like us-east-1");
        }
        return Region.of(name);
    }

    private static Optional<String> regionOfInstance(MetadataService service) {
        try {
            return service.get("placement/region");
        } catch (IOException e) {
            throw new AwsSetupException(
                    "cannot get the region from the instance metadata service: " + FileProblem.of(e)
                            + "; give --aws.region",
                    e);
        }
    }
}
