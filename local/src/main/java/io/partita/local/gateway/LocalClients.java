package io.partita.local.gateway;

import io.partita.api.LocalNames;
import java.net.URI;
import java.util.List;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.http.apache.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Builds AWS SDK clients for a local stack. They take no endpoint, credentials, profile or proxy from their
 * surroundings, so they cannot reach AWS. Each call builds a new client, which the caller closes.
 *
 * @param accessKey the name under which the gateway sees the calls
 */
public record LocalClients(URI endpoint, String accessKey) {
    private static final int MAX_CONNECTIONS = 200;

    public LocalClients {
        if (!List.of("127.0.0.1", "localhost").contains(String.valueOf(endpoint.getHost()))) {
            throw new IllegalArgumentException(endpoint + " is not on loopback");
        }
    }

    public S3Client s3() {
        return configure(S3Client.builder()).forcePathStyle(true).build();
    }

    public GlueClient glue() {
        return configure(GlueClient.builder()).build();
    }

    public AthenaClient athena() {
        return configure(AthenaClient.builder()).build();
    }

    /** Points any client builder at the stack, for callers that have settings of their own to add. */
    public <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B configure(B builder) {
        ProxyConfiguration noProxy = ProxyConfiguration.builder()
                .useSystemPropertyValues(false)
                .useEnvironmentVariableValues(false)
                .build();
        return builder.endpointOverride(endpoint)
                .region(Region.of(LocalNames.REGION))
                .defaultsMode(DefaultsMode.LEGACY)
                .fipsEnabled(false)
                .dualstackEnabled(false)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, LocalNames.SECRET_KEY)))
                .overrideConfiguration(settings ->
                        settings.defaultProfileFile(ProfileFile.aggregator().build()))
                .httpClientBuilder(
                        ApacheHttpClient.builder().proxyConfiguration(noProxy).maxConnections(MAX_CONNECTIONS));
    }
}
