package io.partita.verify;

import static java.util.Objects.requireNonNullElse;

import io.partita.api.RunOption;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.compile.CompiledTest;
import io.partita.compile.Materializer;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.node.Templates;
import io.partita.project.TestSettings;
import io.partita.replay.Replay;
import io.partita.task.ModelRun;
import io.partita.task.Task;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A task's tests, and how to render them.
 *
 * @param templatesOf takes a name that keeps one test's statements apart from the others', and what runs them
 */
public record TestList(
        ModelRun run, Supplier<Project> project, Replay replay, BiFunction<String, Replay, Templates> templatesOf) {
    /** All but those that read a table which was not built. */
    List<RunningTest> toRun() {
        List<Task.Check> checks = run.task().tests();
        return IntStream.range(0, checks.size())
                .filter(number -> !run.assignment().skippedTests().contains(number))
                .mapToObj(number -> new RunningTest(
                        number,
                        project.get().node(checks.get(number).node()),
                        new TestQueries(replay, "test" + number)))
                .toList();
    }

    RunContext context(RunningTest test, Map<TableName, TableName> standIns) {
        if (test.node().refusal() instanceof String why) {
            throw new PartitaException(why);
        }
        return templatesOf.apply(test.queries().name(), test.queries()).runContext(standIns);
    }

    CompiledTest compile(RunningTest test, Map<TableName, TableName> standIns) {
        return project.get().compileTest(test.node(), context(test, standIns));
    }

    boolean isJudgedByAMacro(RunningTest test) {
        return test.node().refusal() == null && project.get().extensions().judges(test.node());
    }

    /** Runs the project's own materialization of a test, in the context in which the test was compiled. */
    SharedQuery.Count countByMacro(RunningTest test, RunContext context, CompiledTest counted) {
        Materializer.Verdict verdict = project.get()
                .extensions()
                .materializer(test.node(), context, counted.rowsSql())
                .test();
        return new SharedQuery.Count(verdict.failures(), verdict.warns(), verdict.fails());
    }

    TestSettings.Storing storing(CompiledTest test) {
        return requireNonNullElse(
                test.settings().storing(),
                run.request().flag(RunOption.STORE_FAILURES)
                        ? TestSettings.Storing.TABLE
                        : TestSettings.Storing.EPHEMERAL);
    }
}
