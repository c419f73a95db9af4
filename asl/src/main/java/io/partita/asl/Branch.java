package io.partita.asl;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.asl.MachineState.Catcher;
import io.partita.asl.MachineState.ErrorHandling;
import io.partita.asl.MachineState.Exit;
import io.partita.asl.MachineState.Flow;
import io.partita.asl.MachineState.Rule;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thread's walk through a flow: an execution's, or a Map iteration's. It has a scope of variables of its own. */
final class Branch {
    private record Step(
            JsonNode output, JsonNode assigned, @Nullable String next) {}

    private final Interpreter interpreter;
    private final Cancellation cancellation;
    private final Map<String, JsonNode> variables;
    private long lastEvent;

    Branch(Interpreter interpreter, Cancellation cancellation, Map<String, JsonNode> variables, long lastEvent) {
        this.interpreter = interpreter;
        this.cancellation = cancellation;
        this.variables = new HashMap<>(variables);
        this.lastEvent = lastEvent;
    }

    /** A branch that starts with this one's variables, and whose own assignments stay its own. */
    Branch fork(Cancellation cancellationOfFork) {
        return new Branch(interpreter, cancellationOfFork, variables, lastEvent);
    }

    Host host() {
        return interpreter.host();
    }

    Cancellation cancellation() {
        return cancellation;
    }

    void record(String type, @Nullable ObjectNode details) {
        lastEvent = interpreter.history().add(type, lastEvent, details);
    }

    JsonNode run(Flow flow, JsonNode input) {
        JsonNode data = input;
        String name = flow.startAt();
        while (name != null) {
            Step step = visit(name, requireNonNull(flow.states().get(name)), data);
            data = step.output();
            name = step.next();
        }
        return data;
    }

    private Step visit(String name, MachineState state, JsonNode input) {
        cancellation.check();
        interpreter.host().entering(name);
        cancellation.check();
        interpreter.host().countTransition();
        record(state.type() + "StateEntered", History.payload(named(name), "input", Payloads.text(input, name)));
        Step step;
        try {
            step = execute(state, Visit.enter(name, input, variables, interpreter.context()));
        } catch (CancellationException e) {
            record(state.type() + "StateAborted", null);
            throw e;
        }
        ObjectNode details =
                History.payload(named(name), "output", step.output().toString());
        step.assigned().forEachEntry((variable, value) -> {
            variables.put(variable, value);
            details.withObjectProperty("assignedVariables").put(variable, value.toString());
        });
        record(state.type() + "StateExited", details);
        return step;
    }

    private Step execute(MachineState state, Visit visit) {
        return switch (state) {
            case MachineState.TaskState task ->
                attempt(visit, task.errors(), task.exit(), new TaskCall(this, task)::run);
            case MachineState.MapState map ->
                attempt(visit, map.errors(), map.exit(), tried -> new MapRun(this, map, tried).run());
            case MachineState.ChoiceState choice -> leave(visit, choose(choice, visit));
            case MachineState.WaitState wait -> {
                sleep(visit.evaluate(wait.seconds()).intValue());
                yield leave(visit, wait.exit());
            }
            case MachineState.PassState pass -> leave(visit, pass.exit());
            case MachineState.SucceedState succeed -> leave(visit, succeed.exit());
            case MachineState.FailState fail ->
                throw new StateFailure(text(visit, fail.error()), text(visit, fail.cause()));
        };
    }

    private static @Nullable String text(Visit visit, @Nullable JsonTemplate template) {
        return template == null ? null : visit.evaluate(template).textValue();
    }

    private static Exit choose(MachineState.ChoiceState choice, Visit visit) {
        for (Rule rule : choice.rules()) {
            if (visit.evaluate(rule.condition()).booleanValue()) {
                return rule.exit();
            }
        }
        if (choice.otherwise().next() == null) {
            throw new StateFailure(
                    StateFailure.NO_CHOICE_MATCHED,
                    "No rule of '" + visit.name() + "' matched, and it has no Default.");
        }
        return choice.otherwise();
    }

    /** Only the first retrier that matches an error counts. Once it is used up, the catchers have their turn. */
    private Step attempt(Visit first, ErrorHandling errors, Exit exit, Function<Visit, JsonNode> work) {
        Map<Retrier, Integer> retries = new HashMap<>();
        for (int count = 0; ; count++) {
            Visit visit = first.withRetryCount(count);
            try {
                JsonNode result = work.apply(visit);
                return leave(visit, exit, result, Map.of("result", result));
            } catch (StateFailure failure) {
                Retrier retrier =
                        firstFor(failure, errors.retriers(), Retrier::errors).orElse(null);
                if (retrier == null || retries.getOrDefault(retrier, 0) >= retrier.maxAttempts()) {
                    Catcher catcher = firstFor(failure, errors.catchers(), Catcher::errors)
                            .orElseThrow(() -> failure);
                    return leave(
                            visit, catcher.exit(), failure.errorOutput(), Map.of("errorOutput", failure.errorOutput()));
                }
                sleep(retrier.delaySeconds(
                        retries.merge(retrier, 1, Integer::sum) - 1,
                        interpreter.host().random()));
                interpreter.host().countTransition();
            }
        }
    }

    private static <T> Optional<T> firstFor(StateFailure failure, List<T> entries, Function<T, List<String>> errors) {
        return entries.stream()
                .filter(entry -> failure.matches(errors.apply(entry)))
                .findFirst();
    }

    private static Step leave(Visit visit, Exit exit) {
        return leave(visit, exit, visit.input(), Map.of());
    }

    private static Step leave(Visit visit, Exit exit, JsonNode defaultOutput, Map<String, JsonNode> members) {
        JsonNode assigned = exit.assign() == null ? History.details() : visit.evaluate(exit.assign(), members);
        JsonNode output = exit.output() == null ? defaultOutput : visit.evaluate(exit.output(), members);
        Payloads.text(assigned, visit.name());
        Payloads.text(output, visit.name());
        return new Step(output, assigned, exit.next());
    }

    private void sleep(double seconds) {
        interpreter.host().sleep(Duration.ofMillis((long) (seconds * 1000)), cancellation);
    }

    private static ObjectNode named(String name) {
        return History.details().put("name", name);
    }
}
