package io.partita.replay;

import io.partita.problem.Failure;
import io.partita.problem.Problem;
import io.partita.task.Assignment;
import io.partita.task.ModelExecution;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The payload that passes from state to state of a model execution. It holds references and small counters only.
 *
 * @param name the node's, for those who watch the execution's history
 * @param redriven set by the state machine when somebody has redriven the execution
 * @param groups the batches to insert, or the shares of files to read; one group fits one execution's history
 * @param batch set within the Map of batches
 * @param failure set by the state machine when a step has failed for good
 */
public record Payload(
        String name,
        Assignment assignment,
        ModelExecution execution,
        boolean redriven,
        @Nullable Outcome outcome,
        int waitSeconds,
        @Nullable List<Group> groups,
        @Nullable Batch batch,
        @Nullable Memory memory,
        @Nullable Failure failure) {

    /** Batches are numbered from 1; both ends are included. */
    public record Group(int first, int last, int total) {
        /** So many batches, each polled for as long as Athena lets a query run, fit one execution's 25,000 events. */
        private static final int BATCHES_PER_EXECUTION = 40;

        public static List<Group> of(int batches) {
            return IntStream.iterate(1, first -> first <= batches, first -> first + BATCHES_PER_EXECUTION)
                    .mapToObj(first -> new Group(first, Math.min(batches, first + BATCHES_PER_EXECUTION - 1), batches))
                    .toList();
        }
    }

    public record Batch(int number, int total) {}

    /**
     * What a step remembers from one invocation to the next.
     *
     * @param waits how often in a row the step has paused
     * @param waitedSeconds the length of the pauses since a query last started
     * @param position how many pieces of its work the step has done
     * @param firstFailure set once a failing execution has gone back to undo what its hooks did
     * @param abort why a publish was last given up
     */
    public record Memory(
            Map<String, QuerySession.Tracked> queries,
            int waits,
            int waitedSeconds,
            int position,
            List<String> warnings,
            @Nullable String message,
            boolean skipped,
            @Nullable Failure firstFailure,
            @Nullable Problem abort) {
        public static final Memory BLANK = new Memory(Map.of(), 0, 0, 0, List.of(), null, false, null, null);
    }
}
