package io.partita.project.load;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.partita.ingest.Field;
import io.partita.ingest.Filtering;
import io.partita.ingest.Filtering.Output;
import io.partita.ingest.JsonEdit;
import io.partita.ingest.Term;
import io.partita.ingest.ValueType;
import io.partita.project.Settings;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The filter {@code typecast}, with the meaning that embulk-filter-typecast gives it. */
record TypecastFilter(LocatedSection section, Filtering given) {
    private static final Set<ValueType> OF_JSON =
            EnumSet.of(ValueType.BOOLEAN, ValueType.LONG, ValueType.DOUBLE, ValueType.STRING, ValueType.JSON);

    Filtering apply() {
        Map<String, Settings> casts = new HashMap<>();
        ListMultimap<String, Settings> ofMembers = ArrayListMultimap.create();
        for (LocatedSection located : section.sections("columns")) {
            Settings entry = located.settings();
            Options.allowOnly(entry, "name type" + TimeOptions.KEYS);
            String name = entry.requiredText("name");
            entry.requiredText("type");
            if (JsonPath.isOne(name)) {
                ofMembers.put(
                        Filters.column(entry, given, JsonPath.of(entry, "name").column())
                                .name(),
                        entry);
            } else {
                casts.putIfAbsent(Filters.column(entry, given, name).name(), entry);
            }
        }
        return given.giving(given.columns().stream()
                .map(column -> {
                    Settings entry = casts.get(column.name());
                    List<Settings> members = ofMembers.get(column.name());
                    return column.type() == ValueType.JSON
                            ? cast(castMembers(column, members), entry)
                            : castMembers(cast(column, entry), members);
                })
                .toList());
    }

    static Output edited(Output column, List<JsonEdit> edits, boolean strict) {
        return edits.isEmpty()
                ? column
                : new Output(column.field(), new Term.Edited(column.term(), column.name(), List.copyOf(edits), strict));
    }

    static Output requireJson(Settings entry, Output column) {
        if (column.type() != ValueType.JSON) {
            throw entry.error("'%s' is a %s column, which has no members. Give it the type json"
                    .formatted(column.name(), column.type()));
        }
        return column;
    }

    static ValueType memberType(Settings entry) {
        return LoadTypes.of(entry)
                .filter(OF_JSON::contains)
                .orElseThrow(() -> entry.invalid("type", "one that JSON has: " + OF_JSON));
    }

    private Output castMembers(Output column, List<Settings> entries) {
        entries.forEach(entry -> requireJson(entry, column));
        return edited(
                column,
                entries.stream()
                        .map(entry -> new JsonEdit(
                                JsonEdit.Kind.CAST, JsonPath.of(entry, "name").steps(), "", "", memberType(entry)))
                        .toList(),
                isStrict());
    }

    private Output cast(Output column, @Nullable Settings entry) {
        ValueType type = entry == null ? column.type() : LoadTypes.of(entry).orElseThrow();
        if (entry == null || type == column.type()) {
            return column;
        }
        if (type != ValueType.TIMESTAMP && !OF_JSON.contains(type)) {
            throw entry.error("a filter has no type %s. Set it in out.column_options".formatted(type));
        }
        TimeOptions times = TimeOptions.of(section.settings(), entry);
        Term.Cast cast = new Term.Cast(
                column.term(),
                column.type(),
                new Field(column.name(), type, times.format(), times.zone(), null),
                times.day(),
                isStrict());
        if (!cast.isPossible()) {
            throw entry.error("'%s' is a %s column, which cannot be cast to %s. Cast it to string first"
                    .formatted(column.name(), column.type(), type));
        }
        return new Output(new Field(column.name(), type, null, times.zone(), null), cast);
    }

    private boolean isStrict() {
        return section.settings().flag("stop_on_invalid_record").orElse(false);
    }
}
