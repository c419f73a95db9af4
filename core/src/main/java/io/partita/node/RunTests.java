package io.partita.node;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.partita.api.NodeReport;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.compile.CompiledTest;
import io.partita.project.Node;
import io.partita.replay.Assignment;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.QuerySession;
import io.partita.replay.ReportBuilder;
import io.partita.replay.Reports;
import io.partita.replay.StepContext;
import io.partita.replay.Suspended;
import io.partita.replay.Task;
import io.partita.table.Constraints;
import io.partita.table.Job;
import io.partita.table.RowChecks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs data tests, several at a time. Those of a model that is being built read its preview, and gate its publish, as its
 * constraints do.
 */
public final class RunTests implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        Task task = context.task();
        Map<TableName, TableName> standIns = new HashMap<>();
        if (task.hasTable()) {
            Optional<TableName> preview = Preview.of(context);
            if (preview.isEmpty()) {
                return Outcome.MORE;
            }
            RowChecks.require(
                    context.queries(),
                    "constraints",
                    Constraints.checks(context.workspace().load(Job.class).config()),
                    "FROM " + preview.get().quoted(),
                    task.table());
            standIns.put(task.table(), preview.get());
        }

        Reports reports = new Reports(runAll(context, standIns));
        context.workspace().save(reports);
        if (!task.hasTable()) {
            return Outcome.DONE;
        }
        if (reports.hasError()) {
            throw new PartitaException(
                    "The new rows were not published, and %s is unchanged, because of these tests: %s"
                            .formatted(
                                    task.table(),
                                    reports.all().stream()
                                            .filter(report -> report.error() != null)
                                            .map(NodeReport::name)
                                            .collect(joining(", "))));
        }
        return Outcome.SWAP_PARTITIONS;
    }

    private static List<NodeReport> runAll(StepContext context, Map<TableName, TableName> standIns) {
        Assignment assignment = context.step().assignment();
        List<Task.Check> tests = context.task().tests();
        List<NodeReport> reports = new ArrayList<>();
        int underWay = 0;
        for (int index = 0; index < tests.size() && underWay < assignment.queriesAtOnce(); index++) {
            ReportBuilder report = ReportBuilder.ofTest(tests.get(index));
            try {
                reports.add(
                        assignment.skippedTests().contains(index)
                                ? report.skipped("it also reads a table that was not built")
                                : runOne(context, index, standIns, report));
            } catch (Suspended _) {
                underWay++;
            } catch (PartitaException failure) {
                reports.add(report.failed(String.valueOf(failure.getMessage())));
            }
        }
        if (underWay > 0) {
            throw new Suspended();
        }
        return reports;
    }

    private static NodeReport runOne(
            StepContext context, int index, Map<TableName, TableName> standIns, ReportBuilder report) {
        String name = "test" + index;
        Templates templates = new Templates(context, name);
        Node node = templates.project().node(context.task().tests().get(index).node());
        report.warnings(node.warnings());
        if (node.refusal() != null) {
            return report.failed(node.refusal());
        }
        CompiledTest test = templates.project().compileTest(node, templates.runContext(standIns));
        QuerySession queries = context.queries();
        List<@Nullable String> verdict = queries.result(queries.complete(name, _ -> test.verdictSql()), 1)
                .rows()
                .getFirst();
        long failures = Long.parseLong(requireNonNullElse(verdict.getFirst(), "0"));
        boolean warns = Boolean.parseBoolean(verdict.get(1));
        boolean fails = Boolean.parseBoolean(verdict.get(2));
        report.rows(failures);
        if (!warns && !fails) {
            return report.ended(NodeReport.Status.SUCCESS);
        }
        QueryResult sample =
                queries.result(queries.complete(name + "_sample", _ -> test.sampleSql()), RowChecks.EXAMPLES);
        String finding = "%s: got %d failing result%s%s"
                .formatted(node.file(), failures, failures == 1 ? "" : "s", RowChecks.describe(sample));
        return fails
                ? report.failed(finding)
                : report.warnings(List.of(finding)).ended(NodeReport.Status.WARN);
    }
}
