package io.partita.local.states;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.asl.Host.Job;
import io.partita.asl.StateFailure;
import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The tasks that wait for somebody to answer their tokens. */
final class Callbacks {
    private final Map<String, CompletableFuture<JsonNode>> waiting = new ConcurrentHashMap<>();

    /** A task that makes a call, and ends when its token is answered or the call fails. */
    Job await(String token, Supplier<Job> call) {
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        waiting.put(token, answer);
        var _ = answer.whenComplete((_, _) -> waiting.remove(token));
        CompletableFuture<JsonNode> called = call.get().result().whenComplete((_, failure) -> {
            if (failure != null) {
                answer.completeExceptionally(failure);
            }
        });
        return new Job(
                answer,
                CompletableFuture.anyOf(called, answer).handle((_, _) -> Json.MAPPER.createObjectNode()),
                () -> answer.completeExceptionally(new StateFailure(null, null)));
    }

    void answer(String token, JsonNode output) {
        CompletableFuture<JsonNode> answer = waiting.get(token);
        if (answer == null || !answer.complete(output)) {
            throw new AwsError("TaskTimedOut", "Task Timed Out: 'Provided task does not exist anymore'");
        }
    }
}
