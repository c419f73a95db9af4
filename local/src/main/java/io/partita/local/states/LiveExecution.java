package io.partita.local.states;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.asl.Cancellation;
import io.partita.asl.History;
import io.partita.asl.Host;
import io.partita.asl.Interpreter;
import io.partita.asl.Resource;
import io.partita.asl.StateFailure;
import io.partita.base.Json;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running execution. Its outcome is decided by whichever comes first: its last state, a stop or its timeout. It ends
 * only once all the tasks that it started have returned, so nothing acts in the name of an ended execution.
 */
final class LiveExecution implements Host {
    private static final Logger LOG = LoggerFactory.getLogger(LiveExecution.class);

    private final StepFunctions service;
    private final StateMachine machine;
    private final Description description;
    private final @Nullable LiveExecution parent;
    private final History history;
    private final Cancellation cancellation = new Cancellation();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private final CompletableFuture<Description> ended = new CompletableFuture<>();
    private final Set<CompletableFuture<JsonNode>> tasks = ConcurrentHashMap.newKeySet();

    LiveExecution(
            StepFunctions service, StateMachine machine, Description description, @Nullable LiveExecution parent) {
        this.service = service;
        this.machine = machine;
        this.description = description;
        this.parent = parent;
        this.history = new History(description.input(), machine.roleArn());
    }

    /** The description as it was at the start. */
    Description description() {
        return description;
    }

    History history() {
        return history;
    }

    /** Completed by the service, once the end is there for all to see. */
    CompletableFuture<Description> ended() {
        return ended;
    }

    /** Returns at once. From then on, neither this execution nor its children enter another state. */
    void stop(@Nullable String error, @Nullable String cause) {
        outcome.complete(Outcome.aborted(error, cause));
        cancellation.cancel();
    }

    /** Stops a child that its parent no longer waits for. */
    void abandon() {
        stop(
                null,
                "The task that started this execution was aborted in "
                        + requireNonNull(parent).description.arn());
    }

    private boolean hasStoppedAncestor() {
        return parent != null && (parent.outcome.isDone() || parent.hasStoppedAncestor());
    }

    Description run() {
        CompletableFuture<Outcome> decided = outcome.completeOnTimeout(
                        Outcome.TIMED_OUT, machine.definition().get().timeout().toSeconds(), TimeUnit.SECONDS)
                .whenComplete((_, _) -> cancellation.cancel());
        outcome.complete(interpret());
        for (CompletableFuture<JsonNode> task : tasks) {
            task.handle((_, _) -> true).join();
        }
        Outcome end = decided.join();
        end.endHistory(history);
        return description.endedWith(end);
    }

    private Outcome interpret() {
        try {
            JsonNode input = Json.read(description.input(), JsonNode.class);
            return Outcome.succeeded(new Interpreter(this, history, context(input))
                    .run(machine.definition().get(), input, cancellation));
        } catch (StateFailure failure) {
            return Outcome.failed(failure.error(), failure.explanation());
        } catch (CancellationException _) {
            return Outcome.aborted(null, null);
        } catch (RuntimeException | Error e) {
            LOG.error("{} broke down", description.arn(), e);
            return Outcome.failed(StateFailure.RUNTIME, e.toString());
        }
    }

    private ObjectNode context(JsonNode input) {
        ObjectNode context = Json.MAPPER.createObjectNode();
        context.putObject("StateMachine").put("Id", machine.arn()).put("Name", machine.name());
        context.putObject("Execution")
                .put("Id", description.arn())
                .put("Name", description.name())
                .put("RoleArn", machine.roleArn())
                .put(
                        "StartTime",
                        description.started().truncatedTo(ChronoUnit.MILLIS).toString())
                .put("RedriveCount", 0)
                .set("Input", input);
        return context;
    }

    @Override
    public void entering(String state) {
        String parentArn = parent == null ? null : parent.description.arn();
        service.observer().entering().accept(new StateEntry(machine.arn(), description.arn(), parentArn, state));
        // A child runs before its parent's task has begun to wait for it, and until then no stop is passed on.
        if (hasStoppedAncestor()) {
            abandon();
        }
    }

    @Override
    public void countTransition() {
        service.observer().transitioned().run();
    }

    @Override
    public void sleep(Duration pause, Cancellation until) {
        until.sleep(service.shortened(pause));
    }

    @Override
    public void inParallel(int workers, Runnable work) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int worker = 0; worker < workers; worker++) {
                threads.execute(work);
            }
        }
    }

    @Override
    public RandomGenerator random() {
        return ThreadLocalRandom.current();
    }

    @Override
    public Job start(Resource resource, JsonNode arguments, String token) {
        return switch (resource) {
            case INVOKE_FUNCTION -> tracked(Integrations.invokeFunction(service, arguments));
            case INVOKE_AND_AWAIT_TOKEN ->
                service.callbacks().await(token, () -> tracked(Integrations.invokeFunction(service, arguments)));
            case RUN_EXECUTION -> tracked(Integrations.runExecution(service, arguments, this));
        };
    }

    private Job tracked(Job job) {
        tasks.removeIf(CompletableFuture::isDone);
        tasks.add(job.result());
        return job;
    }
}
