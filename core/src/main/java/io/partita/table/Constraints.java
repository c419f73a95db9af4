package io.partita.table;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.project.Constraint;
import io.partita.project.NodeConfig;
import java.util.List;

/** The checks of a contract's constraints. As in SQL, a NULL breaks neither a {@code check} nor a {@code unique}. */
public final class Constraints {
    private static final String FIX = "Correct the rows, or the setting that asks for this";

    private Constraints() {}

    public static List<RowCheck> checks(NodeConfig config) {
        return config.constraints().stream()
                .map(constraint -> check(constraint, Column.names(config.contract())))
                .toList();
    }

    private static RowCheck check(Constraint constraint, List<String> allColumns) {
        String problem = "The constraint " + constraint.label();
        String anyNull = constraint.columns().stream()
                .map(column -> Sql.identifier(column) + " IS NULL")
                .collect(joining(" OR "));
        String key = Sql.identifiers(constraint.columns());
        return switch (constraint.kind()) {
            case NOT_NULL -> RowCheck.against(anyNull, allColumns, problem + " has a NULL", FIX);
            case CHECK ->
                RowCheck.against(
                        "NOT " + Sql.subquery(constraint.expression()), allColumns, problem + " is false", FIX);
            case UNIQUE ->
                new RowCheck(
                        problem + " has a repeated value",
                        FIX,
                        "count_if(NOT (%1$s)) - count(DISTINCT if(NOT (%1$s), ROW(%2$s)))".formatted(anyNull, key),
                        from ->
                                "SELECT %1$s, count(*) AS \"rows\"\n%2$s\nWHERE NOT (%3$s) GROUP BY %1$s HAVING count(*) > 1"
                                        .formatted(key, from, anyNull));
        };
    }
}
