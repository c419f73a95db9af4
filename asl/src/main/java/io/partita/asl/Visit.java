package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;

/** One stay in a state, and what its expressions can see. Variables keep the values that they had on entry. */
record Visit(String name, JsonNode input, Map<String, JsonNode> variables, ObjectNode context) {
    static Visit enter(String name, JsonNode input, Map<String, JsonNode> variables, ObjectNode executionContext) {
        ObjectNode context = executionContext.objectNode().setAll(executionContext);
        context.putObject("State")
                .put("Name", name)
                .put("EnteredTime", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        return new Visit(name, input, Map.copyOf(variables), context);
    }

    Visit withRetryCount(int retries) {
        ObjectNode state = context.required("State").deepCopy();
        return withContext("State", state.put("RetryCount", retries));
    }

    Visit withItem(int index, JsonNode value) {
        ObjectNode map = context.objectNode();
        map.putObject("Item").put("Index", index).set("Value", value);
        return withContext("Map", map);
    }

    Visit withTaskToken(String token) {
        return withContext("Task", context.objectNode().put("Token", token));
    }

    private Visit withContext(String member, JsonNode value) {
        ObjectNode changed = context.objectNode().setAll(context);
        changed.set(member, value);
        return new Visit(name, input, variables, changed);
    }

    JsonNode evaluate(JsonTemplate template) {
        return evaluate(template, Map.of());
    }

    /** @param members further members of {@code $states} */
    JsonNode evaluate(JsonTemplate template, Map<String, JsonNode> members) {
        ObjectNode states = context.objectNode().setAll(members);
        states.set("input", input);
        states.set("context", context);
        Map<String, JsonNode> bindings = new HashMap<>(variables);
        bindings.put("states", states);
        return template.evaluate(bindings);
    }
}
