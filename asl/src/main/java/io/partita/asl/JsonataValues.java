package io.partita.asl;

import com.dashjoin.jsonata.Jsonata;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts between JSON and the JSONata library's values, in which Java's null means undefined. */
final class JsonataValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final double LARGEST_EXACT_INTEGER = 0x1p53;

    private JsonataValues() {}

    /** A fresh copy, since the library changes some of the lists that it is given. */
    static Object fromJson(JsonNode json) {
        return switch (json.getNodeType()) {
            case OBJECT -> {
                Map<String, Object> members = new LinkedHashMap<>();
                json.forEachEntry((name, value) -> members.put(name, fromJson(value)));
                yield members;
            }
            case ARRAY ->
                json.valueStream().map(JsonataValues::fromJson).collect(Collectors.toCollection(ArrayList::new));
            case NUMBER -> number(json.doubleValue()).numberValue();
            case BOOLEAN -> json.booleanValue();
            case STRING -> json.textValue();
            case NULL -> Jsonata.NULL_VALUE;
            case BINARY, MISSING, POJO -> throw new IllegalArgumentException("not JSON: " + json.getNodeType());
        };
    }

    static JsonNode toJson(@Nullable Object value) {
        if (value == null || Jsonata.NULL_VALUE.equals(value)) {
            return NODES.nullNode();
        }
        return switch (value) {
            case Map<?, ?> members -> {
                ObjectNode object = NODES.objectNode();
                members.forEach((name, member) -> object.set(String.valueOf(name), toJson(member)));
                yield object;
            }
            case List<?> items ->
                NODES.arrayNode()
                        .addAll(items.stream().map(JsonataValues::toJson).toList());
            case Number number -> number(number.doubleValue());
            case Boolean truth -> NODES.booleanNode(truth);
            case String text -> NODES.textNode(text);
            default -> throw new IllegalArgumentException("the result is not a JSON value");
        };
    }

    /** JSONata has doubles only, and writes the whole ones without a fraction. */
    private static JsonNode number(double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("the number " + value + " is out of range");
        }
        if (value != Math.rint(value) || Math.abs(value) > LARGEST_EXACT_INTEGER) {
            return NODES.numberNode(value);
        }
        return Math.abs(value) <= Integer.MAX_VALUE ? NODES.numberNode((int) value) : NODES.numberNode((long) value);
    }
}
