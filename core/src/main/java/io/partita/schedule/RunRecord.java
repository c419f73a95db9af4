package io.partita.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Streams;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.Orchestration;
import io.partita.api.RunReport;
import io.partita.api.Usage;
import io.partita.artifact.Secrets;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.lanes.Progress;
import io.partita.report.DetailReader;
import io.partita.report.ReportPage;
import io.partita.report.TaskDetail;
import io.partita.report.TaskView;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.task.Invocation;
import io.partita.task.Reports;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's report and its page, made from the working files of a project execution, however far that got. */
public record RunRecord(ObjectStore store, S3Path folder, List<TaskView> tasks, RunReport report, Secrets secrets) {
    private record Head(
            String name,
            Command command,
            Instant startedAt,
            List<String> warnings,
            @Nullable Orchestration used,
            Secrets secrets) {}

    /** Everything that is stored or shown of a run is made from these two. */
    public RunRecord {
        tasks = tasks.stream().map(task -> secrets.mask(task, TaskView.class)).toList();
        report = secrets.mask(report, RunReport.class);
    }

    private RunRecord(
            ObjectStore store, S3Path folder, Head head, List<TaskView> tasks, Instant end, @Nullable String error) {
        this(store, folder, tasks, reportOf(folder, head, tasks, end, error), head.secrets());
    }

    private static RunReport reportOf(
            S3Path folder, Head head, List<TaskView> tasks, Instant end, @Nullable String error) {
        List<NodeReport> nodes =
                tasks.stream().flatMap(task -> task.nodes().stream()).toList();
        return new RunReport(
                RunReport.FORMAT_VERSION,
                head.name(),
                head.command(),
                error == null && nodes.stream().allMatch(node -> node.error() == null),
                head.startedAt(),
                Duration.between(head.startedAt(), end).toMillis() / 1000.0,
                nodes.stream().map(NodeReport::usage).reduce(Usage.NONE, Usage::plus),
                head.used(),
                nodes,
                head.warnings(),
                error,
                RunReport.locationOf(folder.bucket(), head.name()));
    }

    /**
     * Of an execution that has not reached its last state: it was refused, stopped or crashed, or is still running.
     *
     * @param why becomes the report's error
     */
    public static RunRecord ofUnfinished(
            ObjectStore store, String bucket, PlanRun.Start start, Instant end, String why) {
        S3Path folder = new S3Path(bucket, "runs").resolve(start.name());
        return store.findJson(Invocation.pathIn(folder), Invocation.class)
                .map(invocation -> of(store, folder, invocation, invocation.warnings(), end, why, null))
                .orElseGet(() -> new RunRecord(
                        store,
                        folder,
                        new Head(
                                start.name(),
                                commandOf(start),
                                start.startedAt(),
                                List.of(),
                                null,
                                Secrets.ofInput(start.input())),
                        List.of(),
                        end,
                        why));
    }

    public byte[] page() {
        List<TaskView> detailed = DetailReader.addTo(
                tasks,
                task -> store.findJson(TaskDetail.pathIn(folder, task), TaskDetail.class)
                        .map(detail -> secrets.mask(detail, TaskDetail.class)));
        return ReportPage.render(report, detailed, this::statement).getBytes(UTF_8);
    }

    /** The page goes first, so that there is one wherever there is a report. */
    public void save() {
        store.write(RunReport.pageOf(folder.bucket(), report.run()), page());
        store.write(report.location(), Json.bytes(report));
    }

    private Optional<String> statement(S3Path path) {
        return store.find(path).map(found -> new String(found.content(), UTF_8));
    }

    /** Without an error, all of the execution's tasks have ended, and it has said what it used itself. */
    static RunRecord of(
            ObjectStore store,
            S3Path folder,
            Invocation invocation,
            List<String> warnings,
            Instant end,
            @Nullable String error,
            @Nullable Orchestration own) {
        Outcomes outcomes = new Outcomes(store, folder, invocation);
        Progress progress = outcomes.progress();
        List<Reports> reports =
                Parallel.numbered(invocation.tasks().size(), number -> outcomes.of(number - 1, progress));
        List<TaskView> tasks = Streams.zip(
                        invocation.tasks().stream(),
                        reports.stream(),
                        (task, ended) -> new TaskView(task.needs(), task.follows(), ended.all(), null))
                .toList();
        Orchestration used = own == null
                ? null
                : reports.stream()
                        .flatMap(ended -> Stream.ofNullable(ended.orchestration()))
                        .reduce(own, Orchestration::plus);
        Head head = new Head(
                invocation.name(),
                invocation.request().command(),
                invocation.startedAt(),
                warnings,
                used,
                invocation.secrets());
        return new RunRecord(store, folder, head, tasks, end, error);
    }

    /** The input may be the very thing that was refused. */
    private static Command commandOf(PlanRun.Start start) {
        return Arrays.stream(Command.values())
                .filter(command ->
                        command.toString().equals(start.input().path("command").asText()))
                .findFirst()
                .orElse(Command.BUILD);
    }
}
