package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the edits at and below one place in JSON values, as Embulk's column and typecast filters do. */
final class JsonEditor {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonEditor NONE = new JsonEditor();

    private record Pick(String source, JsonNode fallback) {}

    private final Map<String, JsonEditor> below = new HashMap<>();
    private final Map<String, Pick> kept = new LinkedHashMap<>();
    private final Map<String, Pick> added = new LinkedHashMap<>();
    private final Set<String> dropped = new HashSet<>();
    private @Nullable ValueType cast;

    static JsonEditor of(List<JsonEdit> edits) {
        JsonEditor root = new JsonEditor();
        edits.forEach(edit -> root.take(edit, 0));
        return root;
    }

    /** What leads to a kept or added member is kept or added with it. */
    private void take(JsonEdit edit, int depth) {
        String step = edit.path().get(depth);
        JsonEditor next = below.computeIfAbsent(step, _ -> new JsonEditor());
        Map<String, Pick> picks = edit.kind() == JsonEdit.Kind.KEEP ? kept : added;
        if (depth + 1 < edit.path().size()) {
            if (edit.kind() == JsonEdit.Kind.KEEP || edit.kind() == JsonEdit.Kind.ADD) {
                picks.putIfAbsent(
                        step,
                        new Pick(step, isKey(edit.path().get(depth + 1)) ? NODES.objectNode() : NODES.arrayNode()));
            }
            next.take(edit, depth + 1);
            return;
        }
        switch (edit.kind()) {
            case KEEP, ADD -> picks.put(step, new Pick(edit.source(), JsonValues.parse(edit.fallback())));
            case DROP -> dropped.add(step);
            case CAST -> next.cast = edit.type();
        }
    }

    /** Gives a new value, and leaves the given one as it is. */
    JsonNode edit(JsonNode value) {
        if (cast != null && !value.isNull()) {
            return cast(value, cast);
        }
        if (below.isEmpty() || !value.isContainerNode()) {
            return value;
        }
        return value.isObject() ? editObject(value) : editList(value);
    }

    private JsonNode editObject(JsonNode object) {
        ObjectNode result = NODES.objectNode();
        if (kept.isEmpty()) {
            object.forEachEntry((key, member) -> {
                if (!dropped.contains("." + key)) {
                    result.set(key, below.getOrDefault("." + key, NONE).edit(member));
                }
            });
        }
        BiConsumer<String, Pick> put = (step, pick) -> result.set(step.substring(1), picked(object, step, pick));
        Maps.filterKeys(kept, JsonEditor::isKey).forEach(put);
        Maps.filterKeys(added, step -> isKey(step) && !object.has(step.substring(1)))
                .forEach(put);
        return result;
    }

    private JsonNode editList(JsonNode list) {
        ArrayNode result = NODES.arrayNode();
        for (int index = 0; kept.isEmpty() && index < list.size(); index++) {
            String step = below.containsKey(Integer.toString(index)) ? Integer.toString(index) : JsonEdit.EVERY;
            if (!dropped.contains(step)) {
                result.add(below.getOrDefault(step, NONE).edit(list.get(index)));
            }
        }
        kept.forEach((step, pick) -> {
            if (step.equals(JsonEdit.EVERY)) {
                list.forEach(item -> result.add(below.getOrDefault(step, NONE).edit(item)));
            } else if (!isKey(step)) {
                result.add(picked(list, step, pick));
            }
        });
        added.forEach((step, pick) -> {
            if (Ints.tryParse(step) instanceof Integer index && index >= list.size()) {
                result.add(picked(list, step, pick));
            }
        });
        return result;
    }

    private JsonNode picked(JsonNode parent, String step, Pick pick) {
        JsonNode source =
                isKey(pick.source) ? parent.get(pick.source.substring(1)) : parent.get(Integer.parseInt(pick.source));
        return below.getOrDefault(step, NONE).edit(requireNonNullElse(source, pick.fallback));
    }

    private static boolean isKey(String step) {
        return step.startsWith(".");
    }

    private static JsonNode cast(JsonNode value, ValueType type) {
        String text = value.isTextual() ? value.asText() : value.toString();
        if (type == ValueType.LONG && (value.isBoolean() || value.canConvertToLong())) {
            return NODES.numberNode(value.asLong());
        }
        try {
            return type == ValueType.STRING
                    ? NODES.textNode(text)
                    : JsonValues.parse(Typecasts.ofText(text, type).toString());
        } catch (BadValue why) {
            throw why.within(text, "a member");
        }
    }
}
