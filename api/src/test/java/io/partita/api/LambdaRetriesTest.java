package io.partita.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Lambda refuses calls for minutes while it wakes an idle function, or while the account's concurrency is used up. */
class LambdaRetriesTest {
    private static final List<String> REFUSALS = List.of(
            "Lambda.SnapStartNotReadyException",
            "Lambda.CodeArtifactUserPendingException",
            "Lambda.TooManyRequestsException");

    @ParameterizedTest
    @EnumSource
    void everyCallOfAFunctionOutlastsTenMinutesOfRefusals(PipelineMachine machine) {
        List<JsonNode> calls = Json.read(machine.definition(), JsonNode.class).findParents("Resource").stream()
                .filter(state -> state.get("Resource").asText().endsWith("lambda:invoke"))
                .toList();

        assertThat(calls).isNotEmpty();
        for (JsonNode call : calls) {
            for (String error : REFUSALS) {
                assertThat(meanSeconds(retrierFor(call, error)))
                        .as("%s at %s", error, call.at("/Arguments/FunctionName"))
                        .isGreaterThan(600);
            }
        }
    }

    private static JsonNode retrierFor(JsonNode call, String error) {
        return call.get("Retry")
                .valueStream()
                .filter(retrier -> retrier.get("ErrorEquals")
                        .valueStream()
                        .anyMatch(name -> List.of(error, "States.ALL").contains(name.asText())))
                .findFirst()
                .orElseThrow();
    }

    private static double meanSeconds(JsonNode retrier) {
        double whole = IntStream.range(0, retrier.get("MaxAttempts").asInt())
                .mapToDouble(retry -> Math.min(
                        retrier.get("MaxDelaySeconds").asInt(),
                        retrier.get("IntervalSeconds").asInt()
                                * Math.pow(retrier.get("BackoffRate").asDouble(), retry)))
                .sum();
        return retrier.path("JitterStrategy").asText().equals("FULL") ? whole / 2 : whole;
    }
}
