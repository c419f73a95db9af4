package io.partita.pipeline;

import com.google.common.collect.Comparators;
import io.partita.api.StackSettings;
import io.partita.replay.AwaitedQueries;
import io.partita.replay.Deadline;
import io.partita.spi.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Lets a suspended step wait in its function, for as long as that is the cheaper way. A retry costs about as much as
 * three seconds of a function, and the state machine's pauses are a quarter of the time spent so far.
 */
record Polling(Clock clock, Deadline deadline, AwaitedQueries queries, int maxQueries) {
    static final Duration LONGEST = Duration.ofSeconds(12);

    private static final Duration FIRST_POLL = Duration.ofMillis(20);

    /** With 16 queries under way, that makes 64 calls a second of the 100 that GetQueryExecution allows. */
    private static final Duration STEADY_POLL = Duration.ofMillis(250);

    private static final Duration FIRST_REPLAY = Duration.ofMillis(50);
    private static final Duration STEADY_REPLAY = Duration.ofSeconds(1);

    /** True once the step is worth replaying, and false if the state machine is to do the rest of the waiting. */
    boolean outwait(Instant since) {
        if (queries.isEmpty()) {
            return pause(since, FIRST_REPLAY, STEADY_REPLAY);
        }
        int slower = Math.ceilDiv(maxQueries, StackSettings.DEFAULT_MAX_QUERIES);
        while (pause(since, FIRST_POLL.multipliedBy(slower), STEADY_POLL.multipliedBy(slower))) {
            if (queries.hasAnyEnded()) {
                return true;
            }
        }
        return false;
    }

    private boolean pause(Instant since, Duration least, Duration most) {
        Duration waited = Duration.between(since, clock.now());
        if (waited.compareTo(LONGEST) >= 0 || deadline.isNear()) {
            return false;
        }
        clock.sleep(Comparators.min(most, Comparators.max(least, waited.dividedBy(3))));
        return true;
    }
}
