package io.partita.journal;

import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.problem.Problem;
import io.partita.spi.ObjectStore;
import io.partita.spi.PassingFailure;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One execution's access to one table's journal. Every write is conditional, and needs the lock. */
public final class TableJournal {
    private static final int WRITE_TRIES = 5;

    private final ObjectStore store;
    private final TableName table;
    private final S3Path folder;
    private final String execution;

    private record Snapshot(Journal journal, @Nullable String tag, Instant writtenAt) {}

    public TableJournal(ObjectStore store, String bucket, TableName table, String execution) {
        this.store = store;
        this.table = table;
        this.folder = new JournalFolders(bucket).of(table);
        this.execution = execution;
    }

    public Journal read() {
        return snapshot().journal;
    }

    /**
     * Takes the lock if it is free or abandoned.
     *
     * @param abandoned says of a holder, and of when it last wrote the journal, whether it can no longer be at work
     * @return the journal, whose {@code lockedBy} says who holds the lock now
     */
    public Journal tryLock(BiPredicate<String, Instant> abandoned) {
        return write(current -> {
            String holder = current.journal.lockedBy();
            boolean free = holder == null || (!isHeld(current.journal) && abandoned.test(holder, current.writtenAt));
            return free ? current.journal.locked(execution) : current.journal;
        });
    }

    public boolean isHeld(Journal journal) {
        return execution.equals(journal.lockedBy());
    }

    /** The journal, provided that this execution still holds the lock. */
    public Journal held() {
        return requireHeld(read());
    }

    /** Applies a change, perhaps more than once: applying it to its own result must change nothing. */
    public Journal update(UnaryOperator<Journal> change) {
        return write(current -> change.apply(requireHeld(current.journal)));
    }

    public Journal update(String run, UnaryOperator<Entry> change) {
        return update(journal -> journal.changing(entry -> entry.run().equals(run), change));
    }

    /** Gives up the lock, with a last change. */
    public void unlock(UnaryOperator<Journal> change) {
        write(current -> isHeld(current.journal) ? change.apply(current.journal).locked(null) : current.journal);
    }

    public void savePlan(String run, PublishPlan plan) {
        store.write(planPath(run), StoredPlan.encode(plan));
    }

    public PublishPlan plan(String run) {
        return StoredPlan.decode(planPath(run), store.read(planPath(run)));
    }

    public void deletePlans(List<String> runs) {
        store.delete(runs.stream().map(this::planPath).toList());
    }

    public static void requireVersion(S3Path path, int found, int known) {
        if (found != known) {
            throw new PartitaException(
                    ErrorCode.NEWER_FORMAT,
                    "%s has format version %d, and this Partita reads version %d. Deploy the release that wrote it, or a later one"
                            .formatted(path, found, known));
        }
    }

    static PartitaException unreadable(S3Path path, Exception cause) {
        PartitaException damaged = Problem.advisingRebuild(
                ErrorCode.DAMAGED_FILE,
                path + " is damaged. Restore it; or delete it, which forgets the table's runs",
                ", and rebuild the table with --full-refresh",
                "");
        damaged.addSuppressed(cause);
        return damaged;
    }

    private Journal write(Function<Snapshot, Journal> change) {
        for (int tries = 0; tries < WRITE_TRIES; tries++) {
            Snapshot current = snapshot();
            Journal next = change.apply(current);
            if (next.equals(current.journal) || store.replace(path(), current.tag, Json.bytes(next))) {
                return next;
            }
        }
        throw new PassingFailure("Other runs kept changing " + path());
    }

    private Snapshot snapshot() {
        return store.find(path())
                .map(found ->
                        new Snapshot(StoredJournal.decode(path(), found.content()), found.tag(), found.modifiedAt()))
                .orElse(new Snapshot(Journal.EMPTY, null, Instant.EPOCH));
    }

    private Journal requireHeld(Journal journal) {
        if (!isHeld(journal)) {
            throw new LockLost(table);
        }
        return journal;
    }

    private S3Path path() {
        return folder.resolve("journal.json");
    }

    private S3Path planPath(String run) {
        return folder.resolve(run + ".plan.json.gz");
    }
}
