package io.partita.publish;

import io.partita.api.Command;
import io.partita.api.NodePlan;
import io.partita.api.NodeReport;
import io.partita.api.Usage;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.Tally;
import io.partita.project.Node;
import io.partita.replay.Failure;
import io.partita.replay.Freed;
import io.partita.replay.ReportBuilder;
import io.partita.replay.Reports;
import io.partita.replay.Step;
import io.partita.replay.StepContext;
import io.partita.replay.Task;
import io.partita.spi.QueryStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what a model execution did, from the journal, Athena's figures and the payload. */
final class TaskReport {
    private TaskReport() {}

    static Reports of(StepContext context, Journal journal, List<QueryStatus> queries) {
        Task task = context.task();
        Step step = context.step();
        String error = context.failure() instanceof Failure failure ? failure.message() : null;
        List<NodeReport> tests = task.tests().isEmpty()
                ? List.of()
                : context.workspace().find(Reports.class).map(Reports::all).orElseGet(task::skippedTests);
        Optional<Entry> claimed = journal.claimedBy(step.execution().arn());

        ReportBuilder report = task.report()
                .warnings(context.warnings())
                .usage(queries.stream().map(QueryStatus::usage).reduce(Usage.NONE, Usage::plus))
                .duration(Duration.between(
                        step.execution().startedAt(), context.services().clock().now()))
                .tally(claimed.map(TaskReport::effect).orElse(Tally.NONE));
        if (context.invocation().request().command() == Command.HISTORY) {
            report.history(journal.entries().reversed().stream()
                    .filter(entry -> !entry.isOfHooks() || entry.state() != State.FAILED)
                    .map(Entry::summary)
                    .toList());
        }
        if (context.invocation().request().command() == Command.MAINTAIN) {
            context.workspace().find(Freed.class).map(Freed::bytes).ifPresent(report::bytesFreed);
        }
        if (context.invocation().request().command() == Command.PLAN) {
            context.workspace().find(NodePlan.class).ifPresent(report::plan);
        }
        if (task.kind() == Node.Kind.TEST) {
            return new Reports(List.of(error == null ? verdict(report, tests.getFirst()) : report.failed(error)));
        }
        NodeReport own = error == null
                ? report.message(context.message())
                        .ended(context.isSkipped() ? NodeReport.Status.SKIPPED : NodeReport.Status.SUCCESS)
                : report.warnings(aftermath(task, journal, claimed)).failed(error);
        return new Reports(Stream.concat(Stream.of(own), tests.stream()).toList());
    }

    private static NodeReport verdict(ReportBuilder report, NodeReport test) {
        report.rows(test.rows()).message(test.message()).warnings(test.warnings());
        return test.error() == null ? report.ended(test.status()) : report.failed(test.error());
    }

    private static Tally effect(Entry entry) {
        return switch (entry.state()) {
            case PUBLISHED -> entry.tally();
            case ROLLED_BACK -> entry.tally().reversed();
            case STAGING, RUNNING_HOOKS, FAILED, PUBLISHING, ABORTING, ABORTED, ROLLING_BACK -> Tally.NONE;
        };
    }

    /** What the user must know about the table after a failure, if it is not simply unchanged. */
    private static List<String> aftermath(Task task, Journal journal, Optional<Entry> claimed) {
        if (journal.newest(entry -> !entry.state().isClosed() || entry.standing() == Standing.TO_ROLL_BACK)
                .isPresent()) {
            return List.of(task.table()
                    + " may be partly changed. The next run puts that in order first, and rollback undoes it");
        }
        return claimed.filter(entry -> entry.state() == State.PUBLISHED && entry.standing() == Standing.UNFINISHED)
                .map(entry -> List.of("The new rows were published before the failure. "
                        + (entry.isProvisional()
                                ? "The next run takes them back before it writes its own"
                                : "Running again will not add them twice")))
                .orElse(List.of());
    }
}
