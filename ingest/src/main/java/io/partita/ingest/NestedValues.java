package io.partita.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks JSON against a record or a list. What it gives has every member, and times and numerics as plain text. */
final class NestedValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Binding binding;
    private final String name;
    private final boolean ignoresUnknown;
    private final Map<String, NestedValues> members = new LinkedHashMap<>();
    private @Nullable NestedValues items;
    private @Nullable Values scalars;

    NestedValues(Binding binding, Notations notations, Consumer<String> warn) {
        this.binding = binding;
        this.name = binding.field().name();
        this.ignoresUnknown = notations.options().has(ReadOptions.Rule.IGNORE_UNKNOWN);
        if (binding.nesting() instanceof Binding.Nesting nesting) {
            nesting.members()
                    .forEach(member -> members.put(member.field().name(), new NestedValues(member, notations, warn)));
            items = nesting.item() instanceof Binding item ? new NestedValues(item, notations, warn) : null;
        } else {
            scalars = new Values(binding, notations.within(binding.field()), 0, warn);
        }
    }

    /** @throws BadValue if the JSON has another shape */
    JsonNode read(JsonNode value) {
        String text = scalars == null
                ? null
                : JsonRecords.textOf(value, binding.field().type());
        if (value.isNull() || value.isMissingNode()) {
            if (binding.required()) {
                throw new BadValue("lacks the REQUIRED field " + name);
            }
            return NODES.nullNode();
        }
        if (scalars != null && text != null) {
            return scalar(scalars, text);
        }
        if (items instanceof NestedValues item) {
            if (!value.isArray()) {
                throw new BadValue("has no list for " + name);
            }
            return NODES.arrayNode().addAll(value.valueStream().map(item::read).toList());
        }
        return record(value);
    }

    private JsonNode record(JsonNode value) {
        if (!value.isObject()) {
            throw new BadValue("has no object for " + name);
        }
        Map<String, JsonNode> found = new HashMap<>();
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            String key = members.containsKey(member.getKey()) ? member.getKey() : Field.columnName(member.getKey());
            if (found.put(key, member.getValue()) != null || (!ignoresUnknown && !members.containsKey(key))) {
                throw new BadValue("has the key %s, which is repeated or not among the fields of %s"
                        .formatted(Notes.quote(member.getKey()), name));
            }
        }
        ObjectNode record = NODES.objectNode();
        members.forEach((key, member) -> record.set(key, member.read(found.getOrDefault(key, NODES.missingNode()))));
        return record;
    }

    private JsonNode scalar(Values reader, String text) {
        try {
            return switch (reader.read(text)) {
                case null -> NODES.nullNode();
                case Long number -> NODES.numberNode(number);
                case Double number -> NODES.numberNode(number);
                case BigDecimal number -> NODES.textNode(number.toPlainString());
                case Boolean flag -> NODES.booleanNode(flag);
                case Instant time -> NODES.textNode(TIME.format(time));
                case Object other -> NODES.textNode(other.toString());
            };
        } catch (BadValue why) {
            throw why.within(text, name);
        }
    }
}
