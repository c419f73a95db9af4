package io.partita.publish;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Change;
import io.partita.journal.PublishPlan.Copy;
import io.partita.journal.State;
import io.partita.replay.Services;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a plan, forwards or backwards, in pieces. Each piece looks at the catalog before it acts, so it can be
 * repeated from any point, and it never overwrites what someone else has put there.
 *
 * <p>The order keeps the table readable: new columns come before the files that have them, and partitions are removed
 * only once their successors are there. The folders that readers leave are listed before the first change and after
 * the last, since Glue cannot make a swap depend on them.
 */
public final class Publication {
    private static final long COPY_BYTES_PER_PIECE = 2L << 30;

    private final Services services;
    private final Catalog catalog;
    private final ObjectStore store;
    private final TableName table;
    private final Partitions partitions;
    private final PublishPlan plan;
    private final boolean forwards;
    private final IcebergPublication iceberg;
    private final TableEntry entry;
    private final ForeignFiles foreign;

    Publication(Services services, TableName table, PublishPlan stored, State state) {
        this.services = services;
        this.catalog = services.catalog();
        this.store = services.store();
        this.table = table;
        this.partitions = catalog.partitionsOf(table);
        this.forwards = state == State.PUBLISHING;
        this.plan = forwards ? stored : stored.reversed();
        this.iceberg = new IcebergPublication(services, table, stored);
        this.entry = new TableEntry(catalog, services.clock(), table, plan);
        this.foreign = new ForeignFiles(table, plan);
    }

    /** A table's partitions once some changes have been made to them. */
    public static List<Partition> partitionsAfter(List<Partition> current, List<Change> changes) {
        Map<List<String>, Partition> result = new LinkedHashMap<>();
        current.forEach(partition -> result.put(partition.values(), partition));
        changes.stream().filter(Change::removes).forEach(change -> result.remove(change.values()));
        for (Change change : changes) {
            if (change.after() != null) {
                result.put(change.values(), change.after());
            }
        }
        return List.copyOf(result.values());
    }

    /** The first half: the table's own entry, and all that happens to partitions which both states have. */
    List<Runnable> overlapping() {
        List<Runnable> pieces = new ArrayList<>();
        pieces.add(this::mindForeignFiles);
        if (!forwards) {
            pieces.add(() -> store.delete(Lists.transform(plan.copies(), Copy::to)));
        } else if (plan.backup() instanceof PublishPlan.Backup backup) {
            addCopies(pieces, backup.copies());
            pieces.addAll(new Publication(services, backup.table(), backup.pointers(), State.PUBLISHING).whole());
        }
        if (tableGoesFirst()) {
            pieces.add(this::changeTable);
        }
        addPieces(pieces, Change::swaps, partitions::update);
        if (forwards) {
            addCopies(pieces, plan.copies());
        }
        return pieces;
    }

    /** The second half: partitions that only the new state has, then those that only the old one had. */
    List<Runnable> remaining() {
        List<Runnable> pieces = new ArrayList<>();
        addPieces(pieces, Change::creates, partitions::create);
        if (!plan.replacesTable() && plan.after() != null) {
            addPieces(pieces, Change::removes, old -> partitions.unregister(Lists.transform(old, Partition::values)));
        }
        if (!tableGoesFirst()) {
            pieces.add(this::changeTable);
        }
        pieces.add(this::mindForeignFiles);
        if (!forwards && !plan.replacesTable() && plan.after() != null) {
            pieces.add(() -> foreign.keepPartitions(store, partitions));
        }
        if (entry.startsOffline()) {
            pieces.add(entry::bringOnline);
        }
        if (!forwards && plan.backup() instanceof PublishPlan.Backup backup) {
            addUndoing(pieces, backup);
        }
        return pieces;
    }

    private List<Runnable> whole() {
        return Stream.concat(overlapping().stream(), remaining().stream()).toList();
    }

    /** A backup that someone else has dropped or changed is theirs, and must not keep the table from being restored. */
    private void addUndoing(List<Runnable> pieces, PublishPlan.Backup backup) {
        Publication undoing = new Publication(services, backup.table(), backup.pointers(), State.ROLLING_BACK);
        List<Runnable> all = new ArrayList<>(undoing.whole());
        all.add(() -> store.delete(Lists.transform(backup.copies(), Copy::to)));
        all.forEach(piece -> pieces.add(() -> {
            if (undoing.recognisesTable()) {
                piece.run();
            }
        }));
    }

    private void addCopies(List<Runnable> pieces, List<Copy> copies) {
        copyPieces(copies)
                .forEach(chunk -> pieces.add(
                        () -> Parallel.each(chunk, copy -> store.copy(copy.from(), copy.to(), copy.bytes()))));
    }

    /** Whether the table is in a state that this plan can have left it in. */
    boolean recognisesTable() {
        return entry.recognises(catalog.find(table).orElse(null));
    }

    private void mindForeignFiles() {
        if (forwards) {
            foreign.requireNone(store);
        } else {
            foreign.takeAlong(store);
        }
    }

    private boolean tableGoesFirst() {
        return forwards || plan.replacesTable() || plan.iceberg() != null;
    }

    private void changeTable() {
        Catalog.Versioned current = catalog.findVersioned(table).orElse(null);
        TableDefinition live = current == null ? null : current.definition();
        if (!entry.recognises(live)) {
            throw new PartitaException(table + " has been dropped or changed by someone else");
        }
        if (iceberg.extendsTable()) {
            if (forwards) {
                iceberg.commit(requireNonNull(current));
            } else {
                iceberg.undo(requireNonNull(current));
            }
            return;
        }
        if (entry.isChanged(live)) {
            return;
        }
        if (live != null && forwards) {
            iceberg.requireUnmoved(live);
        } else if (live != null) {
            iceberg.requireUndoable(live);
        }
        entry.change(current);
    }

    private void addPieces(List<Runnable> pieces, Predicate<Change> kind, Consumer<List<Partition>> apply) {
        for (List<Change> chunk : Lists.partition(plan.changes(kind), Partitions.PER_WRITE)) {
            pieces.add(() -> apply.accept(pending(chunk)));
        }
    }

    /** The partitions still to be written or, for a removal, still to be removed. */
    private List<Partition> pending(List<Change> chunk) {
        Map<List<String>, Partition> current = partitions.find(Lists.transform(chunk, Change::values));
        List<Partition> pending = new ArrayList<>();
        for (Change change : chunk) {
            Partition now = current.get(change.values());
            if (pointAlike(now, change.before())) {
                Partition planned = requireNonNull(change.removes() ? change.before() : change.after());
                pending.add(
                        change.swaps()
                                ? Inheritance.rebased(requireNonNull(change.before()), planned, requireNonNull(now))
                                : planned);
            } else if (forwards && !pointAlike(now, change.after())) {
                throw new PartitaException(
                        "The partition %s of %s has been changed by someone else".formatted(change.values(), table));
            }
        }
        return pending;
    }

    private static boolean pointAlike(@Nullable Partition one, @Nullable Partition other) {
        return Objects.equals(one == null ? null : one.location(), other == null ? null : other.location());
    }

    private static List<List<Copy>> copyPieces(List<Copy> copies) {
        List<List<Copy>> chunks = new ArrayList<>();
        long bytes = 0;
        for (Copy copy : copies) {
            if (chunks.isEmpty() || chunks.getLast().size() == Partitions.PER_WRITE || bytes > COPY_BYTES_PER_PIECE) {
                chunks.add(new ArrayList<>());
                bytes = 0;
            }
            chunks.getLast().add(copy);
            bytes += copy.bytes();
        }
        return chunks;
    }
}
