package io.partita.preview;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.base.TableName;
import java.util.List;
import java.util.Set;

/**
 * A model's query in a form that can run today.
 *
 * @param lacking the tables that it reads through stand-ins without rows
 * @param stale the tables that it reads as they are now, though a build would change them first
 */
public record RunnableQuery(String sql, Set<TableName> lacking, Set<TableName> stale) {
    /** A query without rows, of columns whose types are spelled as in a CAST. */
    public static String none(List<Column> columns) {
        return columns.stream()
                .map(column -> "CAST(NULL AS %s) AS %s".formatted(column.type(), Sql.identifier(column.name())))
                .collect(joining(", ", "SELECT ", " WHERE false"));
    }
}
