package io.partita.verify;

import com.google.common.collect.Streams;
import io.partita.api.RunOption;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.SqlTokens;
import io.partita.base.TableName;
import io.partita.compile.CompiledTest;
import io.partita.compile.RunContext;
import io.partita.lanes.Neighbours;
import io.partita.project.TestSettings;
import io.partita.replay.Replay;
import io.partita.replay.Suspended;
import io.partita.spi.TableKind;
import io.partita.table.ClosedWarehouse;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Lets a view's tests run while the view is being staged: they read its query in its place. Tests that would notice the
 * difference wait for the staged view.
 */
public record ViewTests(ModelRun run, Replay replay, TestList tests, Neighbours neighbours) {
    private static final String NAME = "partita_tested_view";

    /** Starts the query that {@link RunTests} will ask for, if a view is about to be staged. */
    public Next.Begun start(Next.Begun next) {
        if (next instanceof Next.Ctas ctas) {
            query(ctas.job()).filter(_ -> neighbours.holdSlots(2)).ifPresent(query -> {
                try {
                    replay.complete(query.key(), _ -> query.sql());
                } catch (Suspended | PartitaException leftToRunTests) {
                    // It rejoins the query, or meets the same refusal.
                }
            });
        }
        return next;
    }

    Optional<SharedQuery> query(Job job) {
        if (job.kind() != TableKind.VIEW
                || run.request().flag(RunOption.EMPTY)
                || run.assignment().queriesAtOnce() < 2) {
            return Optional.empty();
        }
        List<SharedQuery.Part> parts = new ArrayList<>();
        for (RunningTest test : tests.toRun()) {
            Optional<String> sql = tests.isJudgedByAMacro(test) ? Optional.empty() : verdictSql(test, job.table());
            if (sql.isEmpty()) {
                return Optional.empty();
            }
            parts.add(new SharedQuery.Part(test.number(), sql.get()));
        }
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        DataTests.constraints(job, Sql.identifier(NAME)).ifPresent(parts::add);
        return SharedQuery.reading(NAME, job.sql(), parts);
    }

    private Optional<String> verdictSql(RunningTest test, TableName view) {
        try {
            RunContext context = tests.context(test, Map.of(view, RunContext.withinQuery(NAME)));
            return Optional.of(tests.project()
                            .get()
                            .compileTest(
                                    test.node(),
                                    context.with(
                                            new ClosedWarehouse(what -> new PartitaException("A test " + what)),
                                            context.period())))
                    .filter(compiled -> tests.storing(compiled) != TestSettings.Storing.TABLE)
                    .map(CompiledTest::verdictSql)
                    .filter(ViewTests::onlyReadsIt);
        } catch (PartitaException needsTheView) {
            return Optional.empty();
        }
    }

    /** False if the name is also a text, as in a query of {@code information_schema}. */
    private static boolean onlyReadsIt(String sql) {
        return Streams.stream(SqlTokens.of(sql))
                .noneMatch(token -> token.kind() == SqlTokens.Kind.TEXT
                        && sql.substring(token.start(), token.end())
                                .toLowerCase(Locale.ROOT)
                                .contains(NAME));
    }
}
