package io.partita.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks JSON against a record, which becomes a Map with every member, or against a list, which becomes a List. */
final class NestedValues {
    private final Binding binding;
    private final String name;
    private final boolean ignoresUnknown;
    private final Map<String, NestedValues> members = new LinkedHashMap<>();
    private @Nullable NestedValues items;
    private @Nullable ValueReader scalars;

    NestedValues(Binding binding, Notations notations, Consumer<String> warn) {
        this.binding = binding;
        this.name = binding.field().name();
        this.ignoresUnknown = notations.options().has(ReadOptions.Rule.IGNORE_UNKNOWN);
        if (binding.nesting() instanceof Binding.Nesting nesting) {
            for (Binding member : nesting.members()) {
                members.put(member.field().name(), new NestedValues(member, notations, warn));
            }
            items = nesting.item() instanceof Binding item ? new NestedValues(item, notations, warn) : null;
        } else {
            scalars = new ValueReader(
                    binding, Notations.of(List.of(binding.field()), notations.options(), null, Extent.ALL), 0, warn);
        }
    }

    /** @throws BadValue if the JSON has another shape */
    @Nullable
    Object read(@Nullable JsonNode value) {
        if (value == null || value.isNull()) {
            if (binding.required()) {
                throw new BadValue("lacks the REQUIRED field " + name);
            }
            return null;
        }
        if (scalars != null) {
            String text = JsonRecords.textOf(value, binding.field().type());
            try {
                return scalars.read(text);
            } catch (BadValue why) {
                throw why.within(String.valueOf(text), name);
            }
        }
        if (items == null ? !value.isObject() : !value.isArray()) {
            throw new BadValue("has no %s for %s".formatted(items == null ? "object" : "list", name));
        }
        return items == null
                ? record(value)
                : value.valueStream().<@Nullable Object>map(items::read).toList();
    }

    private Map<String, @Nullable Object> record(JsonNode value) {
        Map<String, JsonNode> found = new HashMap<>();
        value.forEachEntry((written, member) -> {
            String key = members.containsKey(written) ? written : Field.columnName(written);
            if (found.put(key, member) != null || (!ignoresUnknown && !members.containsKey(key))) {
                throw new BadValue("has the key %s, which is repeated or not among the fields of %s"
                        .formatted(Notes.quote(written), name));
            }
        });
        Map<String, @Nullable Object> record = new LinkedHashMap<>();
        members.forEach((key, member) -> record.put(key, member.read(found.get(key))));
        return record;
    }
}
