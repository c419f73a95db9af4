package io.partita.cli.run;

import io.partita.api.Command;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import io.partita.aws.AwsErrors;
import io.partita.aws.SystemClock;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.cli.output.NodeTable;
import io.partita.cli.output.Terminal;
import io.partita.cli.stack.SignInErrors;
import io.partita.cli.stack.Stack;
import io.partita.journal.Receipt;
import io.partita.project.ProjectBundle;
import io.partita.spi.PassingFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionDoesNotExistException;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** One execution of the project state machine. */
public final class ProjectExecution {
    private static final DateTimeFormatter NAME_TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Duration LOCAL_POLL = Duration.ofMillis(100);
    private static final Duration AWS_POLL = Duration.ofMillis(400);
    private static final int POLLS_PER_PROGRESS = 4;
    private static final int LAST_REFRESHES = 3;
    private static final int MAX_MISSES = 10;

    /** At most 5 a second on average, of the 20 that a whole account may make. */
    private static final int HISTORY_CALLS_PER_POLL = 2;

    private final Stack stack;
    private final Terminal terminal;
    private final String name;
    private final String arn;
    private final Receipt receipt;

    public ProjectExecution(Stack stack, Terminal terminal) {
        this.stack = stack;
        this.terminal = terminal;
        this.name = NAME_TIME.format(Instant.now()) + "-"
                + UUID.randomUUID().toString().substring(0, 8);
        // Known beforehand, so that the execution can be stopped even if Ctrl-C cuts off the reply to its start.
        this.arn = stack.arnOfRun(name);
        this.receipt = new Receipt(stack.store(), new SystemClock(), stack.bucket(), name);
    }

    public String name() {
        return name;
    }

    /** Puts a project where the pipeline can read it. */
    public static S3Path upload(Stack stack, ProjectBundle bundle) {
        S3Path location = new S3Path(stack.bucket(), "projects/" + bundle.sha256() + ".zip");
        stack.store().write(location, bundle.toZip());
        return location;
    }

    /**
     * Runs a request to its end, and stops the execution if the thread is interrupted.
     *
     * @param table is given the nodes as they end
     * @param verbose whether to print their steps instead, and the nodes only at the end
     * @throws PartitaException if the pipeline refused the request or the project, or ended without a report
     */
    public RunReport run(RunRequest request, NodeTable table, boolean verbose) throws InterruptedException {
        DescribeExecutionResponse end;
        if (request.command().builds() || request.command() == Command.ROLLBACK) {
            receipt.await();
        }
        try (ScheduledExecutorService heart =
                Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory())) {
            long beat = Receipt.HEARTBEAT.toMillis();
            var _ = heart.scheduleWithFixedDelay(this::showLife, beat, beat, TimeUnit.MILLISECONDS);
            stack.aws()
                    .sfn()
                    .startExecution(start -> start.stateMachineArn(stack.projectMachineArn())
                            .name(name)
                            .input(Json.text(request)));
            terminal.note("Started run " + name);
            end = awaitEnd(table, verbose ? new StepLog(stack.aws().sfn(), terminal, arn) : null);
        } catch (InterruptedException | AbortedException e) {
            stop();
            throw e;
        }
        RunReport report = reportOf(end);
        if (!receipt.deliver()) {
            throw new PartitaException(
                    ErrorCode.LOCKED,
                    "This command was out of touch for so long that a later run took it for dead, and may have undone its changes. Run it again");
        }
        table.finish(report);
        return report;
    }

    private void showLife() {
        try {
            receipt.heartbeat();
        } catch (SdkException | PassingFailure _) {
            // The next beat tries again.
        }
    }

    private DescribeExecutionResponse awaitEnd(NodeTable table, @Nullable StepLog steps) throws InterruptedException {
        NodeLog nodes = new NodeLog(stack.store(), new S3Path(stack.bucket(), "runs").resolve(name), terminal, table);
        boolean local = stack.localEndpoint().isPresent();
        for (int pollsToProgress = POLLS_PER_PROGRESS; ; ) {
            DescribeExecutionResponse state = poll(local ? LOCAL_POLL : AWS_POLL);
            if (state.status() != ExecutionStatus.RUNNING) {
                for (int tries = 1; steps != null && !steps.refresh() && tries < LAST_REFRESHES; tries++) {
                    Thread.sleep(AWS_POLL);
                }
                return state;
            }
            if (--pollsToProgress == 0) {
                if (steps == null) {
                    nodes.refresh();
                } else {
                    steps.refresh();
                }
                pollsToProgress = Math.max(
                        POLLS_PER_PROGRESS, local || steps == null ? 0 : steps.lastCalls() / HISTORY_CALLS_PER_POLL);
            }
        }
    }

    /** Outlasts throttling, a short loss of the network, and the moment for which AWS may not know a new execution. */
    private DescribeExecutionResponse poll(Duration pause) throws InterruptedException {
        for (int misses = 1; ; misses++) {
            Thread.sleep(pause.multipliedBy(misses));
            try {
                return stack.aws().sfn().describeExecution(request -> request.executionArn(arn));
            } catch (AbortedException e) {
                throw e;
            } catch (SdkException e) {
                Optional<String> signIn = SignInErrors.adviceFor(e);
                boolean lasting = signIn.isPresent()
                        || (!(e instanceof ExecutionDoesNotExistException)
                                && AwsErrors.lasting(e).isPresent());
                if (lasting || misses == MAX_MISSES) {
                    throw new PartitaException(
                            ErrorCode.SERVICE_FAILED,
                            "Lost touch with execution %s, which may still be running. %s\nHow it went: %s"
                                    .formatted(arn, signIn.orElseGet(e::getMessage), stack.command("report " + name)),
                            e);
                }
            }
        }
    }

    private void stop() {
        Thread.interrupted();
        try {
            stack.aws()
                    .sfn()
                    .stopExecution(request -> request.executionArn(arn).cause("Interrupted at the command line"));
            terminal.note("Stopped run " + name + ".");
            receipt.abandon();
            leaveReport();
        } catch (SdkException e) {
            terminal.error("Execution " + arn + " could not be stopped: " + e.getMessage());
        }
    }

    private RunReport reportOf(DescribeExecutionResponse end) {
        if (end.status() == ExecutionStatus.SUCCEEDED || RunReport.RUN_FAILED.equals(end.error())) {
            return new RunReports(stack)
                    .stored(name)
                    .orElseThrow(() -> new PartitaException(
                            ErrorCode.DAMAGED_FILE,
                            "The run has ended, but left no report at " + RunReport.locationOf(stack.bucket(), name)));
        }
        leaveReport();
        if (RunReport.REFUSED.equals(end.error())) {
            throw new PartitaException(RunReports.messageOf(end.cause()));
        }
        throw new PartitaException(
                end.status() == ExecutionStatus.ABORTED ? ErrorCode.STOPPED : ErrorCode.SERVICE_FAILED,
                "%s\nExecution: %s\nHow far it got: %s"
                        .formatted(RunReports.whyUnfinished(end), arn, stack.command("report " + name)));
    }

    private void leaveReport() {
        try {
            RunReports reports = new RunReports(stack);
            if (reports.stored(name).isEmpty()) {
                reports.find(name);
            }
        } catch (RuntimeException _) {
            // This must not hide why the run ended, and `partita report` tries again.
        }
    }
}
