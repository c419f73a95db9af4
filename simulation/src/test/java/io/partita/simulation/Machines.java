package io.partita.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMachine;
import io.partita.asl.Cancellation;
import io.partita.asl.Definition;
import io.partita.asl.History;
import io.partita.asl.Host;
import io.partita.asl.Interpreter;
import io.partita.asl.Resource;
import io.partita.asl.StateFailure;
import io.partita.base.Json;
import io.partita.fake.FakeAws;
import io.partita.fake.FakeExecutions;
import io.partita.spi.Executions;
import io.partita.table.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Step Functions and EventBridge over the fakes: the deployed state machines, in the local stack's interpreter.
 * A wait only moves the fake clock, a task is done by the time that it has been started, and events wait until no
 * execution is running.
 */
final class Machines {
    private static final int TURNS_BEFORE_TIMEOUT = 100;
    private static final List<Integer> SECONDS_BEFORE_DELIVERY = List.of(0, 60, 120);
    private static final Map<String, Definition> DEFINITIONS =
            Stream.of(PipelineMachine.values()).collect(Collectors.toMap(LocalNames::arnOf, Machines::definitionOf));

    private final FakeAws aws;
    private final Lambdas lambdas;
    private final BiConsumer<Execution, String> onEntering;
    private final RandomGenerator random = new Random(0);
    private final AtomicInteger count = new AtomicInteger();
    private final Queue<JsonNode> events = new ConcurrentLinkedQueue<>();

    /** The one that has called a function last. */
    private Execution calling;

    /** @param onEntering is told each state that an execution is about to enter, and may stop it */
    Machines(FakeAws aws, Lambdas lambdas, BiConsumer<Execution, String> onEntering) {
        this.aws = aws;
        this.lambdas = lambdas;
        this.onEntering = onEntering;
    }

    private static Definition definitionOf(PipelineMachine machine) {
        String asl = machine.definition()
                .replace("${" + PipelineMachine.MODEL_PLACEHOLDER + "}", LocalNames.arnOf(PipelineMachine.MODEL));
        for (PipelineFunction function : PipelineFunction.values()) {
            asl = asl.replace("${" + function.placeholder() + "}", function.name());
        }
        return Definition.parse(asl);
    }

    /** Runs the project machine and then the recoveries that it has set off, and describes its execution. */
    JsonNode runProject(Object input) {
        JsonNode ended = new Execution(
                        LocalNames.arnOf(PipelineMachine.PROJECT), nextName(), Json.MAPPER.valueToTree(input), null)
                .run();
        while (!events.isEmpty()) {
            deliver(events.remove());
            aws.executions
                    .nextStart()
                    .ifPresent(start -> new Execution(
                                    start.machineArn(), start.name(), Json.read(start.input(), JsonNode.class), null)
                            .run());
        }
        return ended;
    }

    Execution calling() {
        return calling;
    }

    private String nextName() {
        return "execution-" + count.incrementAndGet();
    }

    /** As Lambda does, it tries an event three times. */
    private void deliver(JsonNode event) {
        for (int seconds : SECONDS_BEFORE_DELIVERY) {
            aws.clock.sleep(Duration.ofSeconds(seconds));
            if (!lambdas.invoke(PipelineFunction.START_RECOVERY, event, () -> false)
                    .isCompletedExceptionally()) {
                return;
            }
        }
    }

    /** Times out once the other lanes have had many turns. */
    private CompletableFuture<JsonNode> awaitAnswer(String token) {
        for (int turns = 0; turns < TURNS_BEFORE_TIMEOUT; turns++) {
            if (aws.executions.takeAnswer(token).orElse(null) instanceof String answer) {
                return CompletableFuture.completedFuture(Json.read(answer, JsonNode.class));
            }
            Turns.pass();
        }
        return CompletableFuture.failedFuture(new StateFailure("States.Timeout", null));
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }

