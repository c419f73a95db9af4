package io.partita.destination.bigquery;

import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered beside the journal of a table in BigQuery. Load and copy jobs cannot take rows out again, so a run
 * that never reported success is not undone. Its {@link WorkMarks} are kept instead, and a later run leaves that work out.
 *
 * @param loadedBy the run whose record lists the table's files
 * @param unreported the marks of the work that is done, and that nobody has been told of
 * @param run the latest, of which the other components take no account yet
 * @param marks of all that it will have done if it is published, or found done
 */
public record Ledger(
        int formatVersion,
        @Nullable String loadedBy,
        Map<String, String> unreported,
        @Nullable String run,
        Map<String, String> marks,
        @Nullable Shipment shipment) {
    static final int FORMAT_VERSION = 1;
    static final Ledger EMPTY = new Ledger(FORMAT_VERSION, null, Map.of(), null, Map.of(), null);

    /** The ledger as a run begins it, with account taken of how the one before has ended. */
    Ledger openedBy(String next, Journal journal, Predicate<Entry> wasReported) {
        Entry last = run == null || run.equals(next)
                ? null
                : journal.entry(run)
                        .filter(entry -> entry.state() == State.PUBLISHED)
                        .orElse(null);
        if (last == null) {
            return new Ledger(formatVersion, loadedBy, unreported, next, Map.of(), null);
        }
        Map<String, String> owed = new TreeMap<>(shipment != null && shipment.replacesAll() ? Map.of() : unreported);
        owed.keySet().removeAll(marks.keySet());
        if (!marks.isEmpty() && !wasReported.test(last)) {
            owed.putAll(marks);
        }
        String recorder = shipment == null ? loadedBy : shipment.recordsFiles() ? run : null;
        return new Ledger(formatVersion, recorder, owed, next, Map.of(), null);
    }

    Ledger withoutRecord() {
        return new Ledger(formatVersion, null, unreported, run, marks, shipment);
    }

    Ledger with(Map<String, String> stillUnreported, Map<String, String> own) {
        return new Ledger(formatVersion, loadedBy, stillUnreported, run, own, shipment);
    }

    Ledger with(Shipment own) {
        return new Ledger(formatVersion, loadedBy, unreported, run, marks, own);
    }
}
