package io.partita.table;

import io.partita.base.Sql;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Something that no row may do. {@link RowChecks} looks for such rows.
 *
 * @param problem the start of a sentence that goes on "in 3 rows"
 * @param count the SQL of an aggregate that counts them
 * @param examples gives a query of them from a FROM clause
 */
public record RowCheck(String problem, String fix, String count, UnaryOperator<String> examples) {
    /** No row may meet the condition. Examples show the columns that are named. */
    public static RowCheck against(String condition, List<String> shown, String problem, String fix) {
        return new RowCheck(
                problem,
                fix,
                "count_if(%s)".formatted(condition),
                from -> "SELECT %s\n%s\nWHERE %s".formatted(Sql.identifiers(shown), from, condition));
    }
}
