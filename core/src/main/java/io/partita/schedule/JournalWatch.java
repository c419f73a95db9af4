package io.partita.schedule;

import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.JournalFolders;
import io.partita.journal.TableJournal;
import io.partita.replay.Services;
import io.partita.spi.Parallel;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the tables whose publish was left unfinished. It reads the journals afresh, so only mending lowers the count. */
final class JournalWatch {
    private static final Logger LOG = LoggerFactory.getLogger(JournalWatch.class);

    private final Services services;

    JournalWatch(Services services) {
        this.services = services;
    }

    /** Logs each such table, and gives the count. */
    int count() {
        List<TableName> tables = new JournalFolders(services.settings().bucket()).tables(services.store());
        List<String> problems = Parallel.map(tables, this::problemOf).stream()
                .flatMap(Optional::stream)
                .toList();
        problems.forEach(problem -> LOG.error("Open journal: {}", problem));
        return problems.size();
    }

    private Optional<String> problemOf(TableName table) {
        try {
            Journal journal =
                    new TableJournal(services.store(), services.settings().bucket(), table, "").read();
            return journal.open()
                    .filter(open -> !isFirstTry(journal, open))
                    .map(open -> "%s has been %s since %s. Run it again, or roll it back"
                            .formatted(table, open.summary().state(), open.since()));
        } catch (PartitaException unreadable) {
            return Optional.of(String.valueOf(unreadable.getMessage()));
        }
    }

    /** A later run that is trying to finish the entry has not mended it yet. */
    private boolean isFirstTry(Journal journal, Entry open) {
        return open.recoveries().isEmpty()
                && Optional.ofNullable(journal.lockedBy())
                        .flatMap(services.executions()::find)
                        .filter(holder -> holder.endedAt() == null)
                        .isPresent();
    }
}
