package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * Runs one execution.
 *
 * @param context the {@code Execution} and {@code StateMachine} members of the context object
 */
public record Interpreter(Host host, History history, ObjectNode context) {
    /**
     * Gives the execution's output.
     *
     * @throws StateFailure if it fails
     * @throws CancellationException if it is cancelled first
     */
    public JsonNode run(Definition definition, JsonNode input, Cancellation cancellation) {
        return new Branch(this, cancellation, Map.of(), 0).run(definition.flow(), input);
    }
}
