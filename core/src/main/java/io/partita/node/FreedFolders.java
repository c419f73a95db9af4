package io.partita.node;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.PublishPlan;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The folders that one change of a template frees, and the deletion of their files. */
record FreedFolders(
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        Replay replay,
        TableGuard guard,
        OwnFiles files,
        CatalogChanges.Place place) {
    /** They are noted before the catalog forgets them. */
    record Freed(List<S3Path> own, List<S3Path> foreign) {
        Freed requireOwn() {
            if (!foreign.isEmpty()) {
                throw OwnFiles.foreign(foreign.getFirst());
            }
            return this;
        }
    }

    /** All of a table's folders, with those that its journal keeps. */
    Freed ofWhole(TableName table) {
        return of(table, () -> {
            TableDefinition live = catalog.find(table).orElse(null);
            if (live == null || live.isView()) {
                return List.of();
            }
            Set<S3Path> folders = new HashSet<>(PublishPlan.foldersOf(live, catalog.partitions(table, live)));
            live.folder().ifPresent(folders::add);
            folders.addAll(guard.kept(table));
            return folders;
        });
    }

    /** Only the first call of a change asks for the folders. Later ones, and replays, get the same. */
    Freed of(TableName table, Supplier<Collection<S3Path>> folders) {
        return replay.once(place.key() + "_folders", Freed.class, () -> {
            Collection<S3Path> all = folders.get();
            Predicate<S3Path> own = all.isEmpty() ? _ -> false : files.of(table);
            return new Freed(
                    all.stream().filter(own).toList(),
                    all.stream().filter(own.negate()).toList());
        });
    }

    void deleteFolder(S3Path folder) {
        if (store.list(folder).findAny().isPresent()) {
            files.requireFree(folder);
            requireDeleted(List.of(folder));
        }
    }

    /** Gives a table that points to some of the files, which then stay. */
    Optional<TableName> delete(List<S3Path> folders) {
        Supplier<Instant> now = () -> clock.now().minusMillis(1);
        return files.delete(folders, () -> replay.once(place.stretch(), Instant.class, now));
    }

    void requireDeleted(List<S3Path> folders) {
        delete(folders).ifPresent(reader -> {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE,
                    "Files in %s were not deleted, because %s points to them. Drop that table first, or use a unique s3_data_naming"
                            .formatted(folders.getFirst(), reader));
        });
    }
}
