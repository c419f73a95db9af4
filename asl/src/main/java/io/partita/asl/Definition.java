package io.partita.asl;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import io.partita.asl.JsonTemplate.Shape;
import io.partita.asl.MachineState.Exit;
import io.partita.asl.MachineState.Flow;
import io.partita.base.Json;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A state machine's definition that has passed the checks which AWS makes on creating one. */
public final class Definition {
    private static final int MAX_STATE_NAME_LENGTH = 80;

    private final Flow flow;
    private final Duration timeout;

    private Definition(StateFields fields) {
        fields.check(fields.text("QueryLanguage").equals(Optional.of("JSONata")), "QueryLanguage must be JSONata");
        fields.oneOf("Version", "1.0");
        this.timeout = fields.optional("TimeoutSeconds", Shape.wholeNumber(1, StateParser.MAX_SECONDS))
                .map(seconds -> Duration.ofSeconds(seconds.intValue()))
                .orElse(Duration.ofDays(365));
        this.flow = StateParser.flow(fields);
    }

    /** Reads a definition, or throws an {@link InvalidDefinitionException} that names the place and the fault. */
    public static Definition parse(String json) {
        try {
            JsonNode tree = Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(json);
            Definition definition = StateFields.read(tree, "", Definition::new);
            checkNames(definition.flow, new HashSet<>(), Set.of());
            return definition;
        } catch (JsonProcessingException e) {
            throw new InvalidDefinitionException("", "invalid JSON: " + e.getOriginalMessage());
        }
    }

    /** How long an execution may take. */
    public Duration timeout() {
        return timeout;
    }

    Flow flow() {
        return flow;
    }

    /** State names are unique in the whole machine, and a Map's states may not assign a variable of an outer scope. */
    private static void checkNames(Flow flow, Set<String> stateNames, Set<String> outerVariables) {
        checkTransitions(flow);
        Set<String> variables = new HashSet<>(outerVariables);
        flow.states().forEach((name, state) -> {
            check(name.length() <= MAX_STATE_NAME_LENGTH, name, "the name is longer than 80 characters");
            check(stateNames.add(name), name, "another state has the same name");
            state.exits().stream().flatMap(exit -> exit.variables().stream()).forEach(variable -> {
                check(!outerVariables.contains(variable), name, "$" + variable + " belongs to an outer scope");
                variables.add(variable);
            });
        });
        for (MachineState state : flow.states().values()) {
            if (state instanceof MachineState.MapState map) {
                checkNames(map.processor(), stateNames, variables);
            }
        }
    }

    private static void checkTransitions(Flow flow) {
        Traverser<String> transitions = Traverser.forGraph(name -> {
            check(flow.states().containsKey(name), name, "a transition leads here, but its scope has no such state");
            return requireNonNull(flow.states().get(name)).exits().stream()
                    .map(Exit::next)
                    .filter(Objects::nonNull)
                    .toList();
        });
        Set<String> reached = Sets.newHashSet(transitions.breadthFirst(flow.startAt()));
        flow.states()
                .keySet()
                .forEach(name -> check(reached.contains(name), name, "no transition leads to this state"));
    }

    private static void check(boolean holds, String state, String problem) {
        if (!holds) {
            throw new InvalidDefinitionException(state, problem);
        }
    }
}
