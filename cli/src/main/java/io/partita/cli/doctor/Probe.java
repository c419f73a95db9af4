package io.partita.cli.doctor;

import com.google.common.base.Throwables;
import java.util.function.Supplier;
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
    CheckResult require(Supplier<CheckResult> look) {
        try {
            return look.get();
        } catch (SdkException e) {
            return unreachable(e);
        }
    }

    /** For a check that the user may lack the right to make. */
    CheckResult attempt(Supplier<CheckResult> look) {
        try {
            return look.get();
        } catch (SdkException e) {
            return refused(e, CheckResult.Status.WARNING, "Look it up in the AWS console.");
        }
    }

    CheckResult unreachable(SdkException failure) {
        return refused(failure, CheckResult.Status.FAILED, "Deploy the stack again, or restore what it lacks.");
    }

    private CheckResult refused(SdkException failure, CheckResult.Status status, String advice) {
        Throwables.throwIfInstanceOf(failure, AbortedException.class);
        String message = "Could not check %s: %s".formatted(subject, reason(failure));
        boolean denied = failure instanceof AwsServiceException refusal
                && (refusal.statusCode() == 403 || reason(failure).startsWith("AccessDenied"));
        return new CheckResult(check, status, message, denied ? "Allow yourself " + actions + "." : advice);
    }

    static String reason(Exception failure) {
        return failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? refusal.awsErrorDetails().errorCode() + ": "
                        + refusal.awsErrorDetails().errorMessage()
                : String.valueOf(failure.getMessage());
    }
}
