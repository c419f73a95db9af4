package io.partita.schedule;

import com.google.common.collect.Lists;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.JournalFolders;
import io.partita.journal.Receipt;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.node.DeliveryCheck;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Finds in the tables' journals what a rollback is to undo. It is asked at one time, which is the rollback's start. */
final class ChangeFinder {
    private final ObjectStore store;
    private final Executions executions;
    private final Clock clock;
    private final String bucket;
    private final Instant askedAt;
    private final Map<String, Boolean> reported = new ConcurrentHashMap<>();

    /** What one run has done to one table: at least one entry, oldest first. */
    record Change(TableName table, List<Entry> entries) {
        String run() {
            return entries.getFirst().madeBy();
        }

        Instant start() {
            return entries.getFirst().opening().startedAt();
        }

        Instant end() {
            return Collections.max(Lists.transform(entries, Entry::since));
        }
    }

    ChangeFinder(ObjectStore store, Executions executions, Clock clock, String bucket, Instant askedAt) {
        this.store = store;
        this.executions = executions;
        this.clock = clock;
        this.bucket = bucket;
        this.askedAt = askedAt;
    }

    List<TableName> tables() {
        return new JournalFolders(bucket).tables(store);
    }

    /** For each table that has one, the newest change that is left to undo. */
    List<Change> newest(List<TableName> tables) {
        return find(
                tables,
                journal -> newest(journal)
                        .map(entry -> toUndo(journal, entry.madeBy()))
                        .orElse(List.of()));
    }

    /** The changes of a run that are left to undo. */
    List<Change> of(String run, List<TableName> tables) {
        return find(tables, journal -> toUndo(journal, run));
    }

    /** Finds a run that has changed a table, by its own name or by the name of one table's run within it. */
    Optional<String> named(String name, List<TableName> tables) {
        return find(
                        tables,
                        journal -> journal
                                .newest(entry -> (entry.stands() || entry.state() == State.ROLLED_BACK)
                                        && (entry.madeBy().equals(name)
                                                || entry.run().equals(name)))
                                .stream()
                                .toList())
                .stream()
                .map(Change::run)
                .findFirst();
    }

    /** Refuses a run that may yet change more tables. */
    void requireEnded(List<Change> changes) {
        changes.stream()
                .flatMap(change -> change.entries().stream())
                .filter(entry -> entry.claim().projectRun().equals(entry.madeBy()))
                .map(entry -> entry.claim().projectExecution())
                .distinct()
                .filter(executions::isRunning)
                .findFirst()
                .ifPresent(execution -> {
                    throw new PartitaException(
                            ErrorCode.LOCKED,
                            "The execution %s is still running, so nothing was undone. Stop it or let it end, and roll back again"
                                    .formatted(execution));
                });
    }

    private List<Change> find(List<TableName> tables, Function<Journal, List<Entry>> wanted) {
        return Parallel.map(
                        tables,
                        table -> new Change(table, wanted.apply(new TableJournal(store, bucket, table, "").read())))
                .stream()
                .filter(change -> !change.entries().isEmpty())
                .toList();
    }

    private Optional<Entry> newest(Journal journal) {
        return journal.open().or(() -> unreportedRollback(journal)).or(() -> journal.newest(Entry::stands));
    }

    private List<Entry> toUndo(Journal journal, String run) {
        List<Entry> standing = journal.standingOf(run);
        return standing.isEmpty()
                ? journal
                        .lastChange()
                        .filter(entry -> entry.madeBy().equals(run))
                        .flatMap(_ -> unreportedRollback(journal))
                        .stream()
                        .toList()
                : standing;
    }

    /** A rollback that did not report success is repeated by the next, which must not go further back in its place. */
    private Optional<Entry> unreportedRollback(Journal journal) {
        return journal.lastChange().filter(entry -> entry.state() == State.ROLLED_BACK && !wasReported(entry));
    }

    private boolean wasReported(Entry entry) {
        if (entry.standing() != Standing.FINISHED) {
            return entry.standing() == Standing.FINAL;
        }
        Claim claim = entry.claim();
        return reported.computeIfAbsent(
                claim.projectExecution(),
                execution -> executions
                                .find(execution)
                                .map(Executions.Execution::succeeded)
                                .orElse(true)
                        && !DeliveryCheck.wasLeft(new Receipt(store, clock, bucket, claim.projectRun()), askedAt));
    }
}
