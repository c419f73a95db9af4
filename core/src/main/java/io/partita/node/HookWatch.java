package io.partita.node;

import io.partita.base.ErrorCode;
import io.partita.base.SqlTokens;
import io.partita.base.TableName;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.problem.Problem;
import io.partita.publish.HookChanges;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Records what hooks do to their model's own table as a journal entry with a plan, so that it is undone like a publish.
 * The table is noted down before the first statement that may write to it, and compared afterwards.
 */
public record HookWatch(
        ModelRun run,
        Catalog catalog,
        Executions executions,
        Clock clock,
        TableJournal tableJournal,
        HookChanges hookChanges) {

    public enum When {
        PRE,
        POST
    }

    /** Closes the entry of hooks that failed or were cut short, if there is one. */
    Journal closeAbandoned(Journal journal) {
        return journal.newest(entry -> entry.state() == State.RUNNING_HOOKS)
                .filter(entry -> run.hasFailed() || !entry.claim().equals(run.claim()))
                .map(this::close)
                .orElse(journal);
    }

    /** To be called once the hooks have run. Gives the journal as it is then. */
    Journal close(When when) {
        Journal journal = tableJournal.held();
        return journal.entry(entryOf(when))
                .filter(own -> own.state() == State.RUNNING_HOOKS)
                .map(this::close)
                .orElse(journal);
    }

    /** To be called before each statement that may write. */
    public void note(When when, String sql) {
        String entry = entryOf(when);
        TableName table = run.table();
        TableDefinition live = table.isNamedIn(sql) ? catalog.find(table).orElse(null) : null;
        if (live == null) {
            return;
        }
        if (when == When.PRE && live.isIceberg() && SqlTokens.of(sql).skip("drop")) {
            throw Problem.advisingRebuild(
                    ErrorCode.INVALID_INPUT,
                    "Dropping the Iceberg table %s deletes its files at once, so a run that then failed would lose its rows. Remove the statement"
                            .formatted(table),
                    ", and use materialized='table' or --full-refresh",
                    "");
        }
        if (tableJournal.held().entry(entry).isEmpty()) {
            PublishPlan baseline = hookChanges.baseline(live);
            tableJournal.savePlan(entry, baseline);
            Entry.Opening opening = new Entry.Opening(
                    entry,
                    Action.HOOK,
                    null,
                    run.execution().startedAt(),
                    List.of(),
                    HookChanges.runFolders(baseline.change()),
                    false);
            tableJournal.update(all -> all.adding(
                    Entry.staging(opening, run.claim()).with(Cleanup.RETAINED).in(State.RUNNING_HOOKS, clock.now())));
        }
    }

    private Journal close(Entry running) {

        // What was written after their execution and its queries had ended is somebody else's.
        Instant until = Optional.of(running.claim())
                .filter(claim -> !claim.equals(run.claim()))
                .flatMap(claim -> executions.find(claim.execution()))
                .map(Executions.Execution::endedAt)
                .map(end -> end.plus(run.settings().takeover()))
                .orElse(Instant.MAX);
        Optional<PublishPlan> changes = hookChanges.since(tableJournal.plan(running.run()), until);
        changes.ifPresent(plan -> tableJournal.savePlan(running.run(), plan));
        return tableJournal.update(
                running.run(), entry -> entry.in(changes.isPresent() ? State.PUBLISHED : State.FAILED, clock.now()));
    }

    private String entryOf(When when) {
        return run.id() + (when == When.PRE ? "_pre" : "_post");
    }
}
