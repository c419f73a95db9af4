package io.partita.preview;

import static java.util.Objects.requireNonNull;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.iceberg.Evolution;
import io.partita.iceberg.LiveIceberg;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.PartitionTexts;
import io.partita.iceberg.PartitionValues;
import io.partita.iceberg.Partitioning;
import io.partita.iceberg.PlannedTable;
import io.partita.journal.Action;
import io.partita.project.IcebergConfig;
import io.partita.replay.StepContext;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.IcebergColumns;
import io.partita.table.Job;
import io.partita.table.RowCheck;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** The shape of an Iceberg table. */
final class IcebergShape implements Shape {
    private final StepContext context;
    private final Job job;
    private final MetadataFiles files;
    private final Schema staged;
    private final TableMetadata table;
    private final List<String> changes;

    IcebergShape(StepContext context, Job job, List<Column> selected) {
        this.context = context;
        this.job = job;
        this.files = new MetadataFiles(context.services().store());
        IcebergConfig config = requireNonNull(job.config().iceberg());
        this.staged = PlannedTable.schema(selected);
        IcebergColumns.check(job, staged, context::warn);
        if (job.extended().orElse(null) instanceof TableDefinition live) {
            Evolution.Evolved evolved =
                    Evolution.of(job.table(), files.of(live), staged, job.config(), files, context::warn);
            this.table = evolved.metadata();
            this.changes = evolved.changes();
            LiveIceberg.requirePartitioning(job.table(), table, config);
        } else {
            this.table = PlannedTable.empty(staged, config.partitioning(), job.location());
            this.changes = Differences.of(job, PlannedTable.inGlue(staged));
        }
    }

    @Override
    public List<RowCheck> checks() {
        return IcebergColumns.checks(job, staged, table.schema());
    }

    @Override
    public List<Column> inGlue() {
        return PlannedTable.inGlue(table.schema());
    }

    @Override
    public List<Column> inQueries() {
        return PlannedTable.inQueries(table.schema());
    }

    @Override
    public List<String> schemaChanges() {
        return changes;
    }

    @Override
    public List<String> partitionTexts() {
        return new Partitioning(table).texts(Sql::identifier);
    }

    /** A rebuild makes a new table, all of whose partitions are new. Those of a Hive table that it replaces go. */
    @Override
    public NodePlan.PartitionChanges place(Action action, List<List<@Nullable String>> texts) {
        Set<List<String>> existing = PartitionValues.of(table, files);
        List<List<String>> written = table.spec().isUnpartitioned()
                ? List.of()
                : texts.stream().map(row -> PartitionTexts.values(table, row)).toList();
        List<String> keys =
                new Partitioning(table).terms().stream().map(String::valueOf).toList();
        NodePlan.Partitions met =
                Shape.summary(keys, written.stream().filter(existing::contains).toList());
        NodePlan.Partitions none = Shape.summary(keys, List.of());
        TableDefinition live = job.live();
        return new NodePlan.PartitionChanges(
                Shape.summary(
                        keys,
                        written.stream()
                                .filter(values -> !existing.contains(values))
                                .toList()),
                action == Action.OVERWRITE ? met : none,
                action == Action.APPEND ? met : none,
                action == Action.MERGE ? met : none,
                live == null || !live.isPartitioned()
                        ? none
                        : Shape.summary(
                                Column.names(live.partitionKeys()),
                                context.services().catalog().partitionsOf(job.table()).all().stream()
                                        .map(Partition::values)
                                        .toList()));
    }
}
