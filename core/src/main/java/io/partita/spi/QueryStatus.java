package io.partita.spi;

import io.partita.api.Usage;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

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

    public boolean isUnderWay() {
        return state == State.UNDER_WAY;
    }
}
