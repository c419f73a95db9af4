package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import io.partita.asl.Host.Job;
import java.time.Duration;
import java.util.UUID;

/** Makes the attempts of a Task state. */
record TaskCall(Branch branch, MachineState.TaskState task) {
    JsonNode run(Visit visit) {
        String token = UUID.randomUUID().toString();
        JsonNode arguments = (task.resource() == Resource.INVOKE_AND_AWAIT_TOKEN ? visit.withTaskToken(token) : visit)
                .evaluate(task.arguments());
        int timeout = task.timeoutSeconds() == null
                ? StateParser.MAX_SECONDS
                : visit.evaluate(task.timeoutSeconds()).intValue();
        ObjectNode scheduled =
                details().put("region", LocalNames.REGION).put("parameters", Payloads.text(arguments, visit.name()));
        branch.record(
                "TaskScheduled",
                task.timeoutSeconds() == null ? scheduled : scheduled.put("timeoutInSeconds", timeout));
        branch.record("TaskStarted", details());
        Job job = start(arguments, token);
        try {
            return branch.cancellation().during(() -> await(job, Duration.ofSeconds(timeout), visit), job.abandon());
        } finally {
            if (!job.result().isDone()) {
                job.abandon().run();
            }
        }
    }

    private Job start(JsonNode arguments, String token) {
        try {
            return branch.host().start(task.resource(), arguments, token);
        } catch (StateFailure failure) {
            throw recorded(task.resource() == Resource.RUN_EXECUTION ? "TaskSubmitFailed" : "TaskFailed", failure);
        }
    }

    private JsonNode await(Job job, Duration timeout, Visit visit) {
        if (job.submitted() != null && branch.cancellation().await(job.submitted(), timeout)) {
            branch.record(
                    "TaskSubmitted",
                    History.payload(details(), "output", job.submitted().join().toString()));
        }
        if (!branch.cancellation().await(job.result(), timeout)) {
            throw recorded("TaskTimedOut", new StateFailure(StateFailure.TIMEOUT, null));
        }
        if (job.result().isCompletedExceptionally() && job.result().exceptionNow() instanceof StateFailure failure) {
            throw recorded("TaskFailed", failure);
        }
        JsonNode result = job.result().join();
        branch.record("TaskSucceeded", History.payload(details(), "output", Payloads.text(result, visit.name())));
        return result;
    }

    private StateFailure recorded(String type, StateFailure failure) {
        branch.record(type, details().put("error", failure.error()).put("cause", failure.explanation()));
        return failure;
    }

    private ObjectNode details() {
        return task.resource().eventDetails();
    }
}
