package io.partita.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.hive.Contract;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks Athena for a model's columns. That scans nothing but takes queries, so a build does it only after a complaint about them. */
public final class ModelColumns {
    private ModelColumns() {}

    /** With their whole types as a CAST spells them, which a result's metadata lacks. */
    public static List<Column> typed(QuerySession queries, String sql) {
        List<String> names = names(queries, sql);
        String typesOf = names.stream()
                .map(name -> "typeof(model.%s)".formatted(Sql.identifier(name)))
                .collect(joining(", "));
        String query = "SELECT %s FROM (VALUES 1) LEFT JOIN (SELECT * FROM %s LIMIT 0) AS model ON true"
                .formatted(typesOf, Sql.subquery(sql));
        List<@Nullable String> types =
                queries.result(queries.complete("types", _ -> query), 1).rows().getFirst();
        return IntStream.range(0, names.size())
                .mapToObj(index -> new Column(names.get(index), requireNonNull(types.get(index))))
                .toList();
    }

    /** Those of a staged Hive table or view. A view can have types that Glue has no name for, so Athena has the last word on its contract. */
    static List<Column> of(StepContext context, Job job, TableDefinition staged) {
        List<Column> promised = job.config().contract();
        boolean doubtful = promised.stream().anyMatch(column -> column.type().contains("timestamp"))
                || !Contract.breaches(promised, staged.allColumns()).isEmpty();
        return job.isView() && doubtful ? typed(context.queries(), job.sql()) : staged.allColumns();
    }

    private static List<String> names(QuerySession queries, String sql) {
        QuerySession.Success lookup =
                queries.complete("columns", _ -> "SELECT * FROM %s LIMIT 0".formatted(Sql.subquery(sql)));
        return queries.result(lookup, 0).names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** @throws PartitaException if they lack a partition key */
    static List<String> lookUp(StepContext context, Job job) {
        List<String> columns = names(context.queries(), job.sql());
        TargetTable.requireKeys(job, columns);
        return columns;
    }
}
