package io.partita.load;

import static java.util.Objects.requireNonNullElse;

import io.partita.api.RunKeys;
import io.partita.replay.Invocation;
import java.time.Instant;

/** The time that a run stands for, which a retry shares with the first try. */
final class ScheduledTime {
    private ScheduledTime() {}

    /** The time in the run key, if it has one as a schedule's does; otherwise the start of the run. */
    static Instant of(Invocation invocation) {
        return RunKeys.timeOf(requireNonNullElse(invocation.request().runKey(), ""))
                .orElse(invocation.startedAt());
    }
}
