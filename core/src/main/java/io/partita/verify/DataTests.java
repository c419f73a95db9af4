package io.partita.verify;

import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.compile.CompiledTest;
import io.partita.compile.RunContext;
import io.partita.problem.Problem;
import io.partita.project.TestSettings;
import io.partita.replay.Replay;
import io.partita.table.Constraints;
import io.partita.table.Job;
import io.partita.table.RowChecks;
import io.partita.task.CompiledCode;
import io.partita.task.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs data tests with as few queries as it can. If one that they share errs, each runs alone for its own verdict. */
public record DataTests(
        TestList tests,
        Replay replay,
        SideBySide sideBySide,
        ViewTests viewTests,
        StoredFailures storedFailures,
        TestFindings findings,
        CompiledCode compiledCode) {
    private static final int CONSTRAINTS = -1;

    /** A job whose rows are published only if they pass, and the table in which they can be read until then. */
    record Gate(Job job, TableName tested) {}

    /** A test before its rows are counted. */
    private sealed interface Prepared {
        RunningTest test();
    }

    /**
     * @param counted reads the stored rows, if there are any
     * @param byMacro its count, if the project has a materialization of its own for tests
     */
    private record Ready(
            RunningTest test, CompiledTest compiled, CompiledTest counted, SharedQuery.@Nullable Count byMacro)
            implements Prepared {}

    private record Broken(RunningTest test, Problem problem) implements Prepared {}

    /** The part of a shared query that counts the rows which break any of a job's constraints. */
    static Optional<SharedQuery.Part> constraints(Job job, String table) {
        return Constraints.checks(job.config()).stream()
                .map(check -> "(" + check.count() + ")")
                .reduce((one, other) -> one + " + " + other)
                .map(sum -> new SharedQuery.Part(
                        CONSTRAINTS,
                        "SELECT %s AS failures, false AS should_warn, false AS should_error FROM %s"
                                .formatted(sum, table)));
    }

    List<Verdict> run(List<RunningTest> all, @Nullable Gate gate) {
        Map<TableName, TableName> standIns = gate == null ? Map.of() : Map.of(gate.job.table(), gate.tested);
        List<Prepared> prepared = sideBySide.map(all, test -> prepare(test, standIns));
        Map<Integer, SharedQuery.Answer> answers = countTogether(prepared, gate);
        if (gate != null
                && !countOf(CONSTRAINTS, answers)
                        .map(count -> count.failures() == 0)
                        .orElse(false)) {
            RowChecks.require(
                    replay,
                    "constraints",
                    Constraints.checks(gate.job.config()),
                    "FROM " + gate.tested.quoted(),
                    gate.job.table());
        }
        List<Verdict> verdicts = sideBySide.map(prepared, each -> judge(each, answers, standIns));
        compiledCode.keepTests(codeOf(prepared, gate));
        boolean published = verdicts.stream().allMatch(verdict -> verdict.problem() == null);
        return sideBySide.map(IntStream.range(0, all.size()).boxed().toList(), index -> {
            Verdict verdict = verdicts.get(index);
            return close(prepared.get(index), verdict, gate, published);
        });
    }

    /** As it reads the published table, since the staged one will be gone. */
    private static Map<String, String> codeOf(List<Prepared> prepared, @Nullable Gate gate) {
        Map<String, String> code = new HashMap<>();
        for (Prepared each : prepared) {
            if (each instanceof Ready ready) {
                String sql = ready.compiled.rowsSql();
                code.put(
                        ready.test.node().id(),
                        gate == null
                                ? sql
                                : sql.replace(
                                        gate.tested.quoted(), gate.job.table().quoted()));
            }
        }
        return code;
    }

    /** Stored rows are written first, so that the verdict is theirs and the test's own query runs only once. */
    private Prepared prepare(RunningTest test, Map<TableName, TableName> standIns) {
        try {
            RunContext context = tests.context(test, standIns);
            CompiledTest compiled = tests.project().get().compileTest(test.node(), context);
            CompiledTest counted = tests.storing(compiled) == TestSettings.Storing.TABLE
                    ? compiled.reading(storedFailures.asTable(test, compiled))
                    : compiled;
            return new Ready(
                    test,
                    compiled,
                    counted,
                    tests.isJudgedByAMacro(test) ? tests.countByMacro(test, context, counted) : null);
        } catch (PartitaException failure) {
            return new Broken(test, Problem.of(failure));
        }
    }

    /** By the number of each test that has its count from a shared query. */
    private Map<Integer, SharedQuery.Answer> countTogether(List<Prepared> prepared, @Nullable Gate gate) {
        List<SharedQuery.Part> parts = new ArrayList<>();
        for (Prepared each : prepared) {
            if (each instanceof Ready ready && ready.byMacro == null) {
                parts.add(new SharedQuery.Part(ready.test.number(), ready.counted.verdictSql()));
            }
        }
        Optional<SharedQuery.Answer> early = Optional.empty();
        if (gate != null) {
            constraints(gate.job, gate.tested.quoted()).ifPresent(parts::add);
            early = viewTests.query(gate.job).flatMap(query -> query.run(replay));
        }
        List<SharedQuery> shared = early.isPresent()
                ? List.of()
                : SharedQuery.of(parts).stream()
                        .filter(query -> query.parts().size() > 1)
                        .toList();
        Map<Integer, SharedQuery.Answer> answers = new HashMap<>();
        Stream.concat(Stream.of(early), sideBySide.map(shared, query -> query.run(replay)).stream())
                .flatMap(Optional::stream)
                .forEach(answer -> answer.counts().keySet().forEach(number -> answers.put(number, answer)));
        return answers;
    }

    private static Optional<SharedQuery.Count> countOf(int number, Map<Integer, SharedQuery.Answer> answers) {
        return Optional.ofNullable(answers.get(number))
                .map(answer -> answer.counts().get(number));
    }

    private Verdict judge(
            Prepared prepared, Map<Integer, SharedQuery.Answer> answers, Map<TableName, TableName> standIns) {
        return switch (prepared) {
            case Broken broken -> Verdict.failed(0, broken.problem);
            case Ready(RunningTest test, CompiledTest compiled, CompiledTest counted, SharedQuery.Count byMacro) -> {
                Optional.ofNullable(answers.get(test.number()))
                        .map(SharedQuery.Answer::query)
                        .ifPresent(test.queries()::share);
                try {
                    SharedQuery.Count count = Optional.ofNullable(byMacro)
                            .or(() -> countOf(test.number(), answers))
                            .orElseGet(() -> countAlone(test, counted));
                    yield count.warns() || count.fails()
                            ? findings.of(test, compiled, counted, count, standIns)
                            : Verdict.passed(count.failures());
                } catch (PartitaException failure) {
                    yield Verdict.failed(0, Problem.of(failure));
                }
            }
        };
    }

    private static SharedQuery.Count countAlone(RunningTest test, CompiledTest compiled) {
        return test.queries().query("verdict", compiled.verdictSql(), 1).rows().stream()
                .map(SharedQuery.Count::of)
                .findFirst()
                .orElseThrow(() -> new PartitaException(
                        test.node().file() + ": fail_calc gives no value. Make it an aggregate, such as count(*)"));
    }

    /**
     * A view of the failures can read only what is published. So it is made after the publish, and rows that will never
     * be published are kept in a table.
     */
    private Verdict close(Prepared prepared, Verdict judged, @Nullable Gate gate, boolean published) {
        RunningTest test = prepared.test();
        Verdict verdict = judged;
        boolean stores =
                prepared instanceof Ready ready && tests.storing(ready.compiled) != TestSettings.Storing.EPHEMERAL;
        try {
            if (prepared instanceof Ready ready && tests.storing(ready.compiled) == TestSettings.Storing.VIEW) {
                if (gate == null) {
                    storedFailures.asView(test, ready.compiled);
                } else if (!published) {
                    storedFailures.asTable(test, ready.compiled);
                }
            }
        } catch (PartitaException failure) {
            verdict = judged.problem() == null
                    ? Verdict.failed(judged.failures(), Problem.of(failure))
                    : judged.with(
                            List.of("Its failing rows were not stored: " + failure.getMessage()), List.of(), null);
        }
        return verdict.with(
                test.node().warnings(),
                test.queries().ids(),
                stores ? test.node().table() : null);
    }
}
