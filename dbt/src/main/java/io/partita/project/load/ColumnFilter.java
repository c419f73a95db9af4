package io.partita.project.load;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.partita.base.Json;
import io.partita.ingest.Field;
import io.partita.ingest.Filtering;
import io.partita.ingest.Filtering.Output;
import io.partita.ingest.JsonEdit;
import io.partita.ingest.Term;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The filter {@code column}, with the meaning that embulk-filter-column gives it. */
record ColumnFilter(LocatedSection section, Filtering given, Consumer<String> warn) {
    Filtering apply() {
        List<Settings> kept = entries("columns");
        List<Settings> added = entries("add_columns");
        List<Settings> dropped = entries("drop_columns");
        if (!kept.isEmpty() && !dropped.isEmpty()) {
            throw section.settings().error("'columns' and 'drop_columns' rule each other out. Keep one");
        }
        List<Output> columns = new ArrayList<>(kept.isEmpty() ? given.columns() : List.of());
        whole(dropped)
                .forEach(entry -> found(entry, given, entry.requiredText("name"))
                        .ifPresent(
                                gone -> columns.removeIf(column -> column.name().equals(gone.name()))));
        whole(kept).forEach(entry -> columns.add(column(entry, entry.text("src").or(() -> entry.text("name")))));
        whole(added).forEach(entry -> columns.add(column(entry, entry.text("src"))));

        Filtering result = given.giving(columns);
        ListMultimap<String, JsonEdit> edits = ArrayListMultimap.create();
        BiConsumer<List<Settings>, JsonEdit.Kind> collect = (entries, kind) -> entries.stream()
                .filter(ColumnFilter::isMember)
                .forEach(entry -> {
                    JsonPath path = JsonPath.of(entry, "name");
                    JsonEdit edit = edit(entry, path, kind);
                    found(entry, result, path.column())
                            .ifPresent(column -> edits.put(
                                    TypecastFilter.requireJson(entry, column).name(), edit));
                });
        collect.accept(dropped, JsonEdit.Kind.DROP);
        collect.accept(kept, JsonEdit.Kind.KEEP);
        collect.accept(added, JsonEdit.Kind.ADD);
        columns.replaceAll(column -> TypecastFilter.edited(column, edits.get(column.name()), false));
        return given.giving(columns);
    }

    private List<Settings> entries(String key) {
        List<Settings> entries =
                section.sections(key).stream().map(LocatedSection::settings).toList();
        entries.forEach(entry -> Options.allowOnly(entry, "name src type default" + TimeOptions.KEYS));
        return entries;
    }

    private static boolean isMember(Settings entry) {
        return JsonPath.isOne(entry.requiredText("name"));
    }

    private static Stream<Settings> whole(List<Settings> entries) {
        return entries.stream().filter(entry -> !isMember(entry));
    }

    /** Embulk passes over these in silence. */
    private Optional<Output> found(Settings entry, Filtering among, String name) {
        Optional<Output> column = among.find(name);
        if (column.isEmpty()) {
            warn.accept(entry.place() + ": this has no effect: " + Filters.unknown(among, name));
        }
        return column;
    }

    /** A copy keeps the type of its source, whatever {@code type} says. */
    private Output column(Settings entry, Optional<String> source) {
        String name = entry.requiredText("name");
        if (source.filter(JsonPath::isOne).isPresent()) {
            throw entry.error(
                    "a member of a JSON column cannot become a column here. List it under in.parser.columns, with 'element_at'");
        }
        if (source.flatMap(given::find).orElse(null) instanceof Output copied) {
            return new Output(
                            copied.field(),
                            entry.has("default")
                                    ? new Term.Fallback(copied.term(), constant(entry, copied.type()))
                                    : copied.term())
                    .named(name);
        }
        if (!entry.has("type") || !entry.has("default")) {
            throw entry.error(source.map(missing -> Filters.unknown(given, missing) + ". ")
                            .orElse("")
                    + "To add '%s', give it a 'src', or a 'type' and a 'default'".formatted(name));
        }
        ValueType type = LoadTypes.of(entry).orElseThrow();
        return new Output(
                new Field(
                        name,
                        type,
                        null,
                        TimeOptions.of(section.settings(), entry).zone(),
                        null),
                constant(entry, type));
    }

    private Term.Constant constant(Settings entry, ValueType type) {
        TimeOptions times = TimeOptions.of(section.settings(), entry);
        return times.constant(type, entry.text("default").orElseThrow())
                .orElseThrow(() -> entry.invalid("default", times.expected(type)));
    }

    private JsonEdit edit(Settings entry, JsonPath path, JsonEdit.Kind kind) {
        JsonPath source = entry.has("src") ? JsonPath.of(entry, "src") : path;
        if (!source.column().equals(path.column()) || !source.parent().equals(path.parent())) {
            throw entry.error("'src' and 'name' must be members of the same object or list");
        }
        if (kind != JsonEdit.Kind.DROP
                && List.of(path.steps().getLast(), source.steps().getLast()).contains(JsonEdit.EVERY)) {
            throw entry.error("a path that is kept or added cannot end in [*]. Name the list itself");
        }
        String fallback = "null";
        if (!entry.has("src") && entry.has("type") && entry.has("default")) {
            Term.Constant constant = constant(entry, TypecastFilter.memberType(entry));
            fallback = constant.type() == ValueType.STRING ? Json.text(constant.text()) : constant.text();
        } else if (kind == JsonEdit.Kind.ADD && !entry.has("src")) {
            throw entry.error("a member that is added needs a 'src', or a 'type' and a 'default'");
        }
        return new JsonEdit(kind, path.steps(), source.steps().getLast(), fallback, ValueType.JSON);
    }
}
