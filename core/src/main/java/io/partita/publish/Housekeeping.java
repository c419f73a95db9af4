package io.partita.publish;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.catalog.OfflineSwitch;
import io.partita.commit.ForeignFiles;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.replay.Deadline;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Clears away, under the lock, what a table's closed runs have left. It deletes files only in folders that the journal
 * names. It spares any file that a table, a partition or a retained entry points to.
 */
public record Housekeeping(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        TableJournal tableJournal,
        Deadline deadline,
        Remarks remarks,
        OtherTables otherTables,
        Function<PublishPlan, Committer> committers) {
    private static final int FILES_PER_PIECE = 1000;

    /** Drops a run's staging tables and, if it is closed, deletes what no reader was ever pointed at, such as spills. */
    public void tidy(Entry entry) {
        run.dropStagingTables(catalog, entry.run());
        if (!entry.state().isClosed()) {
            return;
        }
        PublishPlan plan = entry.state() == State.FAILED ? null : tableJournal.plan(entry.run());
        boolean swept = sweep(entry.opening().folders(), plan == null ? Set.of() : keptOf(plan))
                && (plan == null
                        || sweep(committers.apply(plan).attemptFolders(entry.run()), Set.copyOf(plan.stagedFolders())));
        if (swept) {
            tableJournal.update(entry.run(), tidied -> tidied.with(Cleanup.RETAINED));
        }
    }

    /** A hook may have made the table read one of the run's folders whole, and have added to it. */
    private Set<S3Path> keptOf(PublishPlan plan) {
        Set<S3Path> kept = new HashSet<>(plan.change().foldersAfter());
        if (plan.change().after() instanceof TableDefinition after && after.isPartitioned()) {
            catalog.find(run.table()).flatMap(ProjectionSettings::rootOf).ifPresent(kept::add);
        }
        if (plan.projected() instanceof ProjectionPlan projected) {
            kept.addAll(projected.copies());
        }
        return kept;
    }

    /**
     * Tidies the published runs that were cut short before they could. False if time ran out. Tidying deletes what a
     * plan does not name, so it must be over before anything rewrites the table's files.
     */
    public boolean tidyPublished() {
        Predicate<Entry> untidy = entry -> entry.state() == State.PUBLISHED && entry.cleanup() == Cleanup.UNTIDY;
        tableJournal.held().entries().stream().filter(untidy).forEach(this::tidy);
        return tableJournal.held().newest(untidy).isEmpty();
    }

    /** All that there is to do for a table in BigQuery, whose runs leave only clean copies here. */
    void clearScratch(Journal journal) {
        for (Entry entry : journal.entries()) {
            if (entry.state().isClosed()
                    && entry.cleanup() != Cleanup.EXPIRED
                    && sweep(entry.opening().folders(), Set.of())) {
                tableJournal.update(entry.run(), cleared -> cleared.with(Cleanup.EXPIRED));
            }
        }
    }

    /**
     * Deletes the files that were retired longer ago than the model's retention. It goes through the runs' own folders and
     * staging tables once more as well, since a query can go on writing after its run has been cleared up.
     */
    public void expire() {
        Journal current = tableJournal.held();
        Instant oldestKept = clock.now().minus(run.task().retention());
        Set<Entry> unsettled = Set.copyOf(current.unsettled());
        Predicate<Entry> due = entry -> entry.cleanup() == Cleanup.EXPIRING
                || (entry.cleanup() == Cleanup.RETAINED
                        && entry.state().isClosed()
                        && !entry.since().isAfter(oldestKept)
                        && !unsettled.contains(entry));
        if (current.entries().stream().noneMatch(due)) {
            return;
        }
        List<Entry> entries = tableJournal
                .update(all -> all.changing(due, entry -> entry.with(Cleanup.EXPIRING)))
                .entries();
        List<Entry> expiring = entries.stream().filter(due).toList();
        expiring.forEach(entry -> run.dropStagingTables(catalog, entry.run()));
        if (deleteReleased(expiring, stillNeeded(entries))) {
            tableJournal.update(all -> all.changing(due, entry -> entry.with(Cleanup.EXPIRED)));
            tableJournal.deletePlans(Lists.transform(expiring, Entry::run));
        }
    }

    /** False if time ran out. */
    private boolean deleteReleased(List<Entry> expiring, Set<S3Path> needed) {
        List<S3Path> released = new ArrayList<>();
        List<ForeignFiles> foreign = new ArrayList<>();
        for (Entry entry : expiring) {
            released.addAll(entry.opening().folders());
            if (entry.state() == State.PUBLISHED) {
                PublishPlan plan = tableJournal.plan(entry.run());
                released.addAll(retiredBy(entry, plan));
                foreign.add(new ForeignFiles(run.table(), plan.change()));
            }
        }

        // Until its files were retired, anyone may have pointed a table at them.
        Instant retired = expiring.stream()
                .filter(entry -> entry.state() != State.FAILED)
                .map(Entry::since)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        // An append retires nothing, and so need not cost a look at the whole catalog.
        Supplier<Map<S3Path, TableName>> readers = Suppliers.memoize(() -> otherTables.reading(released, retired));
        Supplier<FolderSet> read =
                Suppliers.memoize(() -> new FolderSet(readers.get().keySet()));
        Set<TableName> sparedFor = ConcurrentHashMap.newKeySet();
        AtomicReference<@Nullable S3Path> late = new AtomicReference<>();
        boolean swept = sweep(released, needed, file -> {
            if (read.get().holderOf(file.path()).map(readers.get()::get).orElse(null) instanceof TableName reader) {
                sparedFor.add(reader);
                return true;
            }
            if (foreign.stream().anyMatch(files -> files.has(file))) {
                late.set(file.path());
                return true;
            }
            return false;
        });
        sparedFor.forEach(reader -> remarks.warn(
                "Some expired files were not deleted, because %s points to them. They are that table's from now on"
                        .formatted(reader)));
        if (late.get() != null) {
            remarks.warn(
                    "Someone else wrote %s after its folder had been replaced, so its rows are not in the table. It, and any like it, was not deleted"
                            .formatted(late.get()));
        }
        return swept;
    }

    private static List<S3Path> retiredBy(Entry entry, PublishPlan plan) {
        Set<S3Path> kept = plan.change().foldersAfter();
        FolderSet owned = new FolderSet(entry.opening().owned());
        return Stream.concat(
                        plan.change().foldersBefore().stream()
                                .filter(folder -> !kept.contains(folder) && owned.covers(folder)),
                        plan.backup() instanceof PublishPlan.Backup backup
                                ? backup.supersededFolders().stream()
                                : Stream.empty())
                .toList();
    }

    private Set<S3Path> stillNeeded(List<Entry> entries) {
        TableName table = run.table();
        TableDefinition live = catalog.find(table).orElse(null);
        Set<S3Path> needed = PublishPlan.foldersOf(live, catalog.partitions(table, live));
        Optional.ofNullable(live)
                .map(OfflineSwitch::lifted)
                .flatMap(ProjectionSettings::rootOf)
                .ifPresent(needed::add);
        for (Entry entry : entries) {
            if (entry.isStaging()) {
                needed.addAll(entry.opening().folders());
            } else if (entry.cleanup().allowsRollback() && entry.state() != State.FAILED) {
                PublishPlan plan = tableJournal.plan(entry.run());
                needed.addAll(plan.change().foldersBefore());
                needed.addAll(plan.change().foldersAfter());
            }
        }
        return needed;
    }

    private boolean sweep(Collection<S3Path> folders, Set<S3Path> needed) {
        return sweep(folders, needed, _ -> false);
    }

    /** False if time ran out; a later run then goes on with it. A folder that is needed whole is not even listed. */
    private boolean sweep(Collection<S3Path> folders, Set<S3Path> needed, Predicate<ObjectStore.Listed> spared) {
        FolderSet kept = new FolderSet(needed);
        FolderSet candidates = new FolderSet(
                folders.stream().filter(folder -> !kept.covers(folder)).toList());
        return !Parallel.map(candidates.roots(), root -> {
                    Iterator<List<ObjectStore.Listed>> pieces = Iterators.partition(
                            candidates.filesUnder(root, store).iterator(), FILES_PER_PIECE);
                    while (!deadline.isNear()) {
                        if (!pieces.hasNext()) {
                            return true;
                        }
                        delete(pieces.next().stream()
                                .filter(file -> !kept.covers(file.path()) && !spared.test(file))
                                .map(ObjectStore.Listed::path)
                                .toList());
                    }
                    return false;
                })
                .contains(false);
    }

    private void delete(List<S3Path> files) {
        if (!files.isEmpty()) {
            tableJournal.held();
            store.delete(files);
        }
    }
}
