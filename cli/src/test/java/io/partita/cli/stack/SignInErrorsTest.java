package io.partita.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;

/** The SDK's own chains supply the messages, with providers that look nowhere. */
class SignInErrorsTest {
    @Test
    void aMissingRegionIsNamed() {
        SdkClientException failure =
                catchThrowableOfType(SdkClientException.class, new AwsRegionProviderChain(() -> null)::getRegion);

        assertThat(SignInErrors.adviceFor(failure).orElseThrow()).contains("AWS_REGION");
    }

    @Test
    void missingCredentialsAreToldFromAnExpiredSignOn() {
        assertThat(adviceWhenTheProviderSays("Profile file contained no credentials"))
                .startsWith("No AWS credentials");
        assertThat(adviceWhenTheProviderSays("The SSO session associated with this profile has expired"))
                .contains("aws sso login");
    }

    @Test
    void otherFailuresGetNoAdvice() {
        assertThat(SignInErrors.adviceFor(SdkClientException.create("Connection refused")))
                .isEmpty();
    }

    private static String adviceWhenTheProviderSays(String message) {
        AwsCredentialsProvider provider = () -> {
            throw SdkClientException.create(message);
        };
        return SignInErrors.adviceFor(catchThrowableOfType(
                        SdkClientException.class, AwsCredentialsProviderChain.of(provider)::resolveCredentials))
                .orElseThrow();
    }
}
