package io.partita.schedule;

import static java.util.Objects.requireNonNullElse;

import io.partita.api.NodeReport;
import io.partita.api.StackSettings;
import io.partita.base.ErrorCode;
import io.partita.base.S3Path;
import io.partita.problem.Failure;
import io.partita.problem.Problem;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.task.Assignment;
import io.partita.task.Invocation;
import io.partita.task.Reports;
import io.partita.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes in how the last round ended, skips the descendants of what failed, and hands out what can run now. */
public record NextModels(StackSettings settings, ObjectStore store, Executions executions) {
    /** Keeps a round's payload far below 256 KiB. */
    private static final int MAX_MODELS_PER_ROUND = 100;

    private static final int EVENTS_PER_ROUND = 15;
    private static final int EVENTS_PER_MODEL = 10;

    /** Of the 25,000 that an execution may have; the rest is for retries. */
    private static final int EVENT_BUDGET = 15_000;

    public Round next(Round last, Invocation invocation) {
        S3Path folder = last.invocation();

        Progress progress = Progress.load(store, folder);
        for (Round.Ended end : requireNonNullElse(last.ended(), List.<Round.Ended>of())) {
            progress.ended().add(end.task());
            if (end.error() != null) {
                progress.stopped().add(end.task());
                accountFor(end, invocation.tasks().get(end.task()), folder, progress);
            }
        }
        List<Integer> ready = ready(invocation.tasks(), progress);
        progress.save(store, folder);
        if (!ready.isEmpty() && last.events() > EVENT_BUDGET) {
            return new Round(folder, 0, List.of(), 1, null, true, null);
        }

        int maxQueries = settings.maxQueries();
        int atOnce = Math.max(1, Math.min(ready.size(), Math.min(invocation.threads(), maxQueries)));
        List<Assignment> models = ready.stream()
                .map(index -> assignment(folder, index, invocation.tasks().get(index), maxQueries / atOnce, progress))
                .toList();
        return new Round(
                folder,
                last.events() + EVENTS_PER_ROUND + EVENTS_PER_MODEL * models.size(),
                models,
                atOnce,
                null,
                false,
                null);
    }

    /** An execution that did not succeed counts as failed, even if it had time to report a success. */
    private void accountFor(Round.Ended end, Task task, S3Path folder, Progress progress) {
        if (store.findJson(Invocation.resultPathIn(folder, end.task()), Reports.class)
                .filter(Reports::hasError)
                .isEmpty()) {
            Problem cause = causeOf(end);
            Problem error =
                    cause.withMessage(cause.message() + "\nThe next run completes or clears away what this one left");
            progress.verdicts()
                    .put(end.task(), withTestsSkipped(task, task.report().failed(error)));
        }
    }

    private Problem causeOf(Round.Ended end) {
        String arn = requireNonNullElse(end.execution(), "");
        if (!arn.startsWith("arn:")) {
            return Problem.of(
                    ErrorCode.SERVICE_FAILED, "Its execution could not be started: %s %s".formatted(end.error(), arn));
        }
        return whyNotSucceeded(arn, executions.find(arn));
    }

    /** Step Functions may still describe an execution that has just ended as running, or not know it yet. */
    static Problem whyNotSucceeded(String arn, Optional<Executions.Execution> described) {
        return described
                .filter(execution -> execution.endedAt() != null)
                .map(ended -> ended.cause() == null
                        ? Problem.of(ErrorCode.STOPPED, "The execution " + arn + " was stopped or timed out")
                        : new Failure(ended.error(), ended.cause()).problem())
                .orElse(Problem.of(
                        ErrorCode.SERVICE_FAILED, "The execution " + arn + " did not succeed. Its history says why"));
    }

    /** Tasks come after all that they wait for, so one pass settles every skip. */
    private static List<Integer> ready(List<Task> tasks, Progress progress) {
        List<Integer> ready = new ArrayList<>();
        for (int index = 0; index < tasks.size(); index++) {
            Task task = tasks.get(index);
            if (progress.ended().contains(index)
                    || !progress.ended().containsAll(task.needs())
                    || !progress.ended().containsAll(task.follows())) {
                continue;
            }
            Optional<NodeReport> verdict = task.needs().stream()
                    .filter(progress.stopped()::contains)
                    .findFirst()
                    .map(need ->
                            task.report().skipped("it needs " + tasks.get(need).name() + ", which did not succeed"))
                    .or(() -> Optional.ofNullable(task.refusal()).map(task.report()::failed));
            if (verdict.isPresent()) {
                progress.ended().add(index);
                progress.stopped().add(index);
                progress.verdicts().put(index, withTestsSkipped(task, verdict.get()));
            } else if (ready.size() < MAX_MODELS_PER_ROUND) {
                ready.add(index);
            }
        }
        return ready;
    }

    private static Reports withTestsSkipped(Task task, NodeReport own) {
        return new Reports(
                Stream.concat(Stream.of(own), task.hasTable() ? task.skippedTests().stream() : Stream.empty())
                        .toList());
    }

    private static Assignment assignment(S3Path folder, int index, Task task, int queriesAtOnce, Progress progress) {
        List<Integer> skippedTests = IntStream.range(0, task.tests().size())
                .filter(test -> task.tests().get(test).needs().stream().anyMatch(progress.stopped()::contains))
                .boxed()
                .toList();
        return new Assignment(task.name(), folder, index, queriesAtOnce, skippedTests, false);
    }
}
