package io.partita.node;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.commit.Definitions;
import io.partita.compile.CatalogChange;
import io.partita.compile.Project;
import io.partita.compile.Warehouse;
import io.partita.project.Docs;
import io.partita.project.LakeConfig;
import io.partita.projection.ProjectionStatement;
import io.partita.protect.Protector;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Carries out what templates ask of the catalog: each change once, and under the locks of its tables.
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

    void apply(CatalogChange change, Place place) {
        FreedFolders folders = new FreedFolders(store, catalog, clock, replay, guard, files, place);
        TableEdits edits = new TableEdits(run, catalog, replay, remarks, guard, reprojection, folders, place, custom);
        replay.once(place.key, Boolean.class, () -> {
            // This throws if the rendering may not write at all.
            place.beforeWriting.accept("");
            switch (change) {
                case CatalogChange.CreateDatabase(String name) -> catalog.createDatabaseIfAbsent(name);
                case CatalogChange.Document(TableName table, Docs docs) ->
                    guard.locked(table, () -> edits.update(table, live -> Definitions.documented(live, docs)));
                case CatalogChange.Reproject(TableName table, Map<String, String> settings) ->
                    guard.locked(
                            table,
                            () -> reprojection.set(table, settings, place.key, () -> edits.announce("ALTER", table)));
                case CatalogChange.TagDatabase(String name) ->
                    Optional.ofNullable(project.get().target().databaseTags())
                            .ifPresent(tags -> protector.tagDatabase(name, tags));
                case CatalogChange.Protect(TableName table, LakeConfig config) ->
                    guard.locked(table, () -> protector.apply(table, config));
                case CatalogChange.DeleteFolder(S3Path folder) -> folders.deleteFolder(folder);
                case CatalogChange.Unregister(TableName table) -> guard.locked(table, () -> edits.unregister(table));
                case CatalogChange.Drop(TableName table) -> guard.locked(table, () -> edits.drop(table));
                case CatalogChange.Empty(TableName table) -> guard.locked(table, () -> edits.empty(table));
                case CatalogChange.DropPartitions(TableName table, List<String> conditions) ->
                    guard.locked(table, () -> edits.dropPartitions(table, conditions));
                case CatalogChange.Rename(TableName from, TableName to) ->
                    guard.locked(from, () -> guard.locked(to, () -> edits.rename(from, to)));
                case CatalogChange.Repoint(TableName table, TableName like) ->
                    guard.locked(table, () -> edits.repoint(table, like));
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
}
