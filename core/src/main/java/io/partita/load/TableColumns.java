package io.partita.load;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Lists;
import io.partita.base.Column;
import io.partita.catalog.SchemaChange;
import io.partita.ingest.Binding;
import io.partita.ingest.Bounds;
import io.partita.ingest.Field;
import io.partita.ingest.Filtering;
import io.partita.ingest.Term;
import io.partita.ingest.ValueType;
import io.partita.project.load.ColumnOption;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.LoadTypes;
import io.partita.project.load.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Matches the files' columns with the table's, by name. A column takes the first type that it finds in:
 * {@code column_options}; the schema file or template; the table, if that keeps its rows; the files.
 */
public final class TableColumns {
    private final LoadSpec spec;
    private final Schema schema;
    private final Map<String, ColumnOption> options = new HashMap<>();
    private final Map<String, Column> declared;
    private final Map<String, Column> kept;
    private final Map<String, ColumnOption> described;
    private final int timeScale;
    private final Consumer<String> warn;
    private final List<Binding> bindings;

    TableColumns(LoadSpec spec, Filtering filtered, LoadTarget target, Consumer<String> warn) {
        this.timeScale = target.times().scale;
        this.described = target.described();
        this.spec = spec;
        this.schema = spec.output().schema();
        this.warn = warn;
        this.kept = SchemaChange.byName(target.kept());
        this.declared = SchemaChange.byName(target.template());
        for (ColumnOption column : schema.declared()) {
            String type = ColumnBindings.hiveType(
                    new ColumnBindings(schema, false, timeScale).member(column, schema.defaultZone()));
            declared.put(column.name(), new Column(column.name(), type));
            options.put(column.name(), column);
        }
        List<String> names = Lists.transform(filtered.names(), Field::columnName);
        for (ColumnOption option : schema.options()) {
            if (!names.contains(option.name())) {
                throw spec.error("column_options names '%s', but %s are %s"
                        .formatted(
                                option.name(),
                                spec.filters().isEmpty() ? "the files' columns" : "the columns after the filters",
                                names));
            }
            options.merge(option.name(), option, (earlier, later) -> later.over(earlier));
        }
        this.bindings = filtered.columns().stream().map(this::bind).toList();
        check(names);
    }

    public List<Binding> bindings() {
        return bindings;
    }

    /** A column of the files that the table gets, and that an option names. */
    public Binding named(String column, String option) {
        return bindings.stream()
                .filter(binding -> binding.field().columnName().equals(column))
                .filter(binding -> binding.type() != null)
                .findFirst()
                .orElseThrow(() ->
                        spec.error("%s names '%s', which is not one of the loaded columns".formatted(option, column)));
    }

    public Map<String, String> commentsOver(Map<String, String> others) {
        Map<String, String> comments = new TreeMap<>(others);
        options.forEach((name, option) ->
                comments.compute(name, (_, old) -> option.description() == null ? old : option.description()));
        return comments;
    }

    /** The columns of the schema file or template that the table gets, in their order, whether or not the files have them. */
    public List<Column> declared() {
        return declared.values().stream()
                .filter(column -> kept.isEmpty() || kept.containsKey(column.name()) || schema.allowsAddition())
                .map(column -> kept.getOrDefault(column.name(), column))
                .toList();
    }

    private Binding bind(Filtering.Output column) {
        Field field = column.field();
        String name = field.columnName();
        ColumnOption blank = ColumnOption.blank(name);
        ColumnOption option = options.getOrDefault(name, blank).over(described.getOrDefault(name, blank));
        if (isLeftOut(name)) {
            return new Binding(field, null, Bounds.widest(field.type()), false, "", field.zone(), null);
        }
        ValueType type = option.isNested()
                ? ValueType.JSON
                : requireNonNullElseGet(
                        option.type(), () -> typeIn(declared.getOrDefault(name, kept.get(name)), field));
        boolean inferred = spec.parser().columns().isEmpty() && column.term() instanceof Term.Read;
        Binding binding = new ColumnBindings(schema, inferred, timeScale).of(field, type, option);
        String hiveType = ColumnBindings.hiveType(binding);
        if (kept.get(name) instanceof Column live
                && !described.containsKey(name)
                && !live.type().equals(hiveType)) {
            throw spec.error(
                    "the column '%s' is %s in the table, and would be %s. Replace the whole table, or correct the type"
                            .formatted(name, live.type(), hiveType));
        }
        if (!binding.isPossible()) {
            throw spec.error(
                    "the column '%s' is read as %s, which cannot become the table's %s. Correct one of the types"
                            .formatted(name, field.type(), type));
        }
        return binding;
    }

    private ValueType typeIn(@Nullable Column column, Field field) {
        if (column == null || column.type().equals(LoadTypes.hiveType(field.type()))) {
            return field.type();
        }
        return LoadTypes.ofHiveType(column.type())
                .orElseThrow(() -> spec.error(
                        "the column '%s' is %s in the table, which a load cannot write. Describe a record or a list in column_options; convert other types in a model"
                                .formatted(column.name(), column.type())));
    }

    private boolean isLeftOut(String name) {
        boolean undeclared = !declared.isEmpty() && !declared.containsKey(name);
        if (!undeclared && (kept.isEmpty() || kept.containsKey(name) || schema.allowsAddition())) {
            return false;
        }
        String where =
                undeclared ? "the schema" : spec.output().destination().table().toString();
        if (!schema.ignoresUnknownValues()) {
            throw spec.error(
                    "the files have the column '%s', and %s does not. %s, or set ignore_unknown_values to leave it out"
                            .formatted(
                                    name,
                                    where,
                                    undeclared
                                            ? "Add it there"
                                            : "Set schema_update_options: [ALLOW_FIELD_ADDITION] to add it"));
        }
        warn.accept("%s: the column '%s' is left out, as %s does not have it".formatted(spec.file(), name, where));
        return true;
    }

    private void check(List<String> names) {
        if (bindings.stream().allMatch(binding -> binding.type() == null)) {
            throw spec.error("none of the files' columns, %s, is one of the table's".formatted(names));
        }
        for (ColumnOption option : options.values()) {
            if (option.isRequired() && !names.contains(option.name())) {
                throw spec.error("the column '%s' is REQUIRED, and the files do not have it".formatted(option.name()));
            }
        }
        List<String> missing = kept.keySet().stream()
                .filter(name -> !names.contains(name) && !declared.containsKey(name))
                .toList();
        if (!missing.isEmpty()) {
            warn.accept("%s: the files do not have the table's columns %s, which are null in the new rows"
                    .formatted(spec.file(), missing));
        }
    }
}
