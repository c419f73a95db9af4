package io.partita.replay;

import io.partita.base.Digests;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The payload that passes from state to state of a model execution. It holds references and small counters only.
 *
 * @param name the node's, for those who watch the execution's history
 * @param redriven set by the state machine when somebody has redriven the execution
 * @param groups the batches to insert or the shares of files to read, cut into as many as one execution's history has room for
 * @param batch set within the Map of batches
 * @param failure set by the state machine when a step has failed for good
 */
public record Step(
        String name,
        Assignment assignment,
        Execution execution,
        boolean redriven,
        @Nullable Outcome outcome,
        int waitSeconds,
        @Nullable List<Group> groups,
        @Nullable Batch batch,
        @Nullable Memory memory,
        @Nullable Failure failure) {

    /** The model execution that owns the run. Children that insert batches for it carry the same. */
    public record Execution(String arn, Instant startedAt) {
        /** The run's name: unique, in order of time, and safe in table names and S3 keys. */
        public String run() {
            return DateTimeFormatter.ofPattern("uuuuMMdd_HHmmss_", Locale.ROOT)
                            .withZone(ZoneOffset.UTC)
                            .format(startedAt)
                    + Digests.of(arn).substring(0, 10);
        }
    }

    /** Batches are numbered from 1; both ends are included. */
    public record Group(int first, int last, int total) {}

    public record Batch(int number, int total) {}

    /**
     * What a step remembers from one invocation to the next.
     *
     * @param waits how often in a row the step has paused
     * @param waitedSeconds the length of the pauses since a query last started
     * @param position how many pieces of its work the step has done
     * @param firstFailure set once a failing execution has gone back to undo what its hooks did
     */
    public record Memory(
            Map<String, QuerySession.Tracked> queries,
            int waits,
            int waitedSeconds,
            int position,
            List<String> warnings,
            @Nullable String message,
            boolean skipped,
            @Nullable Failure firstFailure) {
        static final Memory BLANK = new Memory(Map.of(), 0, 0, 0, List.of(), null, false, null);
    }
}
