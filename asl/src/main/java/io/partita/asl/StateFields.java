package io.partita.asl;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.asl.JsonTemplate.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One object of a definition. It remembers the fields that were asked for, so that all others can be refused. */
final class StateFields {
    private final JsonNode json;
    private final String place;
    private final Set<String> known = new HashSet<>(Set.of("Comment"));

    private StateFields(JsonNode json, String place) {
        this.json = json;
        this.place = place;
    }

    static <T> T read(JsonNode json, String place, Function<StateFields, T> reader) {
        StateFields fields = new StateFields(json, place);
        fields.check(json.isObject(), "must be an object");
        T value = reader.apply(fields);
        json.forEachEntry((name, _) ->
                fields.check(fields.known.contains(name), "the field '" + name + "' is not supported here"));
        return value;
    }

    String placeOf(String name) {
        return place + "/" + name;
    }

    void check(boolean holds, String problem) {
        if (!holds) {
            throw refusal(problem);
        }
    }

    InvalidDefinitionException refusal(String problem) {
        return new InvalidDefinitionException(place, problem);
    }

    Optional<JsonNode> optional(String name, Shape shape) {
        known.add(name);
        JsonNode value = json.get(name);
        check(value == null || shape.test().test(value), name + " must be " + shape.description());
        return Optional.ofNullable(value);
    }

    JsonNode required(String name, Shape shape) {
        return optional(name, shape).orElseThrow(() -> refusal("the field '" + name + "' is required"));
    }

    Optional<String> text(String name) {
        return optional(name, Shape.TEXT).map(JsonNode::textValue);
    }

    String requiredText(String name) {
        return required(name, Shape.TEXT).textValue();
    }

    /** The field's value, which must be one of the choices; the first of them if it is left out. */
    String oneOf(String name, String... choices) {
        String value = text(name).orElse(choices[0]);
        check(List.of(choices).contains(value), name + " must be " + String.join(" or ", choices));
        return value;
    }

    Optional<JsonTemplate> template(String name, Shape shape, Set<String> members) {
        return optional(name, Shape.ANY).map(value -> new JsonTemplate(value, placeOf(name), shape, members));
    }

    <T> List<T> list(String name, Function<StateFields, T> reader) {
        List<T> values = new ArrayList<>();
        optional(name, Shape.ARRAY)
                .ifPresent(items -> items.forEach(
                        item -> values.add(read(item, placeOf(name) + "[" + values.size() + "]", reader))));
        return List.copyOf(values);
    }
}
