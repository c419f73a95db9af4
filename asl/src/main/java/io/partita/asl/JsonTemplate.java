package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A field's JSON value, in which any string of the form <code>{% … %}</code> is an expression. */
final class JsonTemplate {
    /** What a field's value must be, whether it is written out or computed. */
    record Shape(String description, Predicate<JsonNode> test) {
        static final Shape ANY = new Shape("JSON", _ -> true);
        static final Shape TEXT = new Shape("a string", JsonNode::isTextual);
        static final Shape BOOLEAN = new Shape("a boolean", JsonNode::isBoolean);
        static final Shape ARRAY = new Shape("an array", JsonNode::isArray);
        static final Shape OBJECT = new Shape("an object", JsonNode::isObject);

        static Shape wholeNumber(int least, int most) {
            return new Shape(
                    "a whole number from " + least + " to " + most,
                    value -> value.isInt() && value.intValue() >= least && value.intValue() <= most);
        }
    }

    private final JsonNode json;
    private final String place;
    private final Shape shape;
    private final Map<String, JsonataExpression> expressions = new HashMap<>();

    /** @param members the members of {@code $states} that exist at this place */
    JsonTemplate(JsonNode json, String place, Shape shape, Set<String> members) {
        this.json = json;
        this.place = place;
        this.shape = shape;
        compile(json, place, members);
        if (!(json.isTextual() && expressions.containsKey(json.textValue()))
                && !shape.test().test(json)) {
            throw new InvalidDefinitionException(place, "must be " + shape.description());
        }
    }

    private void compile(JsonNode node, String at, Set<String> members) {
        if (node.isObject()) {
            node.forEachEntry((name, value) -> {
                if (name.endsWith(".$")) {
                    throw new InvalidDefinitionException(at, "the key '" + name + "' is JSONPath, not JSONata");
                }
                compile(value, at + "/" + name, members);
            });
        } else if (node.isArray()) {
            node.forEach(item -> compile(item, at, members));
        } else if (node.isTextual()) {
            String text = node.textValue();
            if (text.length() >= 4 && text.startsWith("{%") && text.endsWith("%}")) {
                expressions.put(text, new JsonataExpression(text.substring(2, text.length() - 2), at, members));
            } else if (text.strip().startsWith("{%") || text.strip().endsWith("%}")) {
                throw new InvalidDefinitionException(at, "an expression must begin with {% and end with %}");
            }
        }
    }

    JsonNode evaluate(Map<String, JsonNode> bindings) {
        JsonNode value = fill(json, bindings);
        if (!shape.test().test(value)) {
            throw new StateFailure(
                    StateFailure.QUERY_EVALUATION_ERROR,
                    "The field '%s' must be %s, but is %s".formatted(place, shape.description(), value));
        }
        return value;
    }

    private JsonNode fill(JsonNode node, Map<String, JsonNode> bindings) {
        if (node.isObject()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            node.forEachEntry((name, value) -> object.set(name, fill(value, bindings)));
            return object;
        }
        if (node.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            node.forEach(item -> array.add(fill(item, bindings)));
            return array;
        }
        JsonataExpression expression = node.isTextual() ? expressions.get(node.textValue()) : null;
        return expression == null ? node : expression.evaluate(bindings);
    }
}
