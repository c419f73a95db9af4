package io.partita.compile;

import io.partita.base.Sql;
import io.partita.project.GenericTest;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Leads from what a built-in test selects, which is one column's values, back to the rows that have them. */
final class WholeRows {
    private static final Map<String, String> VALUE_COLUMNS =
            Map.of("unique", "unique_field", "accepted_values", "value_field", "relationships", "from_field");

    private WholeRows() {}

    /** A query of a few such rows. Empty for any other test, as only its author knows what it selects. */
    static Optional<String> of(
            ParsedNode resource, Macros macros, String failing, Function<GenericTest, String> model) {
        GenericTest test = resource.declaration().genericTest();
        if (test == null
                || !(test.arguments().get("column_name") instanceof String column)
                || !macros.candidates("test_" + test.name())
                        .allMatch(macro -> macro.packageName().equals(Macros.BUILT_IN))) {
            return Optional.empty();
        }
        String condition = test.name().equals("not_null")
                ? "is null"
                : "in (select %s from %s limit %s) order by %s"
                        .formatted(
                                VALUE_COLUMNS.get(test.name()),
                                Sql.subquery(failing),
                                CompiledTest.SAMPLE_ROWS,
                                column);
        return Optional.of("select * from %s where %s %s limit %s"
                .formatted(model.apply(test), column, condition, CompiledTest.SAMPLE_ROWS));
    }
}
