package io.partita.node;

import com.google.common.collect.Lists;
import io.partita.base.Digests;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.commit.Definitions;
import io.partita.compile.CatalogChange;
import io.partita.compile.Project;
import io.partita.compile.Warehouse;
import io.partita.journal.PublishPlan;
import io.partita.project.Docs;
import io.partita.project.LakeConfig;
import io.partita.projection.ProjectionStatement;
import io.partita.protect.Protector;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Carries out what templates ask of the catalog. An entry goes before its files, so that no reader meets a table that
 * lacks some. Each change can be cut short and made again.
 *
 * @param custom whether the templates are a custom materialization, as opposed to hooks that Partita runs
 */
public record CatalogChanges(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        Replay replay,
        Remarks remarks,
        Supplier<Project> project,
        Protector protector,
        TableGuard guard,
        OwnFiles files,
        Reprojection reprojection,
        boolean custom) {
    /**
     * One change's place in the work of a template.
     *
     * @param key names it in every replay
     * @param stretch names the changes since a table was last pointed at any folder, which share one look at the catalog
     * @param beforeWriting is told of a statement with the same effect
     */
    record Place(String key, String stretch, Consumer<String> beforeWriting) {}

    /** The folders that a change frees, noted before the catalog forgets them. */
    record Freed(List<S3Path> own, List<S3Path> foreign) {}

    void apply(CatalogChange change, Place place) {
        replay.once(place.key, Boolean.class, () -> {
            // A rendering that may not write objects to any statement.
            place.beforeWriting.accept("");
            switch (change) {
                case CatalogChange.CreateDatabase(String name) -> catalog.createDatabaseIfAbsent(name);
                case CatalogChange.Document(TableName table, Docs docs) ->
                    guard.locked(table, () -> update(table, live -> Definitions.documented(live, docs)));
                case CatalogChange.Reproject(TableName table, Map<String, String> settings) ->
                    guard.locked(
                            table,
                            () -> reprojection.set(table, settings, place.key, () -> announce("ALTER", table, place)));
                case CatalogChange.TagDatabase(String name) ->
                    Optional.ofNullable(project.get().target().databaseTags())
                            .ifPresent(tags -> protector.tagDatabase(name, tags));
                case CatalogChange.Protect(TableName table, LakeConfig config) ->
                    guard.locked(table, () -> protector.apply(table, config));
                case CatalogChange.DeleteFolder(S3Path folder) -> deleteFolder(folder, place);
                case CatalogChange.Unregister(TableName table) -> guard.locked(table, () -> unregister(table, place));
                case CatalogChange.Drop(TableName table) -> guard.locked(table, () -> drop(table, place));
                case CatalogChange.Empty(TableName table) -> guard.locked(table, () -> empty(table, place));
                case CatalogChange.DropPartitions(TableName table, List<String> conditions) ->
                    guard.locked(table, () -> dropPartitions(table, conditions, place));
                case CatalogChange.Rename(TableName from, TableName to) ->
                    guard.locked(from, () -> guard.locked(to, () -> rename(from, to, place)));
                case CatalogChange.Repoint(TableName table, TableName like) ->
                    guard.locked(table, () -> repoint(table, like, place));
            }
            return true;
        });
    }

    /** The statement, if it sets a projection that has to be carried out here. A pre-hook's table may be yet to come. */
    Optional<ProjectionStatement> projectionIn(String sql, Warehouse recorded) {
        return ProjectionStatement.parse(sql, run.invocation().schema())
                .filter(statement -> reprojection.concerns(statement.table()))
                .filter(statement -> recorded.describe(statement.table())
                        .map(found -> found.partitionKeys() > 0)
                        .orElseGet(() -> guard.isOwn(statement.table())));
    }

    private void byGlue(TableName table, Place place, Runnable work) {
        reprojection.byGlue(table, place.key, () -> announce("ALTER", table, place), work);
    }

    private void deleteFolder(S3Path folder, Place place) {
        if (store.list(folder).findAny().isPresent()) {
            files.requireFree(folder);
            requireDeleted(List.of(folder), place);
        }
    }

    private void unregister(TableName table, Place place) {
        if (catalog.find(table).isPresent()) {
            announce("DROP", table, place);
            catalog.unregister(List.of(table));
        }
    }

    private void drop(TableName table, Place place) {
        Freed freed = freed(table, place, () -> allFolders(table));
        unregister(table, place);
        if (!isWatched(table) && !freed.own.isEmpty()) {
            guard.expire(table);
            files.delete(freed.own, since(place))
                    .ifPresent(reader -> remarks.warn(
                            "Some files of %s were not deleted, because %s points to them".formatted(table, reader)));
        }
        freed.foreign.stream()
                .findFirst()
                .ifPresent(folder ->
                        remarks.warn("%s was dropped, but its files stay in %s, which is no folder of the project's"
                                .formatted(table, folder)));
    }

    /** An Iceberg table cannot be read without its files, so it goes whole. One without partitions gets a new folder. */
    private void empty(TableName table, Place place) {
        Freed freed = requireOwn(freed(table, place, () -> allFolders(table)));
        TableDefinition live = catalog.find(table).orElse(null);
        if (live != null && live.isIceberg()) {
            unregister(table, place);
        } else if (live != null && !live.isView()) {
            announce("ALTER", table, place);
            if (live.isPartitioned()) {
                byGlue(table, place, () -> unregister(table, catalog.partitions(table, live)));
            } else {
                String name = run.id() + Digests.of(place.key).substring(0, 8);
                update(table, old -> old.at(DataHome.moved(old.folder().orElseThrow(), name)));
            }
        }
        if (!isWatched(table) && !freed.own.isEmpty()) {
            guard.expire(table);
            requireDeleted(freed.own, place);
        }
    }

    private void dropPartitions(TableName table, List<String> conditions, Place place) {
        byGlue(table, place, () -> {
            List<Partition> chosen = catalog.partitionsOf(table).meetingAny(conditions);
            requireOwn(freed(table, place, () -> PublishPlan.foldersOf(null, chosen)));
            if (!chosen.isEmpty()) {
                announce("ALTER", table, place);
                unregister(table, chosen);
            }
        });
        if (!isWatched(table)) {
            requireDeleted(freed(table, place, List::of).own, place);
        }
    }

    /** Athena renames only Iceberg tables, and does that in the same way. */
    private void rename(TableName from, TableName to, Place place) {
        TableDefinition table = replay.once(place.key + "_table", TableDefinition.class, () -> {
            if (catalog.find(to).isPresent()) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "%s cannot be renamed to %s, which exists. Drop that first".formatted(from, to));
            }
            return get(from);
        });
        if (catalog.find(from).isPresent()) {
            if (!isWatched(from)) {
                guard.requireNoTrial(from);
            }
            announce("ALTER", to, place);
            announce("DROP", from, place);
            catalog.createIfAbsent(to, table);
            catalog.partitionsOf(to).create(catalog.partitions(from, table));
            catalog.unregister(List.of(from));
        }
    }

    /** The replaced files stay for the table's retention, as those of a run do. */
    private void repoint(TableName table, TableName like, Place place) {
        TableDefinition next = get(like);
        TableDefinition live = get(table);
        List<Partition> old = catalog.partitions(table, live);
        Freed freed = freed(table, place, () -> PublishPlan.foldersOf(live, old));
        announce("ALTER", table, place);
        if (!isWatched(table)) {
            guard.retire(table, place.key.replace('/', '_'), freed.own);
        }
        List<Partition> partitions = catalog.partitions(like, next);
        Set<List<String>> had = old.stream().map(Partition::values).collect(Collectors.toSet());
        Set<List<String>> staying = partitions.stream().map(Partition::values).collect(Collectors.toSet());
        unregister(
                table,
                old.stream()
                        .filter(partition -> !staying.contains(partition.values()))
                        .toList());
        update(table, _ -> next);
        catalog.partitionsOf(table)
                .update(partitions.stream()
                        .filter(partition -> had.contains(partition.values()))
                        .toList());
        catalog.partitionsOf(table)
                .create(partitions.stream()
                        .filter(partition -> !had.contains(partition.values()))
                        .toList());
    }

    /** What a hook does to its own model's table can be undone, so the files stay until that has expired. */
    private boolean isWatched(TableName table) {
        return guard.isOwn(table) && !custom;
    }

    private void announce(String verb, TableName table, Place place) {
        if (guard.isOwn(table)) {
            place.beforeWriting.accept(verb + " TABLE " + table.quoted());
        }
        if (!isWatched(table)) {
            if (!verb.equals("DROP")) {
                guard.requireNoTrial(table);
            }
            guard.settle(table);
        }
    }

    private Collection<S3Path> allFolders(TableName table) {
        TableDefinition live = catalog.find(table).orElse(null);
        if (live == null || live.isView()) {
            return List.of();
        }
        Set<S3Path> folders = new HashSet<>(PublishPlan.foldersOf(live, catalog.partitions(table, live)));
        live.folder().ifPresent(folders::add);
        folders.addAll(guard.kept(table));
        return folders;
    }

    private Freed freed(TableName table, Place place, Supplier<Collection<S3Path>> folders) {
        return replay.once(place.key + "_folders", Freed.class, () -> {
            Collection<S3Path> all = folders.get();
            Predicate<S3Path> own = all.isEmpty() ? _ -> false : files.of(table);
            return new Freed(
                    all.stream().filter(own).toList(),
                    all.stream().filter(own.negate()).toList());
        });
    }

    private static Freed requireOwn(Freed freed) {
        if (!freed.foreign.isEmpty()) {
            throw OwnFiles.foreign(freed.foreign.getFirst());
        }
        return freed;
    }

    private void requireDeleted(List<S3Path> folders, Place place) {
        files.delete(folders, since(place)).ifPresent(reader -> {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE,
                    "Files in %s were not deleted, because %s points to them. Drop that table first, or use a unique s3_data_naming"
                            .formatted(folders.getFirst(), reader));
        });
    }

    private Supplier<Instant> since(Place place) {
        return () -> replay.once(place.stretch, Instant.class, () -> clock.now().minusMillis(1));
    }

    private void unregister(TableName table, List<Partition> partitions) {
        catalog.partitionsOf(table).unregister(Lists.transform(partitions, Partition::values));
    }

    private TableDefinition get(TableName table) {
        return catalog.find(table).orElseThrow(() -> missing(table));
    }

    private void update(TableName table, UnaryOperator<TableDefinition> change) {
        Catalog.Versioned live = catalog.findVersioned(table).orElseThrow(() -> missing(table));
        catalog.update(table, change.apply(live.definition()), live.version());
    }

    private static PartitaException missing(TableName table) {
        return new PartitaException(ErrorCode.NOT_FOUND, "There is no table " + table);
    }
}
