package io.partita.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.compile.RunContext;
import io.partita.compile.UnitTest;
import io.partita.problem.Problem;
import io.partita.project.Fixture;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.spi.QueryEngine;
import io.partita.table.ModelColumns;
import io.partita.task.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Runs a model's SQL on fixtures, and compares its rows with those expected. It only ever reads. */
public record UnitTests(TestList tests, Catalog catalog, SideBySide sideBySide, TestFindings findings) {
    /** The types that a result's metadata gives whole. */
    private static final Set<String> WITHOUT_SIZES =
            Set.of("varchar", "boolean", "tinyint", "smallint", "integer", "bigint", "double", "date");

    List<Verdict> run(List<RunningTest> all) {
        return sideBySide.map(all, this::run);
    }

    private Verdict run(RunningTest test) {
        Verdict verdict;
        try {
            verdict = judge(test);
        } catch (PartitaException failure) {
            verdict = Verdict.failed(0, Problem.of(failure));
        }
        return verdict.with(test.node().warnings(), test.queries().ids(), null);
    }

    private Verdict judge(RunningTest test) {
        RunContext context = tests.context(test, Map.of());
        UnitTest unit = tests.project().get().unitTest(test.node(), context);
        MockedInputs inputs = new MockedInputs(unit, catalog, test.queries(), context.warehouse());
        String actual = inputs.around(unit.sql().apply(inputs));
        QueryResult selected = probe(test.queries(), unit, "actual", actual);
        List<String> compared;
        String expected;
        if (unit.expected() instanceof Fixture.Query query) {
            expected = inputs.around(query.sql());
            compared = names(probe(test.queries(), unit, "expected", expected));
            FixtureRows.requireKnown(query.place(), compared, names(selected), "expected output");
        } else {
            FixtureRows rows = FixtureRows.of(unit.expected(), "expected output");
            List<String> named = rows.columnsAmong(names(selected));
            compared = named.isEmpty() ? names(selected) : named;
            expected = rows.query(typed(test.queries(), actual, selected, compared));
        }
        String sql = RowDiff.query(compared, actual, expected);
        QueryResult differences = placed(unit, () -> test.queries().query("rows", requireShort(sql), RowDiff.MAX_ROWS));
        return differences.rows().isEmpty()
                ? Verdict.passed(0)
                : Verdict.failed(
                        1,
                        findings.saving(
                                test,
                                "%s: the rows of %s differ from those expected\n%s"
                                        .formatted(unit.place(), unit.model(), RowDiff.describe(differences)),
                                sql));
    }

    private static QueryResult probe(Replay queries, UnitTest unit, String key, String sql) {
        return placed(
                unit,
                () -> queries.query(key, requireShort("SELECT * FROM %s LIMIT 0".formatted(Sql.subquery(sql))), 0));
    }

    private static List<Column> typed(Replay queries, String sql, QueryResult selected, List<String> wanted) {
        List<String> names = names(selected);
        List<Column> columns = wanted.stream()
                .map(name -> new Column(name, selected.types().get(names.indexOf(name))))
                .toList();
        return columns.stream().map(Column::type).allMatch(WITHOUT_SIZES::contains)
                ? columns
                : ModelColumns.typed(queries, sql, wanted);
    }

    private static List<String> names(QueryResult result) {
        return result.names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String requireShort(String sql) {
        if (sql.getBytes(UTF_8).length > QueryEngine.MAX_SQL_BYTES) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "with its fixtures, the query is longer than Athena's limit of %d bytes. Give it fewer rows, or split the test"
                            .formatted(QueryEngine.MAX_SQL_BYTES));
        }
        return sql;
    }

    private static QueryResult placed(UnitTest unit, Supplier<QueryResult> query) {
        try {
            return query.get();
        } catch (PartitaException failure) {
            throw new PartitaException(unit.place() + ": " + failure.getMessage(), failure);
        }
    }
}
