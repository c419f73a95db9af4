package io.partita.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.catalog.HiveTypes;
import io.partita.journal.Action;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.project.GlueSpelling;
import io.partita.projection.FilledPartitions;
import io.partita.projection.Projection;
import io.partita.projection.Visibility;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Differences;
import io.partita.table.Job;
import io.partita.table.LossyValues;
import io.partita.table.Part;
import io.partita.table.Plans;
import io.partita.table.RowCheck;
import io.partita.table.Staging;
import io.partita.table.TableShape;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Foresees a Hive table or a view. */
record HiveShape(Catalog catalog, Remarks remarks) {
    private static final String NOT_IN_HIVE =
            "json|uuid|interval [a-z ]+|time\\(\\d+\\)|time(stamp)?\\(\\d+\\) with time zone";

    TableShape ofTable(Job job, List<Column> selected, ObjectStore store, Instant now) {
        TableShape.refuseTypes(selected, NOT_IN_HIVE, "which a Hive table cannot hold");
        TableDefinition target = target(job, selected);
        List<RowCheck> checks = new ArrayList<>(LossyValues.checks(job, selected, HiveFormat.CASTS.nearest(selected)));
        checks.addAll(TargetTable.checks(job, GlueSpelling.of(selected), target));
        Visibility visibility = new Visibility(
                job.table(), Projection.of(job.table(), job.projection(), target.partitionKeys()), now, remarks::warn);
        return new TableShape(
                target.allColumns(),
                HiveTypes.inQueries(target.allColumns()),
                Stream.concat(Differences.of(job, target.allColumns()).stream(), projectionChange(job, target).stream())
                        .toList(),
                checks,
                () -> partitionTexts(target),
                (action, texts) -> {
                    List<List<String>> written = texts.stream()
                            .map(row -> row.stream()
                                    .map(text -> requireNonNull(text))
                                    .toList())
                            .toList();
                    if (!job.projection().isOwnedBy(ProjectionSettings.BY_HOOK)) {
                        visibility.require(written, "The table is unchanged");
                    }
                    return place(
                            job,
                            target,
                            action,
                            written,
                            action.isIncremental()
                                    ? FilledPartitions.partitionsOf(store, catalog, job.table(), job.live())
                                    : catalog.partitions(job.table(), job.live()));
                });
    }

    TableShape ofView(Job job, List<Column> selected) {
        TableDefinition target = target(job, selected);
        return new TableShape(
                target.allColumns(),
                selected,
                Differences.of(job, target.allColumns()),
                List.of(),
                List::of,
                (action, _) -> place(job, target, action, List.of(), catalog.partitions(job.table(), job.live())));
    }

    private TableDefinition target(Job job, List<Column> selected) {
        TargetTable.requireKeys(job, Column.names(selected));
        return TargetTable.of(job, GlueSpelling.of(selected), remarks::warn);
    }

    /** The root of a template is the run's to choose, and so is no change. */
    private static Optional<String> projectionChange(Job job, TableDefinition target) {
        ProjectionSettings old = ProjectionSettings.of(job.live());
        if (!job.projection().isOn()) {
            return Optional.of("stop projecting its partitions").filter(_ -> old.isOn());
        }
        S3Path root = ProjectionSettings.rootOf(job.live()).orElse(job.folder());
        String changed = ProjectionSettings.of(Projection.of(job.table(), job.projection(), target.partitionKeys())
                        .appliedTo(target, root))
                .values()
                .entrySet()
                .stream()
                .filter(setting -> !setting.getKey().equals(ProjectionSettings.OWNER)
                        && !setting.getValue().equals(old.values().get(setting.getKey())))
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .collect(joining("; "));
        return Optional.of("project its partitions: " + changed).filter(_ -> !changed.isEmpty());
    }

    /** Hive stores NULL and the empty string in one partition, under a name of its own. */
    private static List<String> partitionTexts(TableDefinition target) {
        return target.partitionKeys().stream()
                .map(key -> HiveTypes.isText(key.type())
                        ? Sql.identifier(key.name())
                        : "CAST(%s AS %s)".formatted(Sql.identifier(key.name()), HiveTypes.inQueries(key.type())))
                .map(value ->
                        "coalesce(nullif(CAST(%s AS varchar), ''), '__HIVE_DEFAULT_PARTITION__')".formatted(value))
                .toList();
    }

    /** Has the real planner place partitions that hold no rows yet. */
    private static NodePlan.PartitionChanges place(
            Job job,
            TableDefinition target,
            Action action,
            List<List<String>> written,
            List<Partition> livePartitions) {
        TableDefinition live = job.live();
        Part part = new Part(
                target,
                job.folder(),
                0,
                0,
                written.stream()
                        .map(values -> new Part.Piece(values, job.folder().folderUri()))
                        .toList());
        Plans.Staged staged = new Plans.Staged(new Staging(target, 1, 0, false), List.of(part), live, livePartitions);
        TableChange plan = new HivePlanner(job, target, staged, List.of()).plan(Instant.EPOCH);
        Set<List<String>> created = valuesOf(plan, Change::creates);
        boolean appends = action == Action.APPEND;
        List<String> keys = job.partitionKeys();
        return new NodePlan.PartitionChanges(
                TableShape.summary(keys, created),
                TableShape.summary(keys, appends ? Set.of() : valuesOf(plan, Change::swaps)),
                TableShape.summary(
                        keys,
                        written.stream()
                                .filter(values -> appends && !created.contains(values))
                                .toList()),
                TableShape.summary(keys, Set.of()),
                TableShape.summary(
                        live == null ? keys : Column.names(live.partitionKeys()), valuesOf(plan, Change::removes)));
    }

    private static Set<List<String>> valuesOf(TableChange plan, Predicate<Change> kind) {
        return new HashSet<>(plan.changes(kind).stream().map(Change::values).toList());
    }
}
