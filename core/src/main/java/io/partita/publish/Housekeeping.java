package io.partita.publish;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.replay.StepContext;
import io.partita.replay.Workspace;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import io.partita.table.Shadow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Clears away, under the lock, what a table's closed runs have left. It deletes only files below folders that the
 * journal names, and among those none that a table, a partition or a retained entry points to.
 */
final class Housekeeping {
    private static final int FILES_PER_PIECE = 1000;

    private final StepContext context;
    private final TableJournal journal;
    private final ObjectStore store;
    private final Catalog catalog;

    Housekeeping(StepContext context) {
        this.context = context;
        this.journal = context.journal();
        this.store = context.services().store();
        this.catalog = context.services().catalog();
    }

    void dropStagingTables(String run) {
        String database = context.services().settings().stagingDatabase();
        catalog.unregister(
                catalog.tables(database, Workspace.stagingPrefix(run)).keySet());
    }

    /** Deletes at once what no reader has ever been pointed at: spills, failed attempts, the originals of appended files. */
    void tidy(Entry closed) {
        PublishPlan plan = closed.state() == State.FAILED ? null : journal.plan(closed.run());
        boolean swept = sweep(closed.opening().folders(), plan == null ? Set.of() : plan.foldersAfter())
                && (plan == null || plan.iceberg() == null || sweepShadows(closed.run(), plan));
        if (swept) {
            journal.update(closed.run(), entry -> entry.with(Cleanup.RETAINED));
        }
    }

    /** Anyone may have written to an Iceberg table since its publish, so within its location only the batches' folder is ours. */
    private boolean sweepShadows(String run, PublishPlan plan) {
        S3Path location = requireNonNull(plan.after()).folder().orElseThrow();
        return sweep(List.of(Shadow.dataFolder(location, run)), Set.copyOf(plan.stagedFolders()));
    }

    /**
     * Deletes the files that were retired longer ago than the model's retention. It goes through the runs' own folders and
     * staging tables once more as well, since a query can go on writing after its run has been cleared up.
     */
    void expire(Journal current, Instant now) {
        Instant deadline = now.minus(context.task().retention());
        Set<Entry> unsettled = Set.copyOf(current.unsettled());
        Predicate<Entry> due = entry -> entry.cleanup() == Cleanup.EXPIRING
                || (entry.cleanup() == Cleanup.RETAINED
                        && entry.state().isClosed()
                        && !entry.since().isAfter(deadline)
                        && !unsettled.contains(entry));
        if (current.entries().stream().noneMatch(due)) {
            return;
        }
        List<Entry> entries = journal.update(all -> all.changing(due, entry -> entry.with(Cleanup.EXPIRING)))
                .entries();
        List<Entry> expiring = entries.stream().filter(due).toList();
        expiring.forEach(entry -> dropStagingTables(entry.run()));
        if (deleteReleased(expiring, stillNeeded(entries))) {
            journal.update(all -> all.changing(due, entry -> entry.with(Cleanup.EXPIRED)));
            journal.deletePlans(Lists.transform(expiring, Entry::run));
        }
    }

    /** False if time ran out. */
    private boolean deleteReleased(List<Entry> expiring, Set<S3Path> needed) {
        List<S3Path> released = new ArrayList<>();
        List<ForeignFiles> foreign = new ArrayList<>();
        for (Entry entry : expiring) {
            released.addAll(entry.opening().folders());
            if (entry.state() == State.PUBLISHED) {
                PublishPlan plan = journal.plan(entry.run());
                released.addAll(retiredBy(entry, plan));
                foreign.add(new ForeignFiles(context.task().table(), plan));
            }
        }
        FolderSet candidates = new FolderSet(released);
        FolderSet kept = new FolderSet(needed);
        if (!holdsAnyBesides(candidates, kept)) {
            return !context.isOutOfTime();
        }
        // Until its files were retired, anyone may have pointed a table at them.
        Instant retired = expiring.stream()
                .filter(entry -> entry.state() != State.FAILED)
                .map(Entry::since)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        Map<S3Path, TableName> readers = new OtherTables(context).reading(released, retired);
        FolderSet read = new FolderSet(readers.keySet());
        Set<TableName> sparedFor = ConcurrentHashMap.newKeySet();
        AtomicReference<@Nullable S3Path> late = new AtomicReference<>();
        boolean swept = sweep(candidates, file -> {
            if (kept.covers(file.path())) {
                return true;
            }
            if (read.holderOf(file.path()).map(readers::get).orElse(null) instanceof TableName reader) {
                sparedFor.add(reader);
                return true;
            }
            if (foreign.stream().anyMatch(files -> files.has(file))) {
                late.set(file.path());
                return true;
            }
            return false;
        });
        sparedFor.forEach(reader -> context.warn(
                "Some expired files were not deleted, because %s points to them. They are that table's from now on"
                        .formatted(reader)));
        if (late.get() != null) {
            context.warn(
                    "Someone else wrote %s after its folder had been replaced, so its rows are not in the table. It, and any like it, was not deleted"
                            .formatted(late.get()));
        }
        return swept;
    }

    private static List<S3Path> retiredBy(Entry entry, PublishPlan plan) {
        Set<S3Path> kept = plan.foldersAfter();
        FolderSet owned = new FolderSet(entry.opening().owned());
        return Stream.concat(
                        plan.foldersBefore().stream().filter(folder -> !kept.contains(folder) && owned.covers(folder)),
                        plan.backup() == null ? Stream.empty() : plan.backup().supersededFolders().stream())
                .toList();
    }

    /** An append retires nothing, and so need not cost a look at the whole catalog. */
    private boolean holdsAnyBesides(FolderSet candidates, FolderSet kept) {
        return Parallel.map(
                        candidates.roots(),
                        root -> candidates
                                .filesUnder(root, store)
                                .takeWhile(_ -> !context.isOutOfTime())
                                .anyMatch(file -> !kept.covers(file.path())))
                .contains(true);
    }

    private Set<S3Path> stillNeeded(List<Entry> entries) {
        TableName table = context.task().table();
        TableDefinition live = catalog.find(table).orElse(null);
        Set<S3Path> needed = PublishPlan.foldersOf(
                live,
                live != null && live.isPartitioned()
                        ? catalog.partitionsOf(table).all()
                        : List.of());
        for (Entry entry : entries) {
            if (entry.cleanup().allowsRollback() && entry.state() != State.FAILED) {
                PublishPlan plan = journal.plan(entry.run());
                needed.addAll(plan.foldersBefore());
                needed.addAll(plan.foldersAfter());
            }
        }
        return needed;
    }

    private boolean sweep(Collection<S3Path> folders, Set<S3Path> spared) {
        FolderSet kept = new FolderSet(spared);
        return sweep(new FolderSet(folders), file -> kept.covers(file.path()));
    }

    /** False if time ran out; a later run then goes on with it. */
    private boolean sweep(FolderSet candidates, Predicate<ObjectStore.Listed> spared) {
        return !Parallel.map(candidates.roots(), root -> {
                    Iterator<List<ObjectStore.Listed>> pieces = Iterators.partition(
                            candidates.filesUnder(root, store).iterator(), FILES_PER_PIECE);
                    while (!context.isOutOfTime()) {
                        if (!pieces.hasNext()) {
                            return true;
                        }
                        delete(pieces.next().stream()
                                .filter(spared.negate())
                                .map(ObjectStore.Listed::path)
                                .toList());
                    }
                    return false;
                })
                .contains(false);
    }

    private void delete(List<S3Path> files) {
        if (!files.isEmpty()) {
            journal.held();
            store.delete(files);
        }
    }
}
