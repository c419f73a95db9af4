package io.partita.load;

import com.google.common.collect.Sets;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.JournalFolders;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's {@link LoadedFiles} beside its journal. Each run writes a whole new record, and the table itself names
 * the run whose record holds. So whatever undoes a publish, or drops the table, takes its record back too.
 */
public record FileRecords(ModelRun run, ObjectStore store) {
    private static final String SUFFIX = ".json.gz";

    /** Deletes the records that the table does not name, and that no rollback could make it name again. It needs the lock. */
    public void expire(Journal journal, @Nullable String current) {
        Set<String> stale = store.list(folder())
                .map(file -> file.path().name().replace(SUFFIX, ""))
                .collect(Collectors.toCollection(HashSet::new));
        Set<String> needed = new HashSet<>(Arrays.asList(current, run.id()));
        boolean foundOldest = false;
        for (Entry entry : journal.entries().reversed()) {
            if (!foundOldest && entry.state() == State.PUBLISHED && stale.contains(entry.run())) {
                needed.add(entry.run());
                foundOldest = !entry.cleanup().allowsRollback();
            }
        }
        if (!foundOldest) {
            // A rollback may lead to the record of a run that the journal has forgotten.
            stale.removeIf(id -> journal.entry(id).isEmpty());
        }
        stale.removeAll(needed);
        if (!stale.isEmpty()) {
            store.delete(stale.stream().sorted().map(this::pathOf).toList());
        }
    }

    Optional<LoadedFiles> find(String id) {
        return read(pathOf(id));
    }

    /** Leaves this run's record among its working files, until its partitions are known. */
    void draft(LoadedFiles record) {
        store.write(draftPath(), Json.zipped(record));
    }

    /** Stores this run's record, which counts for nothing until the table names it. */
    void complete(Set<String> partitions) {
        LoadedFiles draft = read(draftPath()).orElseThrow();
        store.write(pathOf(run.id()), Json.zipped(draft.filling(Sets.union(draft.partitions(), partitions))));
    }

    PartitaException lost(String id, @Nullable Exception cause) {
        return new PartitaException(
                ErrorCode.DAMAGED_FILE,
                "%s, which lists the files that %s was loaded from, is missing or damaged. Restore it, or load all the files anew with the mode replace and no 'incremental'"
                        .formatted(pathOf(id), run.table()),
                cause);
    }

    private Optional<LoadedFiles> read(S3Path path) {
        return store.find(path).map(found -> {
            try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(found.content()))) {
                LoadedFiles record = Json.MAPPER.readValue(json, LoadedFiles.class);
                TableJournal.requireVersion(path, record.formatVersion(), LoadedFiles.FORMAT_VERSION);
                return record;
            } catch (IOException e) {
                throw lost(path.name().replace(SUFFIX, ""), e);
            }
        });
    }

    private S3Path draftPath() {
        return run.path("loaded-files" + SUFFIX);
    }

    private S3Path pathOf(String id) {
        return folder().resolve(id + SUFFIX);
    }

    private S3Path folder() {
        return new JournalFolders(run.bucket()).of(run.table()).resolve("loaded-files");
    }
}
