package io.partita.schedule;

import io.partita.base.S3Path;
import io.partita.task.Assignment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The payload of a project execution. A round is a set of models that can run side by side.
 *
 * @param events a running estimate of this execution's history events
 * @param models to run in this round; none when all have ended or a child execution must take over
 * @param ended how the last round's model executions ended
 * @param handOver whether the remaining rounds need a child execution, with a history of its own
 * @param refusal why nothing can run at all
 */
public record Round(
        S3Path invocation,
        int events,
        @Nullable List<Assignment> models,
        int modelsAtOnce,
        @Nullable List<Ended> ended,
        boolean handOver,
        @Nullable String refusal) {

    /**
     * How one model execution ended.
     *
     * @param error the Step Functions error, if the model execution did not succeed
     * @param execution with an error, the execution's ARN; or the start of the cause, if it could not be started
     */
    public record Ended(
            int task, @Nullable String error, @Nullable String execution) {}

    static Round idle(S3Path invocation, @Nullable String refusal) {
        return new Round(invocation, 0, List.of(), 1, null, false, refusal);
    }
}
