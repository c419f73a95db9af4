package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.project.IcebergConfig;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.HashRanges;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.StagedSource;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The step prepare-shadow, for an Iceberg table that is written in batches. It works out the new columns, in metadata
 * that only this run sees, and decides whether the new rows need more than one batch.
 */
public record PrepareShadow(
        ModelRun run,
        Catalog catalog,
        MetadataFiles files,
        Replay replay,
        Remarks remarks,
        WorkingFile<Shadow> shadowSlot) {

    /** Only an incremental run has a source by now. */
    public Next.AfterSpill prepare(Job job, Supplier<StagedSource> source) {
        if (!job.action().isIncremental()) {
            if (shadowSlot.find().isEmpty()) {
                create(job);
            }
            return new Next.Spill(job);
        }
        StagedSource rows = source.get();
        Shadow shadow = shadowSlot.find().orElseGet(() -> extend(job, rows));
        int limit = job.config().partitionsLimit();
        boolean spills = shadow.hashedRows() instanceof String hashed
                && (job.config().forceBatch()
                        || (rows.rows() > limit && replay.count("count", HashRanges.count(hashed)) > limit));
        return spills ? new Next.Spill(job) : new Next.PlanBatches(rows);
    }

    private void create(Job job) {
        String rows = job.select().withCasts();
        TableDefinition entry;
        try {
            entry = createEmpty(job, "table", rows);
        } catch (PartitaException failure) {
            rows = IcebergFormat.CASTS
                    .mend(replay, job, failure.getMessage())
                    .orElseThrow(() -> failure)
                    .select()
                    .withCasts();
            entry = createEmpty(job, "cast", rows);
        }
        TableMetadata empty = files.of(entry);
        IcebergColumns.check(job, empty.schema(), remarks::warn);
        List<String> columns = IcebergTypes.names(empty.schema());
        save(empty, new Shadow(entry, basePath(job), columns, rows, hashed(empty, rows), List.of(), List.of()));
    }

    private TableDefinition createEmpty(Job job, String key, String rows) {
        Replay.Success created = replay.complete(
                key,
                attempt -> IcebergFormat.createTableAs(
                        run.stagingTable(key + attempt),
                        job.folder().resolve(key + attempt),
                        job.storage(),
                        job.partitioning(),
                        rows + "\nWITH NO DATA"));
        return catalog.get(run.stagingTable(key + created.attempt()));
    }

    private Shadow extend(Job job, StagedSource source) {
        IcebergConfig config = requireNonNull(job.config().iceberg());
        TableDefinition live = job.extended().orElseThrow();

        TableMetadata written = files.of(catalog.get(source.table()));
        Schema staged = written.schema();
        Evolution.Evolved evolved = new Evolution(job, files.of(live), files, remarks::warn).to(staged);
        TableMetadata base = evolved.metadata();
        LiveIceberg.requirePartitioning(job, base);
        source.require(replay, job, IcebergColumns.checks(job, staged, base.schema()));
        List<String> columns = IcebergTypes.names(base.schema()).stream()
                .filter(IcebergTypes.names(staged)::contains)
                .toList();
        String rows = ConversionSql.select(staged, base.schema(), source.table());
        String hashed = hashed(base, rows);
        List<String> keysWithNulls = List.of();
        if (config.merge() != null) {
            keysWithNulls = IcebergColumns.partsWithNulls(config.merge().keys(), written, files);
            MergeSql merge = new MergeSql(config, base.schema(), columns, keysWithNulls);
            Partitioning partitioning = new Partitioning(base);
            // An update that keeps or combines a partition column writes to a partition that the new row does not name.
            if (!partitioning.columns().stream().allMatch(merge::takesFromSource)) {
                TableName old = run.stagingTable("old");
                new Shadows(files, catalog, live, base)
                        .withRows(old, job.scratch().resolve("old"));
                hashed = merge.withFigureOfOutcome(
                        old, rows, column -> HashRanges.hashOf(partitioning.key(column)), HashRanges.HASH);
            }
        }
        return save(base, new Shadow(live, basePath(job), columns, rows, hashed, keysWithNulls, evolved.changes()));
    }

    private static @Nullable String hashed(TableMetadata table, String rows) {
        return table.spec().isUnpartitioned()
                ? null
                : HashRanges.hashed(new Partitioning(table).key(Sql::identifier), rows);
    }

    private static S3Path basePath(Job job) {
        return job.scratch().resolve("base.metadata.json");
    }

    private Shadow save(TableMetadata base, Shadow shadow) {
        files.write(shadow.base(), base);
        shadowSlot.put(shadow);
        return shadow;
    }
}
