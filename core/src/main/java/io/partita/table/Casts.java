package io.partita.table;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import io.partita.replay.Replay;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Casts the columns whose types a format lacks to the nearest that it has, unless that changes a value. Finding their
 * types takes queries, so it is done only after Athena has complained of one.
 *
 * @param complaint what Athena says of such a type
 * @param nearestScalar gives the type that the format has in the place of a scalar one
 */
public record Casts(String complaint, UnaryOperator<String> nearestScalar) {
    /** Empty if the failure is about something else, or there is nothing to cast. */
    public Optional<Job> mend(Replay replay, Job job, String failure) {
        if (!failure.contains(complaint)) {
            return Optional.empty();
        }
        List<Column> given = ModelColumns.typed(replay, job.sql());
        List<Column> stored = nearest(given);
        RowChecks.require(
                replay,
                "digits",
                LossyValues.checks(job, given, stored),
                "FROM " + Sql.subquery(job.sql()),
                job.table());
        String casts = IntStream.range(0, given.size())
                .mapToObj(index -> cast(given.get(index), stored.get(index)))
                .collect(joining(", "));
        return stored.equals(given)
                ? Optional.empty()
                : Optional.of(
                        job.with(new Job.Select(job.sql(), casts, job.select().order())));
    }

    /** The columns as the format can have them. Types are spelled as in queries. */
    public List<Column> nearest(List<Column> given) {
        return given.stream()
                .map(column -> {
                    SqlType type = SqlType.parse(column.type());
                    SqlType nearest = type.respelled(nearestScalar);
                    return nearest.equals(type) ? column : new Column(column.name(), nearest.inQueries());
                })
                .toList();
    }

    private static String cast(Column given, Column stored) {
        String name = Sql.identifier(given.name());
        return given.equals(stored) ? name : "CAST(%s AS %s) AS %s".formatted(name, stored.type(), name);
    }
}
