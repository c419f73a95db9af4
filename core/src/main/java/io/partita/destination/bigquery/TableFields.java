package io.partita.destination.bigquery;

import static io.partita.ingest.Field.columnName;
import static java.util.Objects.requireNonNullElse;

import io.partita.ingest.Binding;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import io.partita.project.load.ColumnOption;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.LoadTypes;
import io.partita.project.load.Schema;
import io.partita.spi.BigQuery.Field;
import io.partita.spi.BigQuery.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out the table's columns after the load. The staging table gets the same ones, so that a copy job can publish
 * in every mode, although it takes no schema update options.
 *
 * @param live the columns that the table has now
 * @param whole whether they are replaced along with the rows
 */
record TableFields(LoadSpec spec, List<Field> live, List<Field> template, boolean whole) {
    private static final String RECORD = "RECORD";
    private static final Set<String> UNREAD_TYPES = Set.of("INTERVAL", "RANGE");

    static Map<String, Field> byName(List<Field> fields) {
        Map<String, Field> found = new LinkedHashMap<>();
        fields.forEach(field -> found.put(columnName(field.name()), field));
        return found;
    }

    /** The columns that the new rows must fit. */
    List<Field> kept() {
        return whole ? List.of() : schema().allowsRelaxation() ? relaxed(live) : live;
    }

    /** How the files' values are to be read for the columns that BigQuery has. */
    Map<String, ColumnOption> described() {
        Map<String, ColumnOption> options = new HashMap<>();
        for (List<Field> fields : List.of(kept(), template)) {
            byName(fields)
                    .forEach((name, field) ->
                            options.put(name, ColumnOption.of(Settings.of(spec.file(), asOption(field)))));
        }
        return options;
    }

    List<Field> after(List<Binding> bindings) {
        Map<String, Field> wanted = byName(template);
        schema().declared().forEach(option -> wanted.put(option.name(), fieldOf(option)));
        Map<String, Field> kept = byName(kept());
        for (Binding binding : bindings) {
            if (binding.type() instanceof ValueType type) {
                wanted.computeIfAbsent(
                        binding.field().columnName(),
                        name -> kept.getOrDefault(
                                name, blank(binding.field().name(), type == ValueType.JSON ? ValueType.STRING : type)));
            }
        }
        schema().options().forEach(option -> wanted.computeIfPresent(option.name(), (_, field) -> with(option, field)));
        List<Field> fields = List.copyOf(wanted.values());
        return whole || live.isEmpty() ? inheriting(fields, live) : merged("", live, fields);
    }

    private List<Field> merged(String path, List<Field> own, List<Field> wanted) {
        Map<String, Field> rest = byName(wanted);
        List<Field> merged = new ArrayList<>();
        own.forEach(field -> merged.add(merged(path + field.name(), field, rest.remove(columnName(field.name())))));
        if (schema().allowsAddition()) {
            // The rows that are there have no value for it.
            rest.values().forEach(added -> merged.add(relaxed(added, added.fields())));
        } else if (!path.isEmpty() && !rest.isEmpty()) {
            throw spec.error(
                    "the table has no field '%s%s'. Set schema_update_options: [ALLOW_FIELD_ADDITION] to add it"
                            .formatted(path, rest.keySet().iterator().next()));
        }
        return merged;
    }

    private Field merged(String path, Field own, @Nullable Field wanted) {
        if (wanted == null) {
            if (own.mode() == Mode.REQUIRED && !schema().allowsRelaxation()) {
                throw spec.error(
                        "the column '%s' is REQUIRED in the table, and the load does not have it. Set schema_update_options: [ALLOW_FIELD_RELAXATION] to allow nulls"
                                .formatted(path));
            }
            return relaxed(own, own.fields());
        }
        if (!describe(own).equals(describe(wanted))) {
            throw spec.error(
                    "the column '%s' is %s in the table, and would be %s. Replace the whole table, or correct the type"
                            .formatted(path, describe(own), describe(wanted)));
        }
        boolean relaxes = schema().allowsRelaxation() && wanted.mode() == Mode.NULLABLE;
        return new Field(
                own.name(),
                own.type(),
                relaxes ? Mode.NULLABLE : own.mode(),
                wanted.description() == null ? own.description() : wanted.description(),
                merged(path + ".", own.fields(), wanted.fields()),
                own.others());
    }

    /** Replacing a table's rows must not take a column's policy tags away, nor its description. */
    private static List<Field> inheriting(List<Field> fields, List<Field> earlier) {
        Map<String, Field> before = byName(earlier);
        return fields.stream()
                .map(field -> {
                    Field old = before.getOrDefault(columnName(field.name()), field);
                    Map<String, Object> others = new HashMap<>(field.others());
                    if (old.others().get("policyTags") instanceof Object tags) {
                        others.putIfAbsent("policyTags", tags);
                    }
                    return new Field(
                            field.name(),
                            field.type(),
                            field.mode(),
                            field.description() == null ? old.description() : field.description(),
                            inheriting(field.fields(), old.fields()),
                            others);
                })
                .toList();
    }

    private static Field fieldOf(ColumnOption option) {
        return with(option, blank(option.written(), ValueType.STRING));
    }

    private static Field with(ColumnOption option, Field field) {
        ValueType type = option.type();
        return new Field(
                field.name(),
                type == null
                        ? field.type()
                        : option.fields().isEmpty()
                                ? requireNonNullElse(option.textType(), LoadTypes.bigQueryType(type))
                                : RECORD,
                option.mode() == null
                        ? field.mode()
                        : Mode.valueOf(option.mode().name()),
                option.description() == null ? field.description() : option.description(),
                type == null
                        ? field.fields()
                        : option.fields().stream().map(TableFields::fieldOf).toList(),
                field.others());
    }

    private static Field blank(String written, ValueType type) {
        return new Field(
                io.partita.ingest.Field.safeName(written),
                LoadTypes.bigQueryType(type),
                Mode.NULLABLE,
                null,
                List.of(),
                Map.of());
    }

    private static List<Field> relaxed(List<Field> fields) {
        return fields.stream()
                .map(field -> relaxed(field, relaxed(field.fields())))
                .toList();
    }

    private static Field relaxed(Field field, List<Field> members) {
        Mode mode = field.mode() == Mode.REQUIRED ? Mode.NULLABLE : field.mode();
        return new Field(field.name(), field.type(), mode, field.description(), members, field.others());
    }

    private static Map<String, @Nullable Object> asOption(Field field) {
        Map<String, @Nullable Object> option = new HashMap<>();
        option.put("name", field.name());
        option.put("type", UNREAD_TYPES.contains(field.type()) ? "STRING" : field.type());
        option.put("mode", field.mode().name());
        option.put("fields", field.fields().stream().map(TableFields::asOption).toList());
        return option;
    }

    private static String describe(Field field) {
        return (field.mode() == Mode.REPEATED ? "REPEATED " : "") + field.type();
    }

    private Schema schema() {
        return spec.output().schema();
    }
}
