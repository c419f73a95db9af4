package io.partita.report;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.Orchestration;
import io.partita.api.RunReport;
import io.partita.api.Usage;
import io.partita.base.ErrorCode;
import io.partita.base.S3Path;
import io.partita.problem.Problem;
import io.partita.project.Node;
import io.partita.report.TouchedPartition.Change;
import io.partita.task.ReportBuilder;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The makings of a page. */
final class Samples {
    static final Instant START = Instant.parse("2026-03-01T06:00:00Z");

    /** How an error names its statement. */
    static Problem failedQuery(String reason) {
        S3Path statement = S3Path.parse("s3://bucket/runs/r/failed.sql");
        return new Problem(ErrorCode.QUERY_FAILED, reason + "\nCompiled SQL: " + statement, statement, null);
    }

    private Samples() {}

    static ReportBuilder model(String name, int queries) {
        return new ReportBuilder(name, Node.Kind.MODEL, null).usage(new Usage(queries, 1000, 0.01));
    }

    static TaskView task(NodeReport node, TaskDetail detail, Integer... needs) {
        return new TaskView(List.of(needs), List.of(), List.of(node), detail);
    }

    /** Batches of a second each, four at a time. */
    static TaskDetail detail(int batches, List<TouchedPartition> touched) {
        List<QuerySpan> queries = IntStream.range(0, batches)
                .mapToObj(n -> new QuerySpan(
                        "batch " + (n + 1),
                        "id" + n,
                        START.plusSeconds(n / 4),
                        START.plusSeconds(n / 4 + 1),
                        200,
                        9,
                        false))
                .toList();
        return TaskDetail.of(
                START,
                START.plusSeconds(batches / 4 + 2),
                queries,
                touched.isEmpty() ? null : PartitionMap.of(touched));
    }

    static List<TouchedPartition> days(String first, int count, Change change) {
        return LocalDate.parse(first)
                .datesUntil(LocalDate.parse(first).plusDays(count))
                .map(day -> partition(day.toString(), change))
                .toList();
    }

    static TouchedPartition partition(String value, Change change) {
        return new TouchedPartition(List.of("k"), List.of(value), change);
    }

    static String page(String name, List<TaskView> tasks, List<String> warnings, String sql) {
        List<NodeReport> nodes = tasks.stream().map(TaskView::own).toList();
        RunReport run = new RunReport(
                RunReport.FORMAT_VERSION,
                name,
                Command.BUILD,
                nodes.stream().allMatch(node -> node.error() == null),
                START,
                600,
                Usage.NONE,
                Orchestration.of(4000, 2000, 900 * 1024 * 1000),
                nodes,
                warnings,
                null,
                RunReport.locationOf("bucket", name));
        List<TaskView> detailed = DetailReader.addTo(
                tasks, task -> Optional.ofNullable(tasks.get(task).detail()));
        return ReportPage.render(run, detailed, _ -> Optional.of(sql));
    }
}
