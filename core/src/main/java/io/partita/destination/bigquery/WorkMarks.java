package io.partita.destination.bigquery;

import io.partita.base.Digests;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.Output;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Names the work of a load that must not be done twice: appending one version of a file, and taking a backup, which the
 * second time would hold the first run's rows. An incremental load has its record for that.
 */
record WorkMarks(LoadSpec spec, Survey survey) {
    private static final int DIGITS = 24;
    private static final String REFUSED = "refused by ";

    /**
     * What a run makes of the marks that it finds.
     *
     * @param done the files that the table has already
     * @param changed those of which it has another version
     */
    record Sifted(Ledger ledger, Set<String> done, List<String> changed) {}

    /** Takes the tags of the load's files, by their names. */
    Sifted sift(Ledger ledger, Map<String, String> files) {
        Output output = spec.output();
        Map<String, String> unreported = new TreeMap<>(ledger.unreported());
        Map<String, String> own = new TreeMap<>();
        Set<String> done = new TreeSet<>();
        Set<String> changed = new TreeSet<>();
        String refusal = REFUSED + ledger.run();
        if (spec.input().incremental() == null && output.backup() != null) {
            own.put(ofBackup(), "");
        }
        if (spec.input().incremental() == null && output.mode().appends()) {
            files.forEach((file, tag) -> {
                String mark = of(file);
                own.put(mark, digest(tag));
                String found = unreported.remove(mark);
                // Whoever has emptied the table, or been told of the change, wants the file loaded.
                if (found == null || !survey.hasRows() || (found.startsWith(REFUSED) && !found.equals(refusal))) {
                    return;
                }
                boolean isSame = found.equals(digest(tag));
                (isSame ? done : changed).add(file);
                unreported.put(mark, isSame ? found : refusal);
            });
        }
        return new Sifted(ledger.with(unreported, own), done, List.copyOf(changed));
    }

    boolean isBackedUp(Ledger ledger) {
        return ledger.unreported().containsKey(ofBackup());
    }

    PartitaException refusal(List<String> changed) {
        return new PartitaException(
                ErrorCode.TABLE_STATE,
                "A run that never reported success appended %s to %s, and the file has changed since (files like it: %d). Those rows stay, and this run has added none. The next run appends the file as it is now, so first delete its earlier rows if it repeats them"
                        .formatted(changed.getFirst(), destination(), changed.size()));
    }

    private String ofBackup() {
        return of("backup");
    }

    private String of(String work) {
        return digest(destination() + "\n" + work);
    }

    private String destination() {
        return survey.target()
                .partition(spec.output().destination().decorator())
                .toString();
    }

    private static String digest(String text) {
        return Digests.of(text).substring(0, DIGITS);
    }
}
