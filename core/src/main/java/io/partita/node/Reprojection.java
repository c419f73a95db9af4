package io.partita.node;

import com.google.common.collect.Lists;
import io.partita.base.Digests;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.compile.Project;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.PublishPlan;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.projection.FileTree;
import io.partita.projection.FilledPartitions;
import io.partita.projection.Mirror;
import io.partita.projection.Projection;
import io.partita.projection.Visibility;
import io.partita.replay.Deadline;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Changes the projection of a model's table for a template. Setting the properties alone would point readers at empty
 * folders, so the files are first brought to where they will be read. Every step leaves the table with all its rows.
 */
public record Reprojection(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        Deadline deadline,
        Remarks remarks,
        Supplier<Project> project,
        TableGuard guard,
        OwnFiles files) {

    /** Whether Partita decides where the table's files lie. */
    boolean concerns(TableName table) {
        return nodeOf(table)
                .filter(node -> (guard.isOwn(table) && node.config().materialized() != Materialization.CUSTOM)
                        || guard.hasBuilt(table))
                .isPresent();
    }

    /**
     * @param key names this change in every replay
     * @param announce is called before the first change, if there is one
     */
    void set(TableName table, Map<String, String> more, String key, Runnable announce) {
        TableDefinition live = catalog.find(table).orElse(null);
        if (live == null) {
            return;
        }
        ProjectionSettings settings = ProjectionSettings.of(live).plus(more);
        Projection next = Projection.working(settings.appliedTo(live)).orElse(null);
        Optional<S3Path> root = ProjectionSettings.ownRootOf(live);
        if (live.equals(next != null && root.isPresent() ? next.appliedTo(live, root.get()) : settings.appliedTo(live))
                && (next == null || root.isPresent())) {
            return;
        }
        List<Partition> inGlue = catalog.partitions(table, live);
        FilledPartitions contents = FilledPartitions.of(store, table, live, inGlue);
        if (next != null) {
            check(table, live, next, contents);
        }
        announce.run();
        Mirror.point(catalog.partitionsOf(table), live, inGlue, contents.partitions());
        if (next == null) {
            // It is off, or a later statement has the rest of the settings.
            update(table, settings::appliedTo);
        } else {
            S3Path placed = place(table, live, next, contents, key);
            update(table, now -> next.appliedTo(now, placed));
        }
    }

    /** Does some work on a table's partitions in Glue, so that its projection follows. */
    void byGlue(TableName table, String key, Runnable announce, Runnable work) {
        TableDefinition live = catalog.find(table).orElse(null);
        if (live == null || Projection.working(live).isEmpty() || !concerns(table)) {
            work.run();
            return;
        }
        announce.run();
        List<Partition> inGlue = catalog.partitions(table, live);
        Mirror.point(
                catalog.partitionsOf(table),
                live,
                inGlue,
                FilledPartitions.of(store, table, live, inGlue).partitions());
        update(table, ProjectionSettings::paused);
        work.run();
        set(table, Map.of(), key, () -> {});
    }

    /** Refuses a table that its post-hooks have left with rows that nobody can read. */
    void requireAllShown(Supplier<PublishPlan> published) {
        TableName table = run.table();
        TableDefinition live = catalog.find(table).orElse(null);
        ProjectionSettings settings = ProjectionSettings.of(live);
        if (live == null || !settings.isOn() || !concerns(table)) {
            return;
        }
        Projection projection = Projection.of(table, settings, live.partitionKeys());
        Optional<S3Path> root = ProjectionSettings.rootOf(live);
        for (Partition partition : catalog.partitions(table, live)) {
            if (!root.map(below -> projection.folder(below, partition.values()))
                    .equals(S3Path.tryParse(partition.location()))) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "After the post-hooks, the projection of %s does not read its partition in %s. Set the projection in table_properties, and select those rows in the model"
                                .formatted(table, partition.location()));
            }
        }
        if (settings.isOwnedBy(ProjectionSettings.BY_HOOK)
                && published.get().projected() instanceof ProjectionPlan plan) {
            new Visibility(table, projection, clock.now(), remarks::warn)
                    .require(plan.unshown(), "The rows are published, as a post-hook might have done that");
        }
    }

    /** A range may be narrowed on purpose, and a pre-hook's table is about to change. */
    private void check(TableName table, TableDefinition live, Projection next, FilledPartitions contents) {
        Visibility visibility = new Visibility(table, next, clock.now(), remarks::warn);
        List<List<String>> shown = visibility.shownBy(live, contents.partitions());
        if (Projection.working(live).isPresent() || guard.isAboutToBuild(table)) {
            visibility.mention(shown);
        } else {
            visibility.require(shown, "The statement was not carried out");
        }
        FileTree.requireApart(
                table, next, live.folder().orElseThrow(), Lists.transform(contents.partitions(), Partition::values));
    }

    /** Gives a root that holds the table's files as the projection wants them, and has Glue's partitions point there. */
    private S3Path place(
            TableName table, TableDefinition live, Projection next, FilledPartitions contents, String key) {
        FileTree tree = new FileTree(table, next, FileTree.sourcesOf(contents.partitions()), contents.files());
        Predicate<S3Path> own = files.of(table);
        Optional<S3Path> present = tree.presentRoot()
                .or(() -> ProjectionSettings.ownRootOf(live))
                .filter(root ->
                        own.test(root) && tree.isAllOf(root, store.list(root).toList()));
        if (present.isPresent()) {
            return present.get();
        }
        String name = Digests.of(key).substring(0, 8);
        S3Path root = new DataHome(table, nodeOf(table).orElseThrow().config().placement(), run.bucket())
                .root(live)
                .resolve(run.id() + "_" + name);
        guard.retire(
                table,
                name,
                Stream.concat(
                                Stream.of(root),
                                PublishPlan.foldersOf(live, contents.partitions()).stream()
                                        .filter(own))
                        .toList());
        tree.gather(store, deadline, root);
        if (ProjectionSettings.of(live).isOn()) {
            update(table, ProjectionSettings::paused);
        }
        List<Partition> gathered = contents.partitions().stream()
                .map(old -> new Partition(
                        old.values(), next.folder(root, old.values()).toString(), live.layout(), Map.of()))
                .toList();
        Mirror.point(catalog.partitionsOf(table), live, contents.partitions(), gathered);
        return root;
    }

    private void update(TableName table, UnaryOperator<TableDefinition> change) {
        Catalog.Versioned live = catalog.findVersioned(table).orElseThrow();
        catalog.update(table, change.apply(live.definition()), live.version());
    }

    private Optional<Node> nodeOf(TableName table) {
        return project.get().nodes().stream()
                .filter(node -> node.kind().hasTable() && node.table().equals(table))
                .findFirst();
    }
}