    final class Execution implements Host {
        private final String machineArn;
        private final String name;
        private final String arn;
        private final JsonNode input;
        private final Execution parent;
        private final Instant startedAt = aws.clock.now();
        private final Cancellation cancellation = new Cancellation();
        private volatile boolean stopped;

        private Execution(String machineArn, String name, JsonNode input, Execution parent) {
            this.machineArn = machineArn;
            this.name = name;
            this.arn = FakeExecutions.arnOf(machineArn, name);
            this.input = input;
            this.parent = parent;
        }

        String machineArn() {
            return machineArn;
        }

        void stop() {
            stopped = true;
            cancellation.cancel();
        }

        /** Stops the parent, if there is one, which passes the stop on. */
        void stopFromAbove() {
            stop();
            if (parent != null) {
                parent.stop();
            }
        }

        private ObjectNode run() {
            aws.executions.put(arn, FakeExecutions.RUNNING);
            ObjectNode ended = object().put("ExecutionArn", arn).put("Name", name);
            try {
                Interpreter interpreter = new Interpreter(this, new History(input.toString(), "role"), context());
                ended.set("Output", interpreter.run(DEFINITIONS.get(machineArn), input, cancellation));
                ended.put("Status", "SUCCEEDED");
            } catch (StateFailure failure) {
                ended.put("Status", "FAILED").put("Error", failure.error()).put("Cause", failure.explanation());
            } catch (CancellationException _) {
                ended.put("Status", "ABORTED");
            }
            String error = ended.path("Error").textValue();
            aws.executions.put(
                    arn,
                    new Executions.Execution(
                            aws.clock.now(),
                            ended.has("Output"),
                            error,
                            ended.path("Cause").textValue()));
            if (!ended.has("Output")) {
                events.add(object().set(
                                "detail",
                                object().put("executionArn", arn)
                                        .put("stateMachineArn", machineArn)
                                        .put("startDate", startedAt.toEpochMilli())
                                        .put("input", input.toString())
                                        .put("error", error)));
            }
            return ended;
        }

        private ObjectNode context() {
            ObjectNode context = object();
            context.putObject("StateMachine").put("Id", machineArn);
            context.putObject("Execution")
                    .put("Id", arn)
                    .put("Name", name)
                    .put("StartTime", startedAt.toString())
                    .put("RedriveCount", 0)
                    .set("Input", input);
            return context;
        }

        @Override
        public void entering(String state) {
            onEntering.accept(this, state);
        }

        @Override
        public void countTransition() {}

        @Override
        public void sleep(Duration pause, Cancellation until) {
            Turns.pass();
            aws.clock.sleep(pause);
        }

        @Override
        public void inParallel(int workers, Runnable work) {
            Turns.take(workers, work);
        }

        @Override
        public RandomGenerator random() {
            return random;
        }

        @Override
        public Job start(Resource resource, JsonNode arguments, String token) {
            CompletableFuture<JsonNode> result = switch (resource) {
                case INVOKE_FUNCTION -> {
                    calling = this;
                    yield lambdas.invoke(
                            PipelineFunction.valueOf(
                                    arguments.path("FunctionName").asText()),
                            arguments.path("Payload"),
                            () -> stopped);
                }
                case INVOKE_AND_AWAIT_TOKEN ->
                    start(Resource.INVOKE_FUNCTION, arguments, token).result().thenCompose(_ -> awaitAnswer(token));
                case RUN_EXECUTION -> {
                    JsonNode child = new Execution(
                                    arguments.path("StateMachineArn").asText(),
                                    nextName(),
                                    arguments.path("Input"),
                                    this)
                            .run();
                    yield child.has("Output")
                            ? CompletableFuture.completedFuture(child)
                            : CompletableFuture.failedFuture(
                                    new StateFailure(StateFailure.TASK_FAILED, child.toString()));
                }
            };
            return new Job(result, null, () -> {});
        }
    }
}
