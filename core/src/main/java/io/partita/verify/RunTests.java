package io.partita.verify;

import static java.util.stream.Collectors.joining;

import io.partita.api.RunOption;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.lanes.Neighbours;
import io.partita.node.TestedTable;
import io.partita.project.Node;
import io.partita.replay.Remarks;
import io.partita.replay.Suspended;
import io.partita.replay.WorkingFile;
import io.partita.reuse.Finding;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import io.partita.task.Task;
import io.partita.task.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The step run-tests. While a model is being built, its tests and constraints read the table as it would be after the
 * publish. If one fails, nothing is published.
 */
public record RunTests(
        ModelRun run,
        TestList tests,
        TestedTable testedTable,
        DataTests dataTests,
        UnitTests unitTests,
        Neighbours neighbours,
        Remarks remarks,
        WorkingFile<Finding> finding,
        WorkingFile<Verdict.All> results) {

    /** Only a task that builds a table has a job. */
    public Next.Tested test(Supplier<Job> job) {
        Task task = run.task();
        Set<Integer> passed = run.request().flag(RunOption.REUSE)
                ? finding.find().map(Finding::passed).orElse(Set.of())
                : Set.of();
        List<RunningTest> toRun = tests.toRun().stream()
                .filter(test -> !passed.contains(test.number()))
                .toList();
        if (!task.hasTable()) {
            save(passed, toRun, task.kind() == Node.Kind.UNIT_TEST ? unitTests.run(toRun) : dataTests.run(toRun, null));
            return new Next.Done();
        }
        if (remarks.isReused()) {
            // The table fails with its tests, as if it had been built, so that a retry holds its children back too.
            requirePassed(
                    passed,
                    toRun,
                    dataTests.run(toRun, null),
                    task.table() + " needs no build, but fails these tests: ");
            return new Next.Done();
        }
        Optional<TableName> tested = testedTable.register(job);
        if (tested.isEmpty()) {
            return new Next.More();
        }
        requirePassed(
                passed,
                toRun,
                gate(toRun, new DataTests.Gate(job.get(), tested.get())),
                "The new rows were not published, and %s is unchanged, because of these tests: "
                        .formatted(task.table()));
        return new Next.SwapPartitions();
    }

    private void requirePassed(Set<Integer> passed, List<RunningTest> toRun, List<Verdict> verdicts, String complaint) {
        save(passed, toRun, verdicts);
        String failed = IntStream.range(0, toRun.size())
                .filter(index -> verdicts.get(index).problem() != null)
                .mapToObj(index -> toRun.get(index).node().name())
                .collect(joining(", "));
        if (!failed.isEmpty()) {
            throw new PartitaException(ErrorCode.CHECK_FAILED, complaint + failed);
        }
    }

    private List<Verdict> gate(List<RunningTest> toRun, DataTests.Gate gate) {
        try {
            return dataTests.run(toRun, gate);
        } catch (Suspended waiting) {
            neighbours.giveThreadBack();
            throw waiting;
        }
    }

    private void save(Set<Integer> passed, List<RunningTest> toRun, List<Verdict> verdicts) {
        List<Verdict> all = new ArrayList<>(Collections.nCopies(
                run.task().tests().size(), Verdict.skipped("it also reads a table that was not built")));
        IntStream.range(0, toRun.size())
                .forEach(index -> all.set(toRun.get(index).number(), verdicts.get(index)));
        passed.stream()
                .filter(test -> !run.assignment().skippedTests().contains(test))
                .forEach(test -> all.set(test, Verdict.reused()));
        results.put(new Verdict.All(all));
    }
}
