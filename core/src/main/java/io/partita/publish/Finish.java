package io.partita.publish;

import static com.google.common.base.Throwables.getStackTraceAsString;

import com.google.common.base.Ascii;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.Orchestration;
import io.partita.api.PipelineMetrics;
import io.partita.api.RunOption;
import io.partita.compile.Period;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.LockLost;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.journal.UnbuiltPeriods;
import io.partita.replay.Deadline;
import io.partita.replay.Fence;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.replay.Suspended;
import io.partita.reuse.Recorder;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.Metrics;
import io.partita.spi.Metrics.Metric;
import io.partita.spi.Metrics.Unit;
import io.partita.spi.ObjectStore;
import io.partita.spi.QueryEngine;
import io.partita.spi.QueryStatus;
import io.partita.table.Next;
import io.partita.task.Invocation;
import io.partita.task.Metering;
import io.partita.task.ModelRun;
import io.partita.task.Reports;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a model execution, whether it succeeded or failed: clears up, reports and unlocks. */
public record Finish(
        ModelRun run,
        ObjectStore store,
        QueryEngine engine,
        Executions executions,
        Metrics metrics,
        Clock clock,
        TableJournal tableJournal,
        QuerySession queries,
        Deadline deadline,
        Remarks remarks,
        UnbuiltPeriods unbuiltPeriods,
        Housekeeping housekeeping,
        FailureExpiry failureExpiry,
        Leftovers leftovers,
        TaskDetails taskDetails,
        Recorder recorder,
        TaskReport taskReport) {
    private static final Logger LOG = LoggerFactory.getLogger(Finish.class);
    private static final int MAX_WAITS_FOR_CANCELLING = 25;
    private static final int MAX_CAUSE_LENGTH = 4000;

    /** A failing execution gets one try at undoing what its hooks did, and then comes here again. */
    public Next.Finished finish(boolean hasUndoneHooks) {
        List<QueryStatus> started = run.hasFailed()
                ? cancelQueries(run.id(), run.execution().startedAt())
                : engine.statuses(queries.startedIds());
        Journal journal = run.task().hasTable() ? tableJournal.read() : Journal.EMPTY;
        if (journal.entry(run.id()).filter(Entry::isStaging).isPresent()) {
            // This comes first, so that the publishing steps, which undo hooks, never take up a failed run's rows.
            journal = tableJournal.giveUpStaging(clock.now());
            if (!tableJournal.isHeld(journal)) {
                // It staged ahead. If another period has the lock, that one clears up.
                journal = tableJournal.tryLock((_, _) -> false);
            }
        }
        boolean locked = tableJournal.isHeld(journal);
        if (locked && run.hasFailed() && !hasUndoneHooks && hasHooksToSettle(journal)) {
            return new Next.UndoHooks();
        }
        if (!run.isRecovery()) {
            taskDetails.save(journal, started);
            if (run.request().flag(RunOption.REUSE)) {
                recorder.recordOnce(journal);
            }
        }
        if (locked && !run.table().isInGlue()) {
            clearUp(() -> housekeeping.clearScratch(tableJournal.lastHeld()));
        } else if (locked) {
            keepHouse(journal);
        }
        clearUp(failureExpiry::clear);
        if (run.isDiff()) {
            leftovers.finish();
        }
        Orchestration used = Metering.of(executions, run.execution().arn(), remarks::warn);
        Reports reports = run.invocation()
                .secrets()
                .mask(new Reports(taskReport.of(journal, started).all(), used), Reports.class);
        if (!run.isRecovery()) {
            store.writeJson(
                    Invocation.resultPathIn(
                            run.assignment().invocation(), run.assignment().task()),
                    reports);
            if (run.request().command() != Command.PLAN) {
                reports.all().forEach(report -> metrics.write(report.name(), metricsOf(report)));
            }
        }
        if (locked) {
            release();
        }
        return reports.all().stream()
                .map(NodeReport::error)
                .filter(Objects::nonNull)
                .findFirst()
                .<Next.Finished>map(error -> new Next.Failed(Ascii.truncate(error, MAX_CAUSE_LENGTH, "...")))
                .orElseGet(Next.Done::new);
    }

    /** Whether this execution's hooks have yet to be compared with the table, or have changed it for nothing. */
    private boolean hasHooksToSettle(Journal journal) {
        boolean published = journal.claimedBy(run.claim().execution())
                .filter(own -> own.state() == State.PUBLISHED)
                .isPresent();
        return journal.open().isEmpty()
                && journal.entries().stream()
                        .filter(entry -> entry.isOfHooks() && entry.claim().equals(run.claim()))
                        .anyMatch(
                                entry -> entry.state() == State.RUNNING_HOOKS || (entry.isProvisional() && !published));
    }

    /** Unlocks the table. A microbatch period is final at once, because a later run can simply build it again. */
    private void release() {
        if (run.hasFailed() || run.isRecovery()) {
            tableJournal.unlock(UnaryOperator.identity());
            return;
        }
        Period period = run.isTrial() ? null : run.task().period();
        if (period != null) {
            unbuiltPeriods.built(period);
        }
        tableJournal.unlock(all -> all.changing(
                entry -> entry.claim().equals(run.claim()) && entry.standing() == Standing.UNFINISHED,
                entry -> entry.with(period == null ? Standing.FINISHED : Standing.FINAL)));
    }

    /** Waits for the queries to end, as they would otherwise leave tables and files behind the clean-up. */
    private List<QueryStatus> cancelQueries(String id, Instant startedAt) {
        List<QueryStatus> found = StrayQueries.cancel(engine, id, startedAt);
        if (found.stream().anyMatch(QueryStatus::isUnderWay) && deadline.waits() < MAX_WAITS_FOR_CANCELLING) {
            throw new Suspended();
        }
        return found;
    }

    private void keepHouse(Journal journal) {
        clearUp(() -> {
            for (Entry entry : journal.entries()) {
                if (entry.cleanup() == Cleanup.UNTIDY && !entry.isStaging()) {
                    if (entry.state() == State.FAILED && !entry.run().equals(run.id())) {
                        cancelQueries(entry.run(), entry.opening().startedAt());
                    }
                    housekeeping.tidy(entry);
                }
            }
            housekeeping.expire();
        });
    }

    /** The table is right whether or not this works, so a failure is a warning, and the next run tries again. */
    private void clearUp(Runnable work) {
        try {
            work.run();
        } catch (Suspended | LockLost | Fence.Overtaken passOn) {
            throw passOn;
        } catch (RuntimeException failure) {
            LOG.warn("Could not clear up: {}", run.invocation().secrets().mask(getStackTraceAsString(failure)));
            remarks.warn("Old files or staging tables could not be removed; the next run tries again: "
                    + failure.getMessage());
        }
    }

    private static List<Metric> metricsOf(NodeReport report) {
        return List.of(
                new Metric(PipelineMetrics.ERRORS, report.status() == NodeReport.Status.ERROR ? 1 : 0, Unit.COUNT),
                new Metric(PipelineMetrics.ROWS, (double) report.rows(), Unit.COUNT),
                new Metric(PipelineMetrics.QUERIES, report.queries(), Unit.COUNT),
                new Metric(PipelineMetrics.BYTES_SCANNED, (double) report.bytesScanned(), Unit.BYTES),
                new Metric(PipelineMetrics.DURATION, report.durationSeconds(), Unit.SECONDS));
    }
}
