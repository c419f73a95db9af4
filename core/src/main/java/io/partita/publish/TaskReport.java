package io.partita.publish;

import io.partita.api.Command;
import io.partita.api.NodePlan;
import io.partita.api.NodeReport;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.Tally;
import io.partita.problem.Failure;
import io.partita.problem.Problem;
import io.partita.project.Node;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.Clock;
import io.partita.spi.QueryStatus;
import io.partita.task.ModelRun;
import io.partita.task.OperationResult;
import io.partita.task.ReportBuilder;
import io.partita.task.Reports;
import io.partita.task.Task;
import io.partita.task.Verdict;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what a model execution did, from the journal, Athena's figures and the payload. */
public record TaskReport(
        ModelRun run,
        Clock clock,
        Remarks remarks,
        WorkingFile<Verdict.All> testResults,
        WorkingFile<Long> freed,
        WorkingFile<NodePlan> plan,
        WorkingFile<OperationResult> operation) {

    Reports of(Journal journal, List<QueryStatus> queries) {
        Task task = run.task();

        Problem error = run.failure() instanceof Failure failure ? failure.problem() : null;
        List<Verdict> verdicts = task.tests().isEmpty()
                ? List.of()
                : testResults
                        .find()
                        .map(Verdict.All::verdicts)
                        .orElseGet(() -> Collections.nCopies(
                                task.tests().size(),
                                Verdict.skipped("no new rows of " + task.name() + " were staged")));
        QueryShares shares = new QueryShares(queries, verdicts, task.hasTable());
        List<NodeReport> tests = IntStream.range(0, verdicts.size())
                .mapToObj(index -> {
                    ReportBuilder test = ReportBuilder.ofTest(task.tests().get(index))
                            .startedAt(run.execution().startedAt())
                            .usage(shares.ofTest(index))
                            .duration(shares.timeOf(index));
                    if (task.hasTable()) {
                        return verdicts.get(index).end(test);
                    }
                    test.warnings(index == 0 ? remarks.warnings() : List.of());
                    return error == null ? verdicts.get(index).end(test) : test.failed(error);
                })
                .toList();
        if (task.kind().isTest()) {
            return new Reports(tests);
        }
        Optional<Entry> claimed = journal.claimedBy(run.execution().arn());

        ReportBuilder report = task.report()
                .warnings(remarks.warnings())
                .startedAt(run.execution().startedAt())
                .usage(shares.ofTable())
                .duration(Duration.between(run.execution().startedAt(), clock.now()))
                .tally(claimed.map(TaskReport::effect).orElse(Tally.NONE));
        if (run.request().command() == Command.HISTORY) {
            report.history(journal.entries().reversed().stream()
                    .filter(entry -> !entry.isOfHooks() || entry.state() != State.FAILED)
                    .map(Entry::summary)
                    .toList());
        }
        if (run.request().command() == Command.MAINTAIN) {
            freed.find().ifPresent(report::bytesFreed);
        }
        if (run.request().command() == Command.PLAN) {
            plan.find().ifPresent(report::plan);
        }
        NodeReport.Status done = remarks.isReused() ? NodeReport.Status.REUSED : NodeReport.Status.SUCCESS;
        NodeReport.Status status = remarks.isSkipped() ? NodeReport.Status.SKIPPED : done;
        if (task.kind() == Node.Kind.SOURCE || run.request().command() == Command.RUN_OPERATION) {
            Optional<OperationResult> result = operation.find();
            result.ifPresent(report::operation);
            status = result.filter(OperationResult::warns).isPresent() ? NodeReport.Status.WARN : status;
        }
        NodeReport own = error == null
                ? report.message(remarks.message()).ended(status)
                : report.warnings(aftermath(task, journal, claimed)).failed(error);
        return new Reports(Stream.concat(Stream.of(own), tests.stream()).toList());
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
        if (journal.newest(entry ->
                        (!entry.state().isClosed() && !entry.isStaging()) || entry.standing() == Standing.TO_ROLL_BACK)
                .isPresent()) {
            return List.of(task.table()
                    + " may be partly changed. The next run puts that in order first"
                    + (task.table().isInGlue() ? ", and rollback undoes it" : ""));
        }
        return claimed.filter(entry -> entry.state() == State.PUBLISHED && entry.standing() == Standing.UNFINISHED)
                .map(entry -> List.of("The new rows were published before the failure. "
                        + (entry.isProvisional()
                                ? "The next run takes them back before it writes its own"
                                : "Running again will not add them twice")))
                .orElse(List.of());
    }
}
