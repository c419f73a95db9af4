package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.journal.Action;
import io.partita.project.PartitionTerm;
import io.partita.project.Storage;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.table.BatchPlan;
import io.partita.table.Batches;
import io.partita.table.HashRanges;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.OwnPeriod;
import io.partita.table.StagedSource;
import io.partita.task.ModelRun;
import java.util.List;
import org.apache.iceberg.TableMetadata;

/**
 * Writes an Iceberg table in batches. Each attempt writes to a shadow of its own, so it does not matter whether a
 * failed attempt committed.
 *
 * <p>A microbatch period replaces its old rows by dropping their files. Where a file also holds other rows, as after
 * compaction, one more batch deletes the period's rows instead.
 */
public record IcebergBatches(
        ModelRun run, Catalog catalog, MetadataFiles files, Replay replay, WorkingFile<Shadow> shadowSlot)
        implements Batches {

    @Override
    public Next.Stage begin(Job job) {
        return new Next.PrepareShadow(job, null);
    }

    @Override
    public String hashedRows(Job job) {
        return requireNonNull(shadowSlot.get().hashedRows());
    }

    /** The spill is an Iceberg table, because a Hive one cannot hold a {@code timestamp(6)}. */
    @Override
    public String sharded(TableName table, S3Path folder, String query) {
        List<PartitionTerm> shards = List.of(new PartitionTerm(PartitionTerm.Transform.IDENTITY, HashRanges.SHARD, 0));
        return IcebergFormat.createTableAs(table, folder, Storage.DEFAULT, shards, query);
    }

    @Override
    public Next.AfterBatchPlan plan(Job job, StagedSource source, List<Column> columns) {
        Shadow shadow = shadowSlot.get();
        if (!job.action().isIncremental()) {
            IcebergColumns.requireUniqueKeys(replay, job, source.table(), shadow.columns());
        }
        int deleting = 0;
        if (job.period() instanceof OwnPeriod period) {
            period.requireColumn(job, columns);
            period.requireNoStrays(
                    job,
                    replay.count(
                            "period",
                            "SELECT count(*) FROM %s WHERE %s"
                                    .formatted(source.table().quoted(), period.outside())));
            deleting = PeriodFiles.of(files.draft(shadow.base()), files, period).isPresent() ? 0 : 1;
        }
        return BatchPlan.of(replay, run, this, job, source, columns, shadow.entry())
                .next(job, deleting);
    }

    @Override
    public String prepare(Job job, BatchPlan plan, int number, String attempt) {
        Shadow shadow = shadowSlot.get();
        TableMetadata base = files.draft(shadow.base());
        Shadows shadows = new Shadows(files, catalog, shadow.entry(), base);
        TableName table = run.stagingTable(attempt);
        S3Path folder = Shadow.dataFolder(shadow.entry().folder().orElseThrow(), run.id())
                .resolve(attempt);
        if (plan.deletes(number)) {
            shadows.withRows(table, folder);
            return "DELETE FROM %s WHERE %s"
                    .formatted(table.quoted(), requireNonNull(job.period()).inside());
        }
        String source = Sql.subquery(plan.source().sharded() ? "SELECT * " + plan.from(number) : shadow.rows());
        if (job.action() == Action.MERGE) {
            shadows.withRows(table, folder);
            return new MergeSql(
                            requireNonNull(job.config().iceberg()),
                            base.schema(),
                            shadow.columns(),
                            shadow.keysWithNulls())
                    .merge(table, source);
        }
        shadows.empty(table, folder);
        return "INSERT INTO %1$s (%2$s)\nSELECT %2$s\nFROM %3$s"
                .formatted(table.quoted(), Sql.identifiers(shadow.columns()), source);
    }
}
