package io.partita.node;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.partita.api.NodeReport;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.compile.CompiledTest;
import io.partita.compile.Project;
import io.partita.problem.Problem;
import io.partita.project.Node;
import io.partita.replay.Replay;
import io.partita.replay.Slot;
import io.partita.replay.Suspended;
import io.partita.table.Constraints;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.RowChecks;
import io.partita.task.Assignment;
import io.partita.task.ModelRun;
import io.partita.task.ReportBuilder;
import io.partita.task.Reports;
import io.partita.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs data tests, several at a time. Those of a model that is being built read the table as it would be, and gate its publish, as its
 * constraints do.
 */
public record RunTests(
        ModelRun run,
        Supplier<Project> project,
        Replay replay,
        TestedTable testedTable,
        Function<String, Templates> templatesOf,
        Slot<Reports> results) {
    /** Only a task that builds a table has a job. */
    public Next.Tested test(Supplier<Job> job) {
        Task task = run.task();
        Map<TableName, TableName> standIns = new HashMap<>();
        if (task.hasTable()) {
            Optional<TableName> tested = testedTable.register(job);
            if (tested.isEmpty()) {
                return new Next.More();
            }
            RowChecks.require(
                    replay,
                    "constraints",
                    Constraints.checks(job.get().config()),
                    "FROM " + tested.get().quoted(),
                    task.table());
            standIns.put(task.table(), tested.get());
        }

        Reports reports = new Reports(runAll(standIns));
        results.put(reports);
        if (!task.hasTable()) {
            return new Next.Done();
        }
        if (reports.hasError()) {
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    "The new rows were not published, and %s is unchanged, because of these tests: %s"
                            .formatted(
                                    task.table(),
                                    reports.all().stream()
                                            .filter(report -> report.error() != null)
                                            .map(NodeReport::name)
                                            .collect(joining(", "))));
        }
        return new Next.SwapPartitions();
    }

    private List<NodeReport> runAll(Map<TableName, TableName> standIns) {
        Assignment assignment = run.assignment();
        List<Task.Check> tests = run.task().tests();
        List<NodeReport> reports = new ArrayList<>();
        int underWay = 0;
        for (int index = 0; index < tests.size() && underWay < assignment.queriesAtOnce(); index++) {
            ReportBuilder report = ReportBuilder.ofTest(tests.get(index));
            try {
                reports.add(
                        assignment.skippedTests().contains(index)
                                ? report.skipped("it also reads a table that was not built")
                                : runOne(index, standIns, report));
            } catch (Suspended _) {
                underWay++;
            } catch (PartitaException failure) {
                reports.add(report.failed(Problem.of(failure)));
            }
        }
        if (underWay > 0) {
            throw new Suspended();
        }
        return reports;
    }

    private NodeReport runOne(int index, Map<TableName, TableName> standIns, ReportBuilder report) {
        String name = "test" + index;
        Templates templates = templatesOf.apply(name);
        Node node = project.get().node(run.task().tests().get(index).node());
        report.warnings(node.warnings());
        if (node.refusal() != null) {
            return report.failed(ErrorCode.INVALID_INPUT, node.refusal());
        }
        CompiledTest test = project.get().compileTest(node, templates.runContext(standIns));

        List<@Nullable String> verdict =
                replay.query(name, test.verdictSql(), 1).rows().getFirst();
        long failures = Long.parseLong(requireNonNullElse(verdict.getFirst(), "0"));
        boolean warns = Boolean.parseBoolean(verdict.get(1));
        boolean fails = Boolean.parseBoolean(verdict.get(2));
        report.rows(failures);
        if (!warns && !fails) {
            return report.ended(NodeReport.Status.SUCCESS);
        }
        QueryResult sample = replay.query(name + "_sample", test.sampleSql(), RowChecks.EXAMPLES);
        String finding = "%s: got %d failing result%s%s"
                .formatted(node.file(), failures, failures == 1 ? "" : "s", RowChecks.describe(sample));
        return fails
                ? report.failed(ErrorCode.CHECK_FAILED, finding)
                : report.warnings(List.of(finding)).ended(NodeReport.Status.WARN);
    }
}
