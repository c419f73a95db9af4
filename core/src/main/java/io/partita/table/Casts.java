package io.partita.table;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Digests;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import io.partita.replay.StepContext;
import io.partita.replay.Workspace;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Casts the columns whose types the table's format lacks to the nearest that it has, unless that changes a value. Finding
 * their types takes queries, so it is done only after Athena has complained of one.
 */
public final class Casts {
    /** What to select from a query, which is known by its digest, instead of its own columns. */
    private record SelectList(String query, String sql) {}

    private Casts() {}

    static boolean mayMend(Job job, @Nullable String complaint) {
        return complaint != null
                && complaint.contains(job.isIceberg() ? "not supported for Iceberg" : "Incorrect timestamp precision");
    }

    /** Has {@link #query} cast from now on. False if there is nothing to cast. */
    static boolean lookUp(StepContext context, Job job) {
        List<Column> given = ModelColumns.typed(context.queries(), job.sql());
        List<Column> stored = nearest(job, given);
        RowChecks.require(
                context.queries(),
                "digits",
                Losses.checks(job, given, stored),
                "FROM " + Sql.subquery(job.sql()),
                job.table());
        context.workspace()
                .save(new SelectList(
                        Digests.of(job.sql()),
                        IntStream.range(0, given.size())
                                .mapToObj(index -> cast(given.get(index), stored.get(index)))
                                .collect(joining(", "))));
        return !stored.equals(given);
    }

    /** The model's query, with the casts if they have been looked up. */
    static String query(Workspace workspace, Job job) {
        return workspace
                .find(SelectList.class)
                .filter(list -> list.query.equals(Digests.of(job.sql())))
                .map(list -> "SELECT %s FROM %s".formatted(list.sql, Sql.subquery(job.sql())))
                .orElse(job.sql());
    }

    /** The columns as the job's kind of table can have them. Types are spelled as in queries. */
    public static List<Column> nearest(Job job, List<Column> given) {
        return given.stream()
                .map(column -> {
                    SqlType type = SqlType.parse(column.type());
                    SqlType nearest = type.respelled(job.isIceberg() ? Casts::inIceberg : Casts::inHive);
                    return job.isView() || nearest.equals(type)
                            ? column
                            : new Column(column.name(), nearest.inQueries());
                })
                .toList();
    }

    private static String inIceberg(String scalar) {
        return scalar.replaceFirst("^(tinyint|smallint)$", "integer")
                .replaceFirst("^char(\\(\\d+\\))?$", "varchar")
                .replaceFirst("^timestamp(\\(\\d+\\))?", "timestamp(6)");
    }

    private static String inHive(String scalar) {
        return scalar.replaceFirst("^timestamp\\(\\d+\\)$", "timestamp(3)");
    }

    private static String cast(Column given, Column stored) {
        String name = Sql.identifier(given.name());
        return given.equals(stored) ? name : "CAST(%s AS %s) AS %s".formatted(name, stored.type(), name);
    }
}
