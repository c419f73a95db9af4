package io.partita.node;

import io.partita.base.PartitaException;
import io.partita.base.SqlTokens;
import io.partita.base.TableName;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.publish.HookChanges;
import io.partita.replay.StepContext;
import io.partita.spi.Executions;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Records what hooks do to their model's own table as a journal entry with a plan, so that it is undone like a publish.
 * The table is noted down before the first statement that may write to it, and compared afterwards.
 */
final class HookWatch {
    private final StepContext context;
    private final String entry;
    private final boolean beforeModel;

    private HookWatch(StepContext context, boolean beforeModel) {
        this.context = context;
        this.entry = context.run() + (beforeModel ? "_pre" : "_post");
        this.beforeModel = beforeModel;
    }

    static HookWatch beforeModel(StepContext context, Templates templates) {
        HookWatch watch = new HookWatch(context, true);
        templates.beforeWriting(watch::note);
        return watch;
    }

    static HookWatch afterModel(StepContext context, Templates templates) {
        HookWatch watch = new HookWatch(context, false);
        templates.beforeWriting(watch::note);
        return watch;
    }

    /** Closes the entry of hooks that failed or were cut short, if there is one. */
    static Journal closeAbandoned(StepContext context, Journal journal) {
        return journal.newest(entry -> entry.state() == State.RUNNING_HOOKS)
                .filter(entry -> context.failure() != null || !entry.claim().equals(context.claim()))
                .map(entry -> close(context, entry))
                .orElse(journal);
    }

    /** To be called once the hooks have run. Gives the journal as it is then. */
    Journal close() {
        Journal journal = context.journal().held();
        return journal.entry(entry)
                .filter(own -> own.state() == State.RUNNING_HOOKS)
                .map(own -> close(context, own))
                .orElse(journal);
    }

    private void note(String sql) {
        TableName table = context.task().table();
        TableDefinition live =
                table.isNamedIn(sql) ? context.services().catalog().find(table).orElse(null) : null;
        if (live == null) {
            return;
        }
        if (beforeModel && live.isIceberg() && SqlTokens.of(sql).skip("drop")) {
            throw new PartitaException(
                    ("Dropping the Iceberg table %s deletes its files at once, so a run that then failed would lose its rows. "
                                    + "Remove the statement, and use materialized='table' or --full-refresh")
                            .formatted(table));
        }
        TableJournal journal = context.journal();
        if (journal.held().entry(entry).isEmpty()) {
            PublishPlan baseline = new HookChanges(context.services(), table).baseline(live);
            journal.savePlan(entry, baseline);
            Entry.Opening opening = new Entry.Opening(
                    entry,
                    Action.HOOK,
                    null,
                    context.step().execution().startedAt(),
                    List.of(),
                    HookChanges.runFolders(baseline),
                    false);
            journal.update(all -> all.adding(Entry.staging(opening, context.claim())
                    .with(Cleanup.RETAINED)
                    .in(State.RUNNING_HOOKS, context.services().clock().now())));
        }
    }

    private static Journal close(StepContext context, Entry running) {
        TableJournal journal = context.journal();
        // What was written after their execution and its queries had ended is somebody else's.
        Instant until = Optional.of(running.claim())
                .filter(claim -> !claim.equals(context.claim()))
                .flatMap(claim -> context.services().executions().find(claim.execution()))
                .map(Executions.Execution::endedAt)
                .map(end -> end.plus(context.services().settings().takeover()))
                .orElse(Instant.MAX);
        Optional<PublishPlan> changes =
                new HookChanges(context.services(), context.task().table()).since(journal.plan(running.run()), until);
        changes.ifPresent(plan -> journal.savePlan(running.run(), plan));
        return journal.update(
                running.run(),
                entry -> entry.in(
                        changes.isPresent() ? State.PUBLISHED : State.FAILED,
                        context.services().clock().now()));
    }
}
