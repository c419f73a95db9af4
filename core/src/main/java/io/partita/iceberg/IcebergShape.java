package io.partita.iceberg;

import com.google.common.collect.Lists;
import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.journal.Action;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Differences;
import io.partita.table.Job;
import io.partita.table.LossyValues;
import io.partita.table.RowCheck;
import io.partita.table.TableShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Foresees an Iceberg table. */
record IcebergShape(Catalog catalog, MetadataFiles files, Remarks remarks) {

    TableShape of(Job job, List<Column> selected) {
        Schema staged = PlannedTable.schema(selected);
        IcebergColumns.check(job, staged, remarks::warn);
        Evolution.Evolved evolved = job.extended()
                .map(live -> new Evolution(job, files.of(live), files, remarks::warn).to(staged))
                .orElseGet(() -> new Evolution.Evolved(
                        PlannedTable.empty(staged, job.partitioning(), job.location()),
                        Differences.of(job, PlannedTable.inGlue(staged))));
        TableMetadata table = evolved.metadata();
        if (job.extended().isPresent()) {
            LiveIceberg.requirePartitioning(job, table);
        }
        List<RowCheck> checks =
                new ArrayList<>(LossyValues.checks(job, selected, IcebergFormat.CASTS.nearest(selected)));
        checks.addAll(IcebergColumns.checks(job, staged, table.schema()));
        return new TableShape(
                PlannedTable.inGlue(table.schema()),
                PlannedTable.inQueries(table.schema()),
                evolved.changes(),
                checks,
                () -> new Partitioning(table).texts(Sql::identifier),
                (action, texts) -> place(job, table, action, texts));
    }

    /** A rebuild makes a new table, all of whose partitions are new. Those of a Hive table that it replaces go. */
    private NodePlan.PartitionChanges place(
            Job job, TableMetadata table, Action action, List<List<@Nullable String>> texts) {
        Set<List<String>> existing = PartitionValues.of(table, files);
        Partitioning partitioning = new Partitioning(table);
        List<String> keys = Lists.transform(partitioning.terms(), String::valueOf);
        List<List<String>> written = keys.isEmpty()
                ? List.of()
                : texts.stream().map(partitioning::values).toList();
        NodePlan.Partitions met = TableShape.summary(
                keys, written.stream().filter(existing::contains).toList());
        NodePlan.Partitions none = TableShape.summary(keys, List.of());
        TableDefinition live = job.live();
        return new NodePlan.PartitionChanges(
                TableShape.summary(
                        keys,
                        written.stream()
                                .filter(values -> !existing.contains(values))
                                .toList()),
                action == Action.OVERWRITE ? met : none,
                action == Action.APPEND ? met : none,
                action == Action.MERGE ? met : none,
                live == null || !live.isPartitioned()
                        ? none
                        : TableShape.summary(
                                Column.names(live.partitionKeys()),
                                catalog.partitionsOf(job.table()).all().stream()
                                        .map(Partition::values)
                                        .toList()));
    }
}
