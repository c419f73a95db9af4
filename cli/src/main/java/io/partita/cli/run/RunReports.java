package io.partita.cli.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.Command;
import io.partita.api.RunReport;
import io.partita.aws.SystemClock;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.cli.stack.Stack;
import io.partita.journal.Receipt;
import io.partita.schedule.PlanRun;
import io.partita.schedule.RunRecord;
import io.partita.spi.ObjectStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionDoesNotExistException;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** A stack's reports. An execution that was cut short writes no report, so one is made here from its working files. */
public record RunReports(Stack stack) {
    private static final int EXECUTIONS_SEARCHED = 100;
    private static final Set<String> ONLY_LOOKING = Set.of(Command.HISTORY.toString(), Command.PLAN.toString());

    public record Found(RunReport report, Supplier<byte[]> page) {}

    /** The name of the run that started last, leaving out those that only list a history or make a plan. */
    public Optional<String> latest() {
        return stack
                .aws()
                .sfn()
                .listExecutions(
                        list -> list.stateMachineArn(stack.projectMachineArn()).maxResults(EXECUTIONS_SEARCHED))
                .executions()
                .stream()
                .flatMap(listed -> describe(listed.name()).stream())
                .filter(execution -> {
                    JsonNode input = Steps.parse(execution.input());
                    return !input.has("continuation")
                            && !ONLY_LOOKING.contains(input.path("command").asText());
                })
                .map(DescribeExecutionResponse::name)
                .findFirst()
                .or(this::latestStored);
    }

    /** The report of a run, or a {@link PartitaException} if the stack knows of no such run. */
    public Found find(String run) {
        Optional<DescribeExecutionResponse> execution = describe(run);
        if (execution.isPresent() && execution.get().status() == ExecutionStatus.RUNNING) {
            RunRecord soFar = record(execution.get());
            return new Found(soFar.report(), soFar::page);
        }
        return stored(run)
                .map(report -> new Found(report, () -> stack.store().read(RunReport.pageOf(stack.bucket(), run))))
                .or(() -> execution.map(this::makeUp))
                .orElseThrow(() -> new PartitaException(
                        "There is no run named '%s' on this stack. Without a name, `partita report` finds the latest."
                                .formatted(run)));
    }

    /**
     * Records that the user has seen how a run ended. The command that started it may have died while it waited.
     *
     * @return false if that is too late, because a later run has begun to undo its changes
     */
    public boolean acknowledge(RunReport report) {
        try {
            return report.error() != null
                    || new Receipt(stack.store(), new SystemClock(), stack.bucket(), report.run()).deliver();
        } catch (AwsServiceException _) {
            // A reader need not have the right to write.
            return true;
        }
    }

    Optional<RunReport> stored(String run) {
        S3Path location = RunReport.locationOf(stack.bucket(), run);
        return stack.store().find(location).map(ObjectStore.Versioned::content).map(json -> {
            if (Json.read(json, JsonNode.class).path("formatVersion").asInt() > RunReport.FORMAT_VERSION) {
                throw new PartitaException(
                        ErrorCode.NEWER_FORMAT,
                        "The report at " + location
                                + " was written by a newer Partita. Upgrade the command line to read it.");
            }
            return Json.read(json, RunReport.class);
        });
    }

    /** Why an execution has no report of its own making. */
    static String whyUnfinished(DescribeExecutionResponse execution) {
        String cause = messageOf(execution.cause());
        if (RunReport.REFUSED.equals(execution.error())) {
            return "The run was refused: " + cause;
        }
        String what = switch (execution.status()) {
            case RUNNING, PENDING_REDRIVE -> "The run is still under way.";
            case ABORTED -> "The run was stopped.";
            case TIMED_OUT -> "The run timed out.";
            case SUCCEEDED -> "The run succeeded, but its report has been removed.";
            case FAILED, UNKNOWN_TO_SDK_VERSION -> "The run failed with " + execution.error() + ".";
        };
        return (what + " " + cause).strip();
    }

    /** A function's failure arrives as JSON with a stack trace, of which only the message is for the user. */
    static String messageOf(@Nullable String cause) {
        return Steps.parse(cause).path("errorMessage").asText(requireNonNullElse(cause, ""));
    }

    private Found makeUp(DescribeExecutionResponse ended) {
        RunRecord record = record(ended);
        try {
            record.save();
        } catch (AwsServiceException _) {
            // Storing it lets it outlive the working files, but a reader need not have the right to.
        }
        return new Found(record.report(), record::page);
    }

    private RunRecord record(DescribeExecutionResponse execution) {
        return RunRecord.ofUnfinished(
                stack.store(),
                stack.bucket(),
                new PlanRun.Start(
                        Steps.parse(execution.input()),
                        execution.name(),
                        execution.executionArn(),
                        execution.startDate()),
                requireNonNullElse(execution.stopDate(), Instant.now()),
                whyUnfinished(execution));
    }

    /** Reports outlive Step Functions' memory of their executions. */
    private Optional<String> latestStored() {
        return stack.store()
                .list(new S3Path(stack.bucket(), "reports"))
                .filter(file -> file.path()
                        .equals(RunReport.locationOf(
                                stack.bucket(), file.path().parent().name())))
                .max(Comparator.comparing(ObjectStore.Listed::modifiedAt))
                .map(file -> file.path().parent().name());
    }

    private Optional<DescribeExecutionResponse> describe(String run) {
        try {
            return Optional.of(
                    stack.aws().sfn().describeExecution(request -> request.executionArn(stack.arnOfRun(run))));
        } catch (ExecutionDoesNotExistException e) {
            return Optional.empty();
        }
    }
}
