package io.partita.problem;

import com.google.common.base.Throwables;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import org.jspecify.annotations.Nullable;

/**
 * A {@link PartitaException} as data.
 *
 * @param statement where the statement that failed is saved
 * @param rebuildAdvice the part of the message that advises a full refresh
 */
public record Problem(
        ErrorCode code,
        String message,
        @Nullable S3Path statement,
        @Nullable String rebuildAdvice) {
    /** Travels as the cause of a {@link PartitaException}, and so survives when that is wrapped. */
    @SuppressWarnings("serial") // never serialized
    private static final class Carrier extends RuntimeException {
        private final Problem problem;

        Carrier(Problem problem) {
            super(null, null, false, false);
            this.problem = problem;
        }
    }

    public static Problem of(ErrorCode code, String message) {
        return new Problem(code, message, null, null);
    }

    /** A problem whose message ends by saying where its statement is saved. */
    public static Problem ofStatement(ErrorCode code, String reason, S3Path statement) {
        return new Problem(code, reason + pointerTo(statement), statement, null);
    }

    public static String pointerTo(S3Path statement) {
        return "\nCompiled SQL: " + statement;
    }

    public static Problem of(PartitaException failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Carrier carrier) {
                return new Problem(
                        failure.code(), failure.getMessage(), carrier.problem.statement, carrier.problem.rebuildAdvice);
            }
        }
        return of(failure.code(), failure.getMessage());
    }

    /** A failure whose message is the three parts. A snapshot is never rebuilt, so its report leaves the advice out. */
    public static PartitaException advisingRebuild(ErrorCode code, String before, String advice, String after) {
        return new Problem(code, before + advice + after, null, advice).toException();
    }

    /** Whether AWS refused a call, which says nothing about the project or the table. */
    public static boolean isOfAws(PartitaException failure) {
        return failure.code() == ErrorCode.ACCESS_DENIED || failure.code() == ErrorCode.SERVICE_FAILED;
    }

    public PartitaException toException() {
        return new PartitaException(code, message, new Carrier(this));
    }

    public Problem withMessage(String next) {
        return new Problem(code, next, statement, rebuildAdvice);
    }

    public Problem withoutRebuildAdvice() {
        return rebuildAdvice == null ? this : withMessage(message.replace(rebuildAdvice, ""));
    }
}
