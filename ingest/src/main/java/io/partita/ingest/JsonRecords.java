package io.partita.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.ingest.ReadOptions.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The objects of a JSON file, with each field taken from its key. */
record JsonRecords(TextFile text, ReadOptions options) implements TextRecords {

    /** A value as the text that a column of some type reads. */
    static @Nullable String textOf(JsonNode value, ValueType type) {
        if (value.isNull() || value.isMissingNode()) {
            return null;
        }
        return value.isContainerNode() || type == ValueType.JSON ? value.toString() : value.asText();
    }

    /** The keys of the first records. */
    @Override
    public List<Heading> headings() {
        Map<String, Heading> byName = new LinkedHashMap<>();
        each(
                Extent.START,
                (_, record) -> record.properties().forEach(member -> {
                    JsonNode value = member.getValue();
                    ValueType type =
                            value.isContainerNode() ? ValueType.JSON : value.isTextual() ? ValueType.STRING : null;
                    String name = Field.columnName(member.getKey());
                    Heading known = byName.get(name);
                    if (known == null || (type != null && known.type() != ValueType.JSON)) {
                        String key = known == null ? member.getKey() : known.name();
                        byName.put(name, new Heading(key, key, type));
                    }
                }),
                _ -> {});
        if (byName.size() > MAX_COLUMNS || byName.containsKey("")) {
            throw Notes.refusal(
                    text.name(),
                    "it has an empty key, or more than the limit of %d. List the columns under %s",
                    MAX_COLUMNS,
                    options.advice().types());
        }
        return List.copyOf(byName.values());
    }

    @Override
    public boolean hasHeader() {
        return !text.isBlank();
    }

    @Override
    public String delimiter() {
        return ",";
    }

    @Override
    public void read(Extent extent, List<Field> fields, Notes notes, Consumer<Row> rows) {
        Set<String> keys = fields.stream()
                .map(field -> field.pointer() instanceof String pointer
                        ? JsonPointer.compile(pointer).getMatchingProperty()
                        : field.name())
                .collect(Collectors.toSet());
        Map<String, String> keysByName = new HashMap<>();
        keys.forEach(key -> keysByName.put(Field.columnName(key), key));
        boolean refusesUnknown = options.has(Rule.REQUIRE_NAMES) && !options.has(Rule.IGNORE_UNKNOWN);
        each(
                extent,
                (line, value) -> {
                    if (!(value instanceof ObjectNode record)) {
                        rows.accept(Row.uncut(
                                line,
                                value,
                                value.isArray()
                                        ? " is a list. To read its items as rows, set flatten_json_array: true"
                                        : " is not a JSON object"));
                        return;
                    }
                    String unknown = respellKeys(record, keys, keysByName);
                    if (unknown != null && refusesUnknown) {
                        rows.accept(Row.uncut(
                                line,
                                value,
                                " has the key %s, which the first rows lack. List the columns under %s, or set ignore_unknown_values"
                                        .formatted(
                                                Notes.quote(unknown),
                                                options.advice().types())));
                        return;
                    }
                    if (unknown != null) {
                        notes.add(
                                "key",
                                text.name(),
                                "line %d has the key %s; keys that are not among the columns are left out",
                                line,
                                Notes.quote(unknown));
                    }
                    List<@Nullable String> texts = new ArrayList<>(fields.size());
                    for (Field field : fields) {
                        texts.add(textOf(
                                field.pointer() == null ? record.path(field.name()) : record.at(field.pointer()),
                                field.type()));
                    }
                    rows.accept(Row.untyped(line, texts, null));
                },
                rows);
    }

    /** Lets {@code Order ID} stand for {@code order_id}, and gives a key that stands for no field. */
    private static @Nullable String respellKeys(ObjectNode record, Set<String> keys, Map<String, String> keysByName) {
        String unknown = null;
        for (Map.Entry<String, JsonNode> member : List.copyOf(record.properties())) {
            if (!keys.contains(member.getKey()) && !member.getValue().isNull()) {
                String key = keysByName.get(Field.columnName(member.getKey()));
                if (key == null || record.putIfAbsent(key, member.getValue()) != null) {
                    unknown = requireNonNullElse(unknown, member.getKey());
                }
            }
        }
        return unknown;
    }

    /** A file that is one list can only mean its items. */
    private void each(Extent extent, BiConsumer<Long, JsonNode> records, Consumer<Row> bad) {
        boolean flattens = options.has(Rule.FLATTEN_LISTS)
                || (options.root().isEmpty() && text.start().stripLeading().startsWith("["));
        JsonPointer root = JsonPointer.compile(options.root());
        text.read(extent, lines -> new JsonValues(text.name(), lines, root, flattens, records, bad).read());
    }
}
