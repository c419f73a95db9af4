package io.partita.cli.doctor;

import java.util.List;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * A check that calls AWS, and what to say if AWS refuses.
 *
 * @param subject what is looked at, as in "the bucket x"
 * @param actions the IAM actions that the check needs
 */
record Probe(String check, String subject, String actions) {
    /** For something that the command line cannot do without. */
    List<Finding> require(Supplier<List<Finding>> look) {
        return attempt(look, Finding.Status.FAILED, "Deploy the stack again, or restore what it lacks.");
    }

    /** For a check that the user may lack the right to make. */
    List<Finding> attempt(Supplier<List<Finding>> look) {
        return attempt(look, Finding.Status.WARNING, "Look it up in the AWS console.");
    }

    private List<Finding> attempt(Supplier<List<Finding>> look, Finding.Status otherwise, String advice) {
        try {
            return look.get();
        } catch (AbortedException e) {
            throw e;
        } catch (SdkException e) {
            String message = "Could not check %s: %s".formatted(subject, reason(e));
            return List.of(
                    new Finding(check, otherwise, message, isDenied(e) ? "Allow yourself " + actions + "." : advice));
        }
    }

    static String reason(Exception failure) {
        return failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? refusal.awsErrorDetails().errorCode() + ": "
                        + refusal.awsErrorDetails().errorMessage()
                : String.valueOf(failure.getMessage());
    }

    private static boolean isDenied(SdkException failure) {
        return failure instanceof AwsServiceException refusal
                && (refusal.statusCode() == 403
                        || (refusal.awsErrorDetails() instanceof AwsErrorDetails details
                                && String.valueOf(details.errorCode()).startsWith("AccessDenied")));
    }
}
