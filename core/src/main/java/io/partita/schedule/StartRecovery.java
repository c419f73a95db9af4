package io.partita.schedule;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Timetable;
import io.partita.base.Json;
import io.partita.publish.StrayQueries;
import io.partita.replay.Assignment;
import io.partita.replay.Services;
import io.partita.replay.Step;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Acts for a model execution that ended without {@code finish} having run to its end: cancels its queries, and starts
 * an execution that finishes or clears away what it left. A timer also has it write the alarms' metrics.
 */
public final class StartRecovery {
    /** The ends of a model execution that the deployment's rule sends here. */
    public static final List<String> STATUSES = List.of("ABORTED", "FAILED", "TIMED_OUT");

    /** The error of a model execution whose {@code finish} has cleared up and reported a failure. */
    private static final String FINISHED_FAILURE = "Partita.ModelFailed";

    /** EventBridge's "Step Functions Execution Status Change", or else the timer's event. */
    public record Event(@Nullable Detail detail, @Nullable Watch watch) {}

    /** The ended execution. Its start is in milliseconds since the epoch. */
    public record Detail(
            String executionArn,
            String stateMachineArn,
            long startDate,
            String input,
            @Nullable String error) {}

    /** Asks for the metrics behind the alarms, and gives the deployed schedules by name. */
    public record Watch(Map<String, Timetable> schedules) {}

    private final Services services;

    public StartRecovery(Services services) {
        this.services = services;
    }

    /** Whether there was anything to do, or for the timer anything to raise an alarm for. */
    public boolean recover(Event event) {
        return event.watch() instanceof Watch watch
                ? AlarmMetrics.write(services, watch.schedules())
                : recover(requireNonNull(event.detail(), "The event has no detail"));
    }

    private boolean recover(Detail stopped) {
        // A child that inserts batches has a step for its input; its parent's own end covers it.
        if (FINISHED_FAILURE.equals(stopped.error())
                || Json.read(stopped.input(), JsonNode.class).has("execution")) {
            return false;
        }
        Assignment assignment = Json.read(stopped.input(), Assignment.class);
        Step.Execution execution =
                new Step.Execution(stopped.executionArn(), Instant.ofEpochMilli(stopped.startDate()));
        StrayQueries.cancel(services.athena(), execution.run(), execution.startedAt());
        // Recovering a recovery could go on for ever, and the table's next run recovers it anyway.
        if (!assignment.recovery()) {
            services.executions()
                    .startOnce(stopped.stateMachineArn(), "recovery-" + execution.run(), assignment.forRecovery());
        }
        return true;
    }
}
