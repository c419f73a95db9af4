package io.partita.project.load;

import com.google.common.base.Ascii;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.ingest.Field;
import io.partita.ingest.Filtering;
import io.partita.project.Settings;
import io.partita.project.Suggestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The section {@code filters}. It can be checked in full only once the files' columns are known. */
public final class Filters {
    private static final int MAX_FILTERS = 100;
    private static final String TIME_OPTIONS = " default_timezone default_timestamp_format default_date";

    private enum Type {
        ROW("where condition conditions" + TIME_OPTIONS),
        COLUMN("columns add_columns drop_columns" + TIME_OPTIONS),
        RENAME("columns rules"),
        REMOVE_COLUMNS("remove keep accept_unmatched_columns"),
        TYPECAST("columns stop_on_invalid_record" + TIME_OPTIONS);

        private final String options;

        Type(String options) {
            this.options = options;
        }
    }

    private record Filter(Type type, LocatedSection section) {}

    private final List<Filter> filters = new ArrayList<>();

    /** Takes the file both parsed and as text. */
    Filters(Settings document, String text) {
        if (document.sections("filters").size() > MAX_FILTERS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: a load has at most %d filters. Join some".formatted(document.place(), MAX_FILTERS));
        }
        for (LocatedSection entry : document.has("filters")
                ? LocatedSection.of(document, text).sections("filters")
                : List.<LocatedSection>of()) {
            LocatedSection named = entry.named(entry.settings().requiredText("type"));
            Type type = entry.settings().choice("type", Type.class).orElseThrow();
            Options.allowOnly(named.settings(), "type " + type.options);
            filters.add(new Filter(type, named));
        }
    }

    public boolean isEmpty() {
        return filters.isEmpty();
    }

    /** What the filters make of the files' columns. Refuses a filter that does not fit the columns that reach it. */
    public Filtering applyTo(ParserOptions parser, List<Field> fields, Consumer<String> warn) {
        try {
            return apply(parser, fields, warn);
        } catch (PartitaException misfit) {
            throw parser.columns().isEmpty()
                    ? new PartitaException(
                            misfit.getMessage()
                                    + ". The files' columns and their types were inferred: list them under in.parser.columns if they are wrong",
                            misfit)
                    : misfit;
        }
    }

    private Filtering apply(ParserOptions parser, List<Field> fields, Consumer<String> warn) {
        Filtering result = Filtering.none(fields);
        for (Filter filter : filters) {
            LocatedSection section = filter.section;
            result = switch (filter.type) {
                case ROW -> result.requiring(RowFilter.condition(section, result, warn));
                case COLUMN -> new ColumnFilter(section, result, warn).apply();
                case RENAME -> RenameFilter.apply(section, result);
                case REMOVE_COLUMNS -> removeColumns(section.settings(), result);
                case TYPECAST -> new TypecastFilter(section, result).apply();
            };
            if (result.columns().isEmpty()) {
                throw section.settings().error("it leaves no column. Keep at least one");
            }
        }
        if (!filters.isEmpty()) {
            ParserOptions.requireDistinct(filters.getLast().section.settings(), result.names());
        }
        return new Filtering(parser.asRead(fields), result.columns(), result.conditions());
    }

    /** A column that a filter names. */
    static Filtering.Output column(Settings section, Filtering given, String name) {
        return given.find(name).orElseThrow(() -> section.error(unknown(given, name)));
    }

    static String unknown(Filtering given, String name) {
        return "there is no column '%s'.%s The columns here are %s"
                .formatted(
                        name,
                        Suggestion.among(given.names(), name),
                        Ascii.truncate(given.names().toString(), 500, "..."));
    }

    private static Filtering removeColumns(Settings filter, Filtering given) {
        if (filter.has("remove") == filter.has("keep")) {
            throw filter.error("it needs either 'remove' or 'keep'. Set one");
        }
        boolean lenient = filter.flag("accept_unmatched_columns").orElse(false);
        Set<String> named = filter.texts(filter.has("keep") ? "keep" : "remove").stream()
                .filter(name -> !lenient || given.find(name).isPresent())
                .map(name -> column(filter, given, name).name())
                .collect(Collectors.toSet());
        return given.giving(given.columns().stream()
                .filter(column -> named.contains(column.name()) == filter.has("keep"))
                .toList());
    }
}
