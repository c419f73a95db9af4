package io.partita.local.states;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.asl.Host.Job;
import io.partita.asl.StateFailure;
import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import io.partita.local.lambda.FunctionError;
import io.partita.local.lambda.LocalFunction;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The services that tasks call, with results and errors in the form that Step Functions gives them. */
final class Integrations {
    private Integrations() {}

    /** An invocation cannot be called back, so abandoning it only tells it that its time is up. */
    static Job invokeFunction(StepFunctions service, JsonNode arguments) {
        String arn = arguments.path("FunctionName").asText();
        LocalFunction function = service.function(arn)
                .orElseThrow(() -> new StateFailure("Lambda.ResourceNotFoundException", "Function not found: " + arn));
        AtomicBoolean abandoned = new AtomicBoolean();
        CompletableFuture<JsonNode> result = function.invoke(document(arguments.path("Payload")), abandoned::get)
                .handle((reply, failure) -> {
                    if (failure != null && failure.getCause() instanceof FunctionError error) {
                        throw new StateFailure(error.errorType(), error.getMessage());
                    }
                    return Json.MAPPER
                            .createObjectNode()
                            .put("ExecutedVersion", "$LATEST")
                            .put("StatusCode", 200)
                            .set("Payload", parse(requireNonNull(reply).isBlank() ? "null" : reply));
                });
        return new Job(result, null, () -> abandoned.set(true));
    }

    static Job runExecution(StepFunctions service, JsonNode arguments, LiveExecution parent) {
        LiveExecution child;
        try {
            child = service.start(
                    arguments.path("StateMachineArn").asText(),
                    arguments.has("Name") ? arguments.path("Name").asText() : null,
                    document(arguments.path("Input")),
                    parent);
        } catch (AwsError e) {
            // AWS's guide spells this one error without the suffix.
            String suffix = e.code().equals(StepFunctions.LIMIT_EXCEEDED) ? "" : "Exception";
            throw new StateFailure("StepFunctions." + e.code().replaceFirst("Exception$", "") + suffix, e.getMessage());
        }
        return new Job(
                child.ended().thenApply(Integrations::resultOf),
                CompletableFuture.completedFuture(
                        child.description().forParent().retain("ExecutionArn", "StartDate")),
                child::abandon);
    }

    private static JsonNode resultOf(Description child) {
        ObjectNode result = child.forParent();
        String output = child.outcome().output();
        if (output == null) {
            throw new StateFailure(StateFailure.TASK_FAILED, result.toString());
        }
        result.set("Input", parse(child.input()));
        return result.set("Output", parse(output));
    }

    /** An argument that is a JSON document may be given as a value, or as text. */
    private static String document(JsonNode argument) {
        if (argument.isMissingNode()) {
            return "{}";
        }
        return argument.isTextual() ? argument.textValue() : argument.toString();
    }

    private static JsonNode parse(String json) {
        return Json.read(json, JsonNode.class);
    }
}
