package io.partita.table;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import io.partita.catalog.SchemaChange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values that a conversion would change: those that do not come back from it as they were. */
public final class LossyValues {
    private static final Pattern SIZES = Pattern.compile("\\((\\d+)(?:,(\\d+))?\\)");
    private static final Map<String, Integer> INTEGER_DIGITS =
            Map.of("tinyint", 3, "smallint", 5, "integer", 10, "bigint", 19);
    /** The decimal digits that a floating type always keeps. */
    private static final Map<String, Integer> FLOATING_DIGITS = Map.of("real", 6, "double", 15);

    private LossyValues() {}

    /**
     * A check for each column whose conversion can change a value. Types are spelled as in queries.
     *
     * @param stored the columns as the job's table has them
     */
    public static List<RowCheck> checks(Job job, List<Column> given, List<Column> stored) {
        Map<String, Column> byName = SchemaChange.byName(stored);
        return given.stream()
                .flatMap(column -> check(job, column, byName.getOrDefault(column.name(), column)).stream())
                .toList();
    }

    private static Optional<RowCheck> check(Job job, Column given, Column stored) {
        String condition =
                changes(Sql.identifier(given.name()), SqlType.parse(given.type()), SqlType.parse(stored.type()));
        return condition.isEmpty()
                ? Optional.empty()
                : Optional.of(RowCheck.against(
                        condition,
                        List.of(given.name()),
                        "The column %s is %s in the model and %s in %s, which would change its value"
                                .formatted(given.name(), given.type(), stored.type(), job.table()),
                        "If that is meant, cast it to %s in the model%s".formatted(stored.type(), otherWay(job))));
    }

    private static String otherWay(Job job) {
        if (job.config().snapshot() != null) {
            return ". Otherwise select it under a new name";
        }
        return job.action().isIncremental() ? ". To change the table's type, run with --full-refresh" : "";
    }

    /** The condition that a value would change; empty if none can. Fields are matched by name. */
    static String changes(String value, SqlType from, SqlType to) {
        if (from.isScalar()) {
            return holdsAll(from, to)
                    ? ""
                    : "TRY_CAST(TRY_CAST(%1$s AS %2$s) AS %3$s) IS DISTINCT FROM %1$s"
                            .formatted(value, to.name(), from.name());
        }
        return from.parts().stream()
                .map(part -> from.anyOf(
                        value,
                        part,
                        inner ->
                                changes(inner, part.type(), to.part(part.name()).orElse(part.type()))))
                .filter(condition -> !condition.isEmpty())
                .collect(joining(" OR "));
    }

    private static boolean holdsAll(SqlType from, SqlType to) {
        if (from.equals(to)) {
            return true;
        }
        return switch (to.kind()) {
            case "varchar" -> size(from, 1, Integer.MAX_VALUE) <= size(to, 1, Integer.MAX_VALUE);
            case "timestamp", "timestamp with time zone" ->
                from.kind().equals("date") || size(from, 1, 3) <= size(to, 1, 3);
            case "real", "double" ->
                from.kind().equals("real") || digits(from) <= FLOATING_DIGITS.getOrDefault(to.kind(), 0);
            case "decimal" -> scale(from) <= scale(to) && digits(from) - scale(from) <= digits(to) - scale(to);
            case "smallint", "integer", "bigint" -> scale(from) == 0 && digits(from) < digits(to);
            default -> false;
        };
    }

    /** The most digits that an exact number has; any other type has too many. */
    private static int digits(SqlType type) {
        return type.kind().equals("decimal")
                ? size(type, 1, Integer.MAX_VALUE)
                : INTEGER_DIGITS.getOrDefault(type.kind(), Integer.MAX_VALUE);
    }

    private static int scale(SqlType type) {
        return size(type, 2, 0);
    }

    private static int size(SqlType type, int position, int otherwise) {
        Matcher sizes = SIZES.matcher(type.name());
        return sizes.find() && sizes.group(position) != null ? Integer.parseInt(sizes.group(position)) : otherwise;
    }
}
