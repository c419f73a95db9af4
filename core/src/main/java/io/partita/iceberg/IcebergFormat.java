package io.partita.iceberg;

import com.google.common.collect.Lists;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.project.NodeConfig;
import io.partita.project.PartitionTerm;
import io.partita.project.Storage;
import io.partita.project.load.PartitionRule;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.snapshot.SnapshotFormat;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.Casts;
import io.partita.table.Job;
import io.partita.table.KeptPartitions;
import io.partita.table.LiveRows;
import io.partita.table.Next;
import io.partita.table.Parts;
import io.partita.table.StagedSource;
import io.partita.table.Staging;
import io.partita.table.TableFormat;
import io.partita.table.TableShape;
import io.partita.task.ModelRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;

/** An Iceberg table: its entry in Glue points to metadata, which lists its files. */
public record IcebergFormat(
        ModelRun run,
        Catalog catalog,
        MetadataFiles files,
        Replay replay,
        Remarks remarks,
        Parts parts,
        IcebergBatches batches,
        IcebergPlans plans)
        implements TableFormat {
    static final Casts CASTS = new Casts(
            "not supported for Iceberg",
            type -> type.replaceFirst("^(tinyint|smallint)$", "integer")
                    .replaceFirst("^char(\\(\\d+\\))?$", "varchar")
                    .replaceFirst("^timestamp(\\(\\d+\\))?", "timestamp(6)"));

    @Override
    public Job open(Job job) {
        return job.extended()
                .map(live -> {
                    LiveIceberg.requireExtendable(job, files.of(live), files);
                    S3Path location = live.folder().orElseThrow();
                    return job.at(location, Shadow.dataFolder(location, run.id()));
                })
                .orElse(job);
    }

    @Override
    public List<S3Path> folders(Job job) {
        return job.action().isIncremental()
                ? List.of(job.folder(), Shadow.manifestFolder(job.location(), run.id()), job.scratch())
                : List.of(job.folder(), job.scratch());
    }

    @Override
    public Next.Stage firstStep(Job job, Journal journal) {
        boolean overflows = job.config().forceBatch()
                || (job.live() != null && partitionsOnRecord(journal) > NodeConfig.MAX_PARTITIONS);
        return ctasWritesPartitions(job) && overflows ? batches.begin(job) : new Next.Ctas(job);
    }

    @Override
    public boolean ctasWritesPartitions(Job job) {
        return job.isPartitioned() && !job.action().isIncremental();
    }

    /** An incremental run's rows are only read by its batches. They go to an Iceberg table too, as a Hive one lacks some types. */
    @Override
    public String ctas(Job job, String attempt) {
        TableName table = run.stagingTable(attempt);
        String query = job.select().withCasts();
        return job.action().isIncremental()
                ? createTableAs(table, job.scratch().resolve(attempt), Storage.DEFAULT, List.of(), query)
                : createTableAs(table, job.folder().resolve(attempt), job.storage(), job.partitioning(), query);
    }

    @Override
    public Next.AfterCtas adopt(Job job, String attempt, Replay.Success ctas) {
        TableName name = run.stagingTable(attempt);
        TableDefinition staged = catalog.get(name);
        long rows = replay.rowsWritten(ctas);
        IcebergColumns.check(job, files.of(staged).schema(), remarks::warn);
        IcebergColumns.requireUniqueKeys(replay, job, name, Column.names(staged.allColumns()));
        if (job.action().isIncremental()) {
            return new Next.PrepareShadow(job, new StagedSource(name, rows, false));
        }
        parts.record(1, name, staged, job.folder().resolve(attempt), rows);
        return new Next.PreparePublish(job, new Staging(staged, 1, rows, false));
    }

    @Override
    public Optional<Job> mend(Job job, String complaint) {
        return CASTS.mend(replay, job, complaint);
    }

    @Override
    public String bytesInPath(String text) {
        return "length(url_encode(%s))".formatted(text);
    }

    @Override
    public TableShape foresee(Job job, List<Column> selected) {
        return new IcebergShape(catalog, files, remarks).of(job, selected);
    }

    @Override
    public boolean needsAStandIn(TableDefinition live) {
        return true;
    }

    @Override
    public void registerStandIn(TableDefinition live, TableName name, S3Path folder) {
        new Shadows(files, catalog, live.withExtras(null), files.of(live)).withRows(name, folder);
    }

    @Override
    public KeptPartitions keptPartitions(Job job, TableDefinition live, TableName staged) {
        TableMetadata before = files.of(live);
        return new KeptPartitions(
                Lists.transform(new Partitioning(before).terms(), PartitionTerm::toString),
                PartitionValues.surviving(before, files.of(catalog.get(staged)), files));
    }

    @Override
    public SnapshotFormat snapshots() {
        return new IcebergSnapshot(files);
    }

    /** Iceberg spells a partition for people as a load does, but for that of nulls. */
    @Override
    public LiveRows survey(TableName name, TableDefinition live) {
        TableMetadata table = files.of(live);
        return new LiveRows(
                PlannedTable.inGlue(table.schema()),
                new Partitioning(table).terms(),
                Versions.of(table).loadedBy(),
                () -> table.currentSnapshot() != null
                        && !"0".equals(table.currentSnapshot().summary().get(SnapshotSummary.TOTAL_RECORDS_PROP)),
                () -> PartitionValues.of(table, files).stream()
                        .map(List::getFirst)
                        .map(value -> value.equals("null") ? PartitionRule.NULL_PARTITION : value)
                        .collect(Collectors.toSet()));
    }

    /** From the journal, since a rebuild must work even if the table's own metadata is damaged. */
    private static int partitionsOnRecord(Journal journal) {
        int partitions = 0;
        for (Entry entry : journal.entries()) {
            if (entry.state() == State.PUBLISHED) {
                partitions = entry.tally().partitionsCreated()
                        + (entry.opening().action().isIncremental() ? partitions : 0);
            }
        }
        return partitions;
    }

    static String createTableAs(
            TableName table, S3Path folder, Storage storage, List<PartitionTerm> partitioning, String query) {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("table_type", "'ICEBERG'");
        properties.put("is_external", "false");
        properties.put("location", Sql.literal(folder.folderUri()));
        properties.put("format", Sql.literal(storage.format().name()));
        if (!partitioning.isEmpty()) {
            properties.put("partitioning", Sql.array(Lists.transform(partitioning, PartitionTerm::toString)));
        }
        if (storage.writeCompression() != null) {
            properties.put("write_compression", Sql.literal(storage.writeCompression()));
        }
        properties.putAll(storage.tableProperties());
        return Sql.createTableAs(table, properties, query);
    }
}
