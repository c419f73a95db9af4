package io.partita.publish;

import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.journal.FailureFolders;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import io.partita.task.Verdict;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Clears away what storing a task's test failures has left: its staging tables, and files whose retention has ended. */
public record FailureExpiry(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        OtherTables otherTables,
        WorkingFile<Verdict.All> verdicts) {
    void clear() {
        List<TableName> tables = run.task().tests().isEmpty()
                ? List.of()
                : verdicts.find().stream()
                        .flatMap(all -> all.verdicts().stream())
                        .map(Verdict::storedIn)
                        .filter(Objects::nonNull)
                        .toList();
        if (!tables.isEmpty()) {
            run.dropStagingTables(catalog, run.id());
            tables.forEach(this::expire);
        }
    }

    /** The table is read before the record, as a folder's retention is noted before the table leaves it. */
    void expire(TableName table) {
        Optional<S3Path> live = catalog.find(table).flatMap(TableDefinition::folder);
        FailureFolders folders = new FailureFolders(store, run.bucket(), table);
        List<FailureFolders.Kept> due = folders.read().stream()
                .filter(kept -> !kept.until().isAfter(clock.now())
                        && live.filter(kept.folder()::contains).isEmpty())
                .toList();
        if (due.isEmpty()) {
            return;
        }
        List<S3Path> released = Lists.transform(due, FailureFolders.Kept::folder);
        Instant retired = Collections.max(Lists.transform(due, FailureFolders.Kept::since));
        FolderSet read = new FolderSet(otherTables.reading(released, retired).keySet());
        due.stream().map(FailureFolders.Kept::run).distinct().forEach(id -> run.dropStagingTables(catalog, id));
        store.delete(new FolderSet(released)
                .files(store).stream()
                        .map(ObjectStore.Listed::path)
                        .filter(file -> !read.covers(file))
                        .toList());
        folders.forget(due);
    }
}
