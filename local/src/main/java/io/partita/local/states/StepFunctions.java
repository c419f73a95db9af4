package io.partita.local.states;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.partita.asl.History;
import io.partita.asl.InvalidDefinitionException;
import io.partita.asl.Payloads;
import io.partita.base.Json;
import io.partita.local.gateway.AwsError;
import io.partita.local.lambda.LocalFunction;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts, stops and looks up executions. Its refusals are {@link AwsError}s with the codes that AWS uses. */
final class StepFunctions implements AutoCloseable {
    /** Told what executions do, on their own threads. */
    record Observer(Consumer<StateEntry> entering, Runnable transitioned, Consumer<Description> ended) {}

    private static final Pattern NAME =
            Pattern.compile("[^\\s\\p{Cc}<>{}\\[\\]?*\"#%\\\\^|~`$&,;:/]+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final int MAX_NAME_LENGTH = 80;
    static final String LIMIT_EXCEEDED = "ExecutionLimitExceeded";

    private final Blueprint blueprint;
    private final Archive archive;
    private final Activity activity;
    private final Observer observer;
    private final Supplier<Duration> secondLength;
    private final Map<String, LiveExecution> running = new ConcurrentHashMap<>();
    private final Callbacks callbacks = new Callbacks();
    private int maxOpenExecutions = 1_000_000;
    private boolean closed;

    StepFunctions(
            Blueprint blueprint,
            Archive archive,
            Activity activity,
            Observer observer,
            Supplier<Duration> secondLength) {
        this.blueprint = blueprint;
        this.archive = archive;
        this.activity = activity;
        this.observer = observer;
        this.secondLength = secondLength;
    }

    List<StateMachine> machines() {
        return blueprint.machines();
    }

    StateMachine machine(String arn) {
        checkArn(arn, "stateMachine");
        return machines().stream()
                .filter(machine -> machine.arn().equals(arn))
                .findFirst()
                .orElseThrow(
                        () -> new AwsError("StateMachineDoesNotExist", "State Machine Does Not Exist: '" + arn + "'"));
    }

    Optional<LocalFunction> function(String arn) {
        return blueprint.functions().stream()
                .filter(function -> function.arn().equals(arn))
                .findFirst();
    }

    /** A name is used once. Only while its execution runs does the same name and input give that execution again. */
    synchronized LiveExecution start(
            String machineArn, @Nullable String name, String input, @Nullable LiveExecution parent) {
        if (closed) {
            throw new AwsError(503, "ServiceUnavailable", "The local stack is stopping", Map.of());
        }
        StateMachine machine = machine(machineArn);
        Description description = Description.starting(
                machine, requireNonNullElse(name, UUID.randomUUID().toString()), input);
        checkName(description.name());
        checkInput(input);
        checkDefinition(machine);
        LiveExecution earlier = running.get(description.arn());
        if (earlier != null && earlier.description().input().equals(input)) {
            return earlier;
        }
        if (archive.find(description.arn()).isPresent()) {
            throw new AwsError("ExecutionAlreadyExists", "Execution Already Exists: '" + description.arn() + "'");
        }
        if (running.size() >= maxOpenExecutions) {
            throw new AwsError(LIMIT_EXCEEDED, "The maximum number of running executions has been reached");
        }
        LiveExecution execution = new LiveExecution(this, machine, description, parent);
        archive.save(description);
        running.put(description.arn(), execution);
        activity.start("execution-" + description.name(), () -> end(execution, execution.run()));
        return execution;
    }

    synchronized void limitOpenExecutions(int most) {
        maxOpenExecutions = most;
    }

    private void end(LiveExecution execution, Description description) {
        try {
            if (publish(execution, description)) {
                observer.ended().accept(description);
            }
        } finally {
            execution.ended().complete(description);
        }
    }

    /** After closing nothing is stored, so the next start finds the execution cut short and has it recovered. */
    private synchronized boolean publish(LiveExecution execution, Description description) {
        if (!closed) {
            archive.keep(description.arn(), execution.history());
            archive.save(description);
            running.remove(description.arn());
        }
        return !closed;
    }

    /** Asks an execution to stop, if it is still running, and returns at once. */
    void stop(String arn, @Nullable String error, @Nullable String cause) {
        LiveExecution execution = running.get(describe(arn).arn());
        if (execution != null) {
            execution.stop(error, cause);
        }
    }

    Description describe(String arn) {
        checkArn(arn, "execution");
        return archive.find(arn)
                .orElseThrow(() -> new AwsError("ExecutionDoesNotExist", "Execution Does Not Exist: '" + arn + "'"));
    }

    /** Newest first. */
    List<Description> executionsOf(StateMachine machine) {
        return archive.all().stream()
                .filter(description -> description.machineArn().equals(machine.arn()))
                .sorted(Comparator.comparing(Description::started).reversed())
                .toList();
    }

    /** Of a history that is no longer in memory, only the first and last events are left. */
    synchronized History history(String arn) {
        LiveExecution execution = running.get(arn);
        if (execution != null) {
            return execution.history();
        }
        return archive.history(arn).orElseGet(() -> {
            Description description = describe(arn);
            History history = new History(
                    description.input(), machine(description.machineArn()).roleArn());
            description.outcome().endHistory(history);
            return history;
        });
    }

    Callbacks callbacks() {
        return callbacks;
    }

    Observer observer() {
        return observer;
    }

    Duration shortened(Duration pause) {
        return secondLength.get().multipliedBy(pause.toMillis()).dividedBy(1000);
    }

    @Override
    public synchronized void close() {
        closed = true;
        running.values().forEach(execution -> execution.stop(null, null));
    }

    private static void checkArn(String arn, String kind) {
        if (!arn.matches("arn:[^:]+:states:[^:]+:\\d+:" + kind + ":.+")) {
            throw new AwsError("InvalidArn", "Invalid Arn: '" + arn + "'");
        }
    }

    private static void checkName(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new AwsError("ValidationException", "The name '" + name + "' must have 1 to 80 characters");
        }
        if (!NAME.matcher(name).matches()) {
            throw new AwsError("InvalidName", "Invalid Name: '" + name + "'");
        }
    }

    private static void checkInput(String input) {
        if (!Payloads.fits(input)) {
            throw new AwsError("ValidationException", "The input must be at most " + Payloads.MAX_BYTES + " bytes");
        }
        try {
            Json.MAPPER
                    .readerFor(JsonNode.class)
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(input);
        } catch (JsonProcessingException e) {
            throw new AwsError(
                    "InvalidExecutionInput", "Invalid State Machine Execution Input: '" + e.getOriginalMessage() + "'");
        }
    }

    private static void checkDefinition(StateMachine machine) {
        try {
            var _ = machine.definition().get();
        } catch (InvalidDefinitionException e) {
            throw new AwsError("InvalidDefinition", "Invalid definition of " + machine.name() + ": " + e.getMessage());
        }
    }
}
