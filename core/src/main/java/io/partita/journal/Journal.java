package io.partita.journal;

import io.partita.base.S3Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table's runs, oldest first, and its lock. They share one S3 object, so a run that has lost the lock can no longer
 * write an entry: its conditional write fails.
 *
 * @param lockedBy the model execution that holds the lock
 */
public record Journal(int formatVersion, @Nullable String lockedBy, List<Entry> entries) {
    static final int FORMAT_VERSION = 2;
    public static final Journal EMPTY = new Journal(FORMAT_VERSION, null, List.of());

    /** How many runs are remembered at least. Those whose files are still kept are remembered in any number. */
    private static final int REMEMBERED_RUNS = 200;

    public Optional<Entry> entry(String run) {
        return newest(entry -> entry.run().equals(run));
    }

    /** There is at most one, because a run finishes it before it starts its own. */
    public Optional<Entry> open() {
        return newest(entry -> entry.state().isOpen());
    }

    public Optional<Entry> newest(Predicate<Entry> wanted) {
        return entries.reversed().stream().filter(wanted).findFirst();
    }

    /** The changes of a project execution that have not been undone, oldest first. */
    public List<Entry> standingOf(String projectRun) {
        return entries.stream()
                .filter(entry -> entry.stands() && entry.madeBy().equals(projectRun))
                .toList();
    }

    /** The entry whose publish or rollback made the table what it is now. */
    public Optional<Entry> lastChange() {
        return entries.stream()
                .filter(entry -> entry.state() == State.PUBLISHED || entry.state() == State.ROLLED_BACK)
                .max(Comparator.comparing(Entry::since));
    }

    /** The entries that a run or a rollback may yet have to undo, and whose files therefore stay whatever their age. */
    public List<Entry> unsettled() {
        return entries.stream()
                .dropWhile(entry -> !entry.isProvisional() && entry.standing() != Standing.TO_ROLL_BACK)
                .toList();
    }

    /** Whether a run would find nothing to wait for, to finish, to undo or to delete. */
    public boolean isAtRest(Instant oldestKept) {
        return lockedBy == null
                && unsettled().isEmpty()
                && entries.stream()
                        .allMatch(entry -> entry.state().isClosed()
                                && (entry.cleanup() == Cleanup.EXPIRED
                                        || (entry.cleanup() == Cleanup.RETAINED
                                                && entry.since().isAfter(oldestKept))));
    }

    /** The entry by which a model execution has published its rows or rolled back, as opposed to those of its hooks. */
    public Optional<Entry> claimedBy(String execution) {
        return newest(entry -> !entry.isOfHooks() && entry.claim().execution().equals(execution));
    }

    /** The run that has published a key, unless it failed afterwards or the table has been created anew, or replaced by a trial, since. */
    public Optional<Entry> publisherOf(String runKey) {
        for (Entry entry : entries.reversed()) {
            if (entry.state() == State.PUBLISHED) {
                if (runKey.equals(entry.opening().runKey()) && entry.standing() != Standing.UNFINISHED) {
                    return Optional.of(entry);
                }
                if (entry.opening().beginsAnew()) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    /** The entries that a rollback has chosen but not yet reached become final. */
    public Journal withRollbackGivenUp() {
        return changing(entry -> entry.standing() == Standing.TO_ROLL_BACK, entry -> entry.with(Standing.FINAL));
    }

    /** The folders that the table's runs have recorded as its own. */
    public List<S3Path> ownedFolders() {
        return entries.stream()
                .flatMap(entry -> entry.opening().owned().stream())
                .toList();
    }

    public Journal adding(Entry added) {
        List<Entry> kept = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            Entry entry = entries.get(index);
            boolean forgotten = entry.cleanup() == Cleanup.EXPIRED && index < entries.size() - REMEMBERED_RUNS;
            if (!forgotten && !entry.run().equals(added.run())) {
                kept.add(entry);
            }
        }
        kept.add(added);
        return new Journal(formatVersion, lockedBy, kept);
    }

    public Journal changing(Predicate<Entry> which, UnaryOperator<Entry> change) {
        return new Journal(
                formatVersion,
                lockedBy,
                entries.stream()
                        .map(entry -> which.test(entry) ? change.apply(entry) : entry)
                        .toList());
    }

    Journal locked(@Nullable String execution) {
        return new Journal(formatVersion, execution, entries);
    }
}
