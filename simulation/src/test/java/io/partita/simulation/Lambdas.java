package io.partita.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.partita.api.PipelineFunction;
import io.partita.asl.StateFailure;
import io.partita.base.Json;
import io.partita.fake.FakeAws;
import io.partita.pipeline.Pipeline;
import io.partita.pipeline.ProjectCache;
import io.partita.spi.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lambda over the fakes. A function that sleeps lets the other iterations of its Map have their turn. */
final class Lambdas {
    /** The sweep runs the same few projects on many stacks. */
    private static final ProjectCache PROJECTS = new ProjectCache(300);

    private final FakeAws aws;
    private final Pipeline pipeline;
    private final Supplier<Strike> strike;
    private final ListMultimap<Map.Entry<PipelineFunction, JsonNode>, CompletableFuture<JsonNode>> failures =
            ArrayListMultimap.create();

    /** What no mishap explains, such as a null pointer or a statement that the fake engine does not know. */
    private volatile Throwable breakdown;

    /** @param strike gives null while no run is to go wrong */
    Lambdas(FakeAws aws, Supplier<Strike> strike) {
        this.aws = aws;
        this.strike = strike;
        Clock inTurns = new Clock() {
            @Override
            public Instant now() {
                return aws.clock.now();
            }

            @Override
            public void sleep(Duration pause) {
                Turns.pass();
                aws.clock.sleep(pause);
            }

            @Override
            public int randomBetween(int least, int most) {
                return aws.clock.randomBetween(least, most);
            }
        };
        this.pipeline = new Pipeline(aws.ports(inTurns), PROJECTS);
    }

    /** As on the local stack, an invocation has no time left once its execution has been stopped. */
    CompletableFuture<JsonNode> invoke(PipelineFunction function, JsonNode event, BooleanSupplier stopped) {
        Supplier<CompletableFuture<JsonNode>> invocation = () -> call(function, event, stopped);
        Strike current = strike.get();
        if (current == null) {
            failures.clear();
            return invocation.get();
        }
        Map.Entry<PipelineFunction, JsonNode> step = Map.entry(function, withoutRetries(event));
        current.invoking(step);
        if (current.isOutage()) {
            return duringOutage(step, invocation);
        }
        failures.clear();
        return current.overlap() instanceof Overlap overlap ? overlap.run(step, invocation) : invocation.get();
    }

    void requireNoBreakdown() {
        if (breakdown != null) {
            throw new AssertionError("A function broke down: " + breakdown, breakdown);
        }
    }

    /** Once no call can change anything, a function that has failed twice on an event is not called with it again. */
    private CompletableFuture<JsonNode> duringOutage(
            Map.Entry<PipelineFunction, JsonNode> step, Supplier<CompletableFuture<JsonNode>> invocation) {
        List<CompletableFuture<JsonNode>> failed = failures.get(step);
        if (failed.size() == 2) {
            return failed.getLast();
        }
        CompletableFuture<JsonNode> result = invocation.get();
        if (result.isCompletedExceptionally()) {
            failed.add(result);
        }
        return result;
    }

    private static JsonNode withoutRetries(JsonNode event) {
        return object().<ObjectNode>setAll((ObjectNode) event).without(List.of("retries", "token"));
    }

    private CompletableFuture<JsonNode> call(PipelineFunction function, JsonNode event, BooleanSupplier stopped) {
        Instant timeout = aws.clock.now().plus(function.timeout());
        try {
            byte[] reply = pipeline.invoke(
                    function,
                    Json.bytes(event),
                    () -> stopped.getAsBoolean() ? Duration.ZERO : Duration.between(aws.clock.now(), timeout));
            return CompletableFuture.completedFuture(object().set("Payload", Json.read(reply, JsonNode.class)));
        } catch (RuntimeException | AssertionError thrown) {
            String type = thrown.getClass().getName();
            if (breakdown == null && !type.startsWith("io.partita.")) {
                breakdown = thrown;
            }
            return CompletableFuture.failedFuture(new StateFailure(
                    type,
                    object().put("errorMessage", thrown.getMessage())
                            .put("errorType", type)
                            .toString()));
        }
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
