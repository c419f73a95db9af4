package io.partita.aws;

import static java.util.Objects.requireNonNullElse;

import io.partita.api.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.athena.model.AthenaError;
import software.amazon.awssdk.services.athena.model.QueryExecution;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatus;
import software.amazon.awssdk.services.athena.model.StatementType;

/**
 * Where an Athena query stands.
 *
 * @param reason why it failed or was cancelled; otherwise empty
 * @param retryable whether the fault lay with Athena, so that the same query might succeed
 * @param queued how much of its time it waited for Athena to start it
 */
public record QueryStatus(
        String id,
        String sql,
        String resultLocation,
        State state,
        String reason,
        boolean retryable,
        Instant submittedAt,
        @Nullable Instant endedAt,
        Duration queued,
        Usage usage) {

    public enum State {
        UNDER_WAY,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    /** Athena's error types for throttling by Glue and by S3, which it does not always mark as retryable. */
    private static final Set<Integer> THROTTLED = Set.of(1401, 1403);

    static QueryStatus of(QueryExecution query) {
        QueryExecutionStatus status = query.status();
        State state = switch (status.state()) {
            case QUEUED, RUNNING, UNKNOWN_TO_SDK_VERSION -> State.UNDER_WAY;
            case SUCCEEDED -> State.SUCCEEDED;
            case FAILED -> State.FAILED;
            case CANCELLED -> State.CANCELLED;
        };
        AthenaError error = status.athenaError();
        boolean retryable = error != null
                && (Boolean.TRUE.equals(error.retryable())
                        || THROTTLED.contains(requireNonNullElse(error.errorType(), 0)));
        String reason = requireNonNullElse(
                status.stateChangeReason(), state == State.CANCELLED ? "The query was cancelled" : "");
        return new QueryStatus(
                query.queryExecutionId(),
                query.query(),
                query.resultConfiguration() == null
                        ? ""
                        : requireNonNullElse(query.resultConfiguration().outputLocation(), ""),
                state,
                reason,
                retryable,
                status.submissionDateTime(),
                status.completionDateTime(),
                Duration.ofMillis(
                        query.statistics() == null
                                ? 0
                                : requireNonNullElse(query.statistics().queryQueueTimeInMillis(), 0L)),
                usage(query, state));
    }

    public boolean isUnderWay() {
        return state == State.UNDER_WAY;
    }

    private static Usage usage(QueryExecution query, State state) {
        long bytes = query.statistics() == null
                ? 0
                : requireNonNullElse(query.statistics().dataScannedInBytes(), 0L);
        // A CTAS is reported as DDL too, but is billed.
        boolean plainDdl = query.statementType() != StatementType.DML
                && bytes == 0
                && !"CREATE_TABLE_AS_SELECT".equals(query.substatementType());
        return state == State.FAILED || plainDdl ? Usage.ofFreeQuery() : Usage.ofBilledQuery(bytes);
    }
}
