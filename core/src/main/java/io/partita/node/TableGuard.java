package io.partita.node;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lets a template change a table that Partita has built: under its lock, and so that its journal stays true. */
public record TableGuard(ModelRun run, ObjectStore store, Clock clock, Function<TableJournal, TableLock> locks) {
    /** Does some work on a table. One that Partita has never built has no journal, and gets none. */
    void locked(TableName table, Runnable work) {
        TableJournal journal = journalOf(table);
        if (isOwn(table) || journal.read().equals(Journal.EMPTY)) {
            work.run();
            return;
        }
        Journal found = locks.apply(journal).acquire().orElseThrow();
        try {
            if (found.newest(entry -> !entry.state().isClosed() || entry.standing() == Standing.TO_ROLL_BACK)
                    .isPresent()) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "A run of %s was cut short, and has not been put in order. Run that model, or roll it back, and try again"
                                .formatted(table));
            }
            work.run();
        } finally {
            journal.unlock(UnaryOperator.identity());
        }
    }

    /** Whether it is the table whose lock this execution holds anyway. */
    boolean isOwn(TableName table) {
        return run.task().hasTable() && table.equals(run.table());
    }

    /** Whether that is so, and it has published nothing yet. */
    boolean isAboutToBuild(TableName table) {
        return isOwn(table)
                && journalOf(table)
                        .read()
                        .entry(run.id())
                        .filter(own -> !own.isStaging())
                        .isEmpty();
    }

    /** Whether a run has written the table by one of Partita's own materializations. */
    boolean hasBuilt(TableName table) {
        return journalOf(table)
                .read()
                .newest(entry -> entry.state() == State.PUBLISHED
                        && !entry.isOfHooks()
                        && entry.opening().action() != Action.CUSTOM)
                .isPresent();
    }

    /**
     * Keeps any later run from undoing an earlier one, which would bring back what a template has removed. A trial's
     * own table is for {@link CustomTrial} to guard.
     */
    void settle(TableName table) {
        Journal journal = journalOf(table).read();
        if (run.request().isTrial() && !isOwn(table) && !journal.equals(Journal.EMPTY) && !isOfThisTrial(journal)) {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE,
                    "A trial must not change %s through the adapter, as no later run could undo that. Skip the call under --empty and --sample, or use a target that lacks the table"
                            .formatted(table));
        }
        update(
                table,
                all -> all.changing(
                        entry -> entry.isProvisional() && !entry.opening().isCustomTrial(),
                        entry -> entry.with(Standing.FINAL)));
    }

    /** Refuses a change after which the rows of a trial would stay in the table for good. */
    void requireNoTrial(TableName table) {
        journalOf(table)
                .read()
                .newest(entry ->
                        entry.isTrial() && !(isOwn(table) && entry.opening().isCustomTrial()))
                .ifPresent(trial -> {
                    throw new PartitaException(
                            ErrorCode.TABLE_STATE,
                            "%s holds the rows of the trial %s, which could not be undone after this change. Run that model without --empty and --sample first"
                                    .formatted(table, trial.madeBy()));
                });
    }

    /** Whether this run, as a trial, has made all of a table. */
    boolean isOfThisTrial(Journal journal) {
        return journal.newest(entry -> entry.state() == State.PUBLISHED
                        && (!entry.opening().action().isIncremental()
                                || entry.opening().isCustomTrial()))
                .filter(made -> made.opening().onRerun().isOfATrial()
                        && made.madeBy().equals(run.invocation().name()))
                .isPresent();
    }

    /** Gives up the files that the table's runs have kept for a rollback, before they are deleted. */
    void expire(TableName table) {
        TableJournal journal = journalOf(table);
        Predicate<Entry> kept = entry -> entry.state().isClosed() && entry.cleanup() != Cleanup.EXPIRED;
        List<String> runs =
                journal.read().entries().stream().filter(kept).map(Entry::run).toList();
        if (!runs.isEmpty()) {
            journal.update(all -> all.changing(kept, entry -> entry.with(Cleanup.EXPIRED)));
            journal.deletePlans(runs);
        }
    }

    /** Leaves some folders to the table's later runs, which delete them once their retention has ended. */
    void retire(TableName table, String name, List<S3Path> folders) {
        Entry.Opening opening = new Entry.Opening(
                run.id() + "_" + name,
                Action.HOOK,
                null,
                run.execution().startedAt(),
                folders,
                folders,
                OnRerun.REPEAT);
        update(
                table,
                all -> all.entry(opening.run()).isPresent()
                        ? all
                        : all.adding(Entry.staging(opening, run.claim())
                                .with(Cleanup.RETAINED)
                                .in(State.FAILED, clock.now())));
    }

    /** The folders that the table's runs have written or replaced, as far as their files are still kept. */
    List<S3Path> kept(TableName table) {
        TableJournal journal = journalOf(table);
        List<S3Path> folders = new ArrayList<>();
        for (Entry entry : journal.read().entries()) {
            if (entry.cleanup() != Cleanup.EXPIRED) {
                folders.addAll(entry.opening().folders());
            }
            if (entry.cleanup().allowsRollback() && entry.state() == State.PUBLISHED) {
                FolderSet owned = new FolderSet(entry.opening().owned());
                journal.plan(entry.run()).change().foldersBefore().stream()
                        .filter(owned::covers)
                        .forEach(folders::add);
            }
        }
        return folders;
    }

    /** The folders that its journal says are the table's own. */
    List<S3Path> owned(TableName table) {
        return journalOf(table).read().entries().stream()
                .flatMap(entry -> Stream.concat(entry.opening().owned().stream(), entry.opening().folders().stream()))
                .toList();
    }

    private void update(TableName table, UnaryOperator<Journal> change) {
        TableJournal journal = journalOf(table);
        if (journal.isHeld(journal.read())) {
            journal.update(change);
        }
    }

    private TableJournal journalOf(TableName table) {
        return new TableJournal(store, run.bucket(), table, run.execution().arn());
    }
}
