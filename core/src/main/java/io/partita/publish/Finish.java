package io.partita.publish;

import com.google.common.base.Ascii;
import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.PipelineMetrics;
import io.partita.compile.Period;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.LockLost;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.replay.Invocation;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.Reports;
import io.partita.replay.Step;
import io.partita.replay.StepContext;
import io.partita.replay.Suspended;
import io.partita.spi.Metrics.Metric;
import io.partita.spi.Metrics.Unit;
import io.partita.spi.QueryStatus;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends a model execution, whether it succeeded or failed: clears up, reports and unlocks. */
public final class Finish implements ModelStep {
    private static final Logger LOG = LoggerFactory.getLogger(Finish.class);
    private static final int MAX_WAITS_FOR_CANCELLING = 20;
    private static final int MAX_CAUSE_LENGTH = 8000;

    @Override
    public Outcome run(StepContext context) {
        Step step = context.step();
        List<QueryStatus> queries = context.failure() == null
                ? context.services().athena().statuses(context.queries().startedIds())
                : cancelQueries(context, context.run(), step.execution().startedAt());

        TableJournal access = context.journal();
        Journal journal = context.task().hasTable() ? access.read() : Journal.EMPTY;
        boolean locked = access.isHeld(journal);
        if (locked) {
            // This comes first, so that the publishing steps, which undo hooks, never take up a failed run's rows.
            Instant now = context.services().clock().now();
            journal = access.update(
                    all -> all.changing(entry -> entry.state() == State.STAGING, entry -> entry.in(State.FAILED, now)));
        }
        if (locked && context.failure() != null && hasHooksToSettle(context, journal) && context.beginsUndoing()) {
            return Outcome.RENDER;
        }
        if (!step.assignment().recovery()) {
            TaskDetails.save(context, journal, queries);
        }
        if (locked) {
            keepHouse(context, journal);
        }

        Reports reports = TaskReport.of(context, journal, queries);
        if (!step.assignment().recovery()) {
            context.services()
                    .store()
                    .writeJson(
                            Invocation.resultPathIn(
                                    step.assignment().invocation(),
                                    step.assignment().task()),
                            reports);
            if (context.invocation().request().command() != Command.PLAN) {
                reports.all().forEach(report -> context.services().metrics().write(report.name(), metricsOf(report)));
            }
        }
        if (locked) {
            release(context, access);
        }
        Optional<String> error = reports.all().stream()
                .map(NodeReport::error)
                .filter(Objects::nonNull)
                .findFirst();
        error.ifPresent(cause -> context.say(Ascii.truncate(cause, MAX_CAUSE_LENGTH, "...")));
        return error.isPresent() ? Outcome.FAILED : Outcome.DONE;
    }

    /** Whether this execution's hooks have yet to be compared with the table, or have changed it for nothing. */
    private static boolean hasHooksToSettle(StepContext context, Journal journal) {
        boolean published = journal.claimedBy(context.claim().execution())
                .filter(own -> own.state() == State.PUBLISHED)
                .isPresent();
        return journal.open().isEmpty()
                && journal.entries().stream()
                        .filter(entry -> entry.isOfHooks() && entry.claim().equals(context.claim()))
                        .anyMatch(
                                entry -> entry.state() == State.RUNNING_HOOKS || (entry.isProvisional() && !published));
    }

    /** A period that has finished is final at once, as any later run may build it again anyway. */
    private static void release(StepContext context, TableJournal access) {
        if (context.failure() != null || context.step().assignment().recovery()) {
            access.unlock(UnaryOperator.identity());
            return;
        }
        Period period = context.task().period();
        if (period != null) {
            context.unbuiltPeriods().built(period);
        }
        access.unlock(all -> all.changing(
                entry -> entry.claim().equals(context.claim()) && entry.standing() == Standing.UNFINISHED,
                entry -> entry.with(period == null ? Standing.FINISHED : Standing.FINAL)));
    }

    /** Waits for the queries to end, as they would otherwise leave tables and files behind the clean-up. */
    private static List<QueryStatus> cancelQueries(StepContext context, String run, Instant startedAt) {
        List<QueryStatus> queries = StrayQueries.cancel(context.services().athena(), run, startedAt);
        if (queries.stream().anyMatch(QueryStatus::isUnderWay) && context.waits() < MAX_WAITS_FOR_CANCELLING) {
            throw new Suspended();
        }
        return queries;
    }

    /** The table is right whether or not this works, so a failure is a warning, and the next run tries again. */
    private static void keepHouse(StepContext context, Journal journal) {
        Housekeeping housekeeping = new Housekeeping(context);
        try {
            for (Entry entry : journal.entries()) {
                if (entry.cleanup() == Cleanup.UNTIDY) {
                    if (entry.state() == State.FAILED && !entry.run().equals(context.run())) {
                        cancelQueries(context, entry.run(), entry.opening().startedAt());
                    }
                    housekeeping.dropStagingTables(entry.run());
                    if (entry.state().isClosed()) {
                        housekeeping.tidy(entry);
                    }
                }
            }
            housekeeping.expire(
                    context.journal().held(), context.services().clock().now());
        } catch (Suspended | LockLost passOn) {
            throw passOn;
        } catch (RuntimeException failure) {
            LOG.warn("Could not clear up", failure);
            context.warn("Old files or staging tables could not be removed; the next run tries again: "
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
