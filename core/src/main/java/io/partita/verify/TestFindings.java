package io.partita.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.CompiledTest;
import io.partita.problem.Problem;
import io.partita.project.DbtWarning;
import io.partita.project.TestSettings;
import io.partita.spi.ObjectStore;
import io.partita.table.RowChecks;
import io.partita.task.ModelRun;
import io.partita.task.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts into words what a test has found, and saves the query that finds it. */
public record TestFindings(ModelRun run, ObjectStore store, TestList tests) {
    /** @param counted the test as it was counted, which may read its stored rows */
    Verdict of(
            RunningTest test,
            CompiledTest compiled,
            CompiledTest counted,
            SharedQuery.Count count,
            Map<TableName, TableName> standIns) {
        String finding = "%s: got %d failing result%s%s%s"
                .formatted(
                        test.node().file(),
                        count.failures(),
                        count.failures() == 1 ? "" : "s",
                        test.queries().showsValues() ? RowChecks.describe(sample(test, counted)) : RowChecks.WITHHELD,
                        tests.storing(compiled) == TestSettings.Storing.EPHEMERAL
                                ? ""
                                : "\nThey are stored in " + test.node().table());
        Problem problem = saving(test, finding, withLiveNames(compiled.rowsSql(), standIns));
        return count.fails() || tests.project().get().warningRules().isError(DbtWarning.LOG_TEST_RESULT)
                ? Verdict.failed(count.failures(), problem)
                : Verdict.warned(count.failures(), problem.message());
    }

    Problem saving(RunningTest test, String finding, String sql) {
        S3Path path = run.path(test.queries().name() + ".sql");
        store.write(path, run.invocation().secrets().mask(sql).getBytes(UTF_8));
        return Problem.ofStatement(ErrorCode.CHECK_FAILED, finding, path);
    }

    /** Whole rows may not be readable, as when a view has a column that errs and that the test never reads. */
    private static QueryResult sample(RunningTest test, CompiledTest compiled) {
        for (String sql : Stream.of(compiled.wholeRowsSql(), compiled.sampleSql())
                .filter(Objects::nonNull)
                .toList()) {
            try {
                return test.queries()
                        .query(sql.equals(compiled.sampleSql()) ? "sample" : "rows", sql, RowChecks.EXAMPLES);
            } catch (PartitaException unreadable) {
                // The verdict stands without them.
            }
        }
        return new QueryResult(List.of(), List.of(), List.of(), 0);
    }

    /** A staging table is gone by the time that anybody reads the query. */
    private static String withLiveNames(String sql, Map<TableName, TableName> standIns) {
        String text = sql.strip();
        for (Map.Entry<TableName, TableName> standIn : standIns.entrySet()) {
            text = "-- The test read %s as it would have been with this run's rows.\n%s"
                    .formatted(
                            standIn.getKey(),
                            text.replace(
                                    standIn.getValue().quoted(),
                                    standIn.getKey().quoted()));
        }
        return text + "\n";
    }
}
