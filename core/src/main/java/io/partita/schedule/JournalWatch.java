package io.partita.schedule;

import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.JournalFolders;
import io.partita.journal.TableJournal;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the tables whose publish was left unfinished. It reads the journals afresh, so only mending lowers the count. */
record JournalWatch(String bucket, ObjectStore store, Executions executions) {
    private static final Logger LOG = LoggerFactory.getLogger(JournalWatch.class);

    /** Logs each such table, and gives the count. */
    int count() {
        List<TableName> tables = new JournalFolders(bucket).tables(store);
        List<String> problems = Parallel.map(tables, this::problemOf).stream()
                .flatMap(Optional::stream)
                .toList();
        problems.forEach(problem -> LOG.error("Open journal: {}", problem));
        return problems.size();
    }

    private Optional<String> problemOf(TableName table) {
        try {
            Journal journal = new TableJournal(store, bucket, table, "").read();
            return journal.open()
                    .filter(open -> !isFirstTry(journal, open))
                    .map(open -> "%s has been %s since %s. Run it again, or roll it back"
                            .formatted(table, open.summary().state(), open.since()));
        } catch (PartitaException unreadable) {
            return Optional.of(unreadable.getMessage());
        }
    }

    /** A later run that is trying to finish the entry has not mended it yet. */
    private boolean isFirstTry(Journal journal, Entry open) {
        return open.recoveries().isEmpty()
                && Optional.ofNullable(journal.lockedBy())
                        .flatMap(executions::find)
                        .filter(holder -> holder.endedAt() == null)
                        .isPresent();
    }
}
