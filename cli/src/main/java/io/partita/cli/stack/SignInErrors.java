package io.partita.cli.stack;

import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Knows the ways in which the SDK and AWS say that credentials or a region are wanting. */
public final class SignInErrors {
    private static final Pattern EXPIRED = Pattern.compile("(?i)ExpiredToken|(token|session)[^.]* expired");
    private static final Pattern INVALID =
            Pattern.compile("InvalidClientTokenId|UnrecognizedClient|InvalidAccessKeyId|SignatureDoesNotMatch");

    private SignInErrors() {}

    /** What the user has to do, if that is the trouble. */
    public static Optional<String> adviceFor(SdkException failure) {
        String code = failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? refusal.awsErrorDetails().errorCode()
                : "";
        String text = code + " " + failure.getMessage();
        if (text.contains("Unable to load region")) {
            return Optional.of("No region is set. Set AWS_REGION to the stack's, or give your AWS profile a region.");
        }
        if (EXPIRED.matcher(text).find()) {
            return Optional.of("Your AWS credentials have expired. Renew them, for example with `aws sso login`.");
        }
        if (text.contains("Unable to load credentials")) {
            return Optional.of("No AWS credentials were found. Set AWS_PROFILE and sign in, or export an access key.");
        }
        if (INVALID.matcher(text).find()) {
            return Optional.of("AWS does not accept your credentials. Check AWS_PROFILE and AWS_ACCESS_KEY_ID.");
        }
        return Optional.empty();
    }
}
