package io.partita.hive;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.Contract;
import io.partita.journal.Journal;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.snapshot.SnapshotFormat;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.Batches;
import io.partita.table.Job;
import io.partita.table.LiveRows;
import io.partita.table.ModelColumns;
import io.partita.table.Next;
import io.partita.table.Parts;
import io.partita.table.Staging;
import io.partita.table.TableFormat;
import io.partita.table.TableShape;
import io.partita.task.ModelRun;
import java.util.List;

/** A view. It is staged as a view, and published like a Hive table that has no files. */
public record ViewFormat(ModelRun run, Catalog catalog, Replay replay, Remarks remarks, Parts parts, HivePlans plans)
        implements TableFormat {
    @Override
    public Job open(Job job) {
        return job;
    }

    @Override
    public List<S3Path> folders(Job job) {
        return List.of();
    }

    @Override
    public Next.Stage firstStep(Job job, Journal journal) {
        return new Next.Ctas(job);
    }

    @Override
    public String ctas(Job job, String attempt) {
        return "CREATE VIEW %s AS\n%s".formatted(run.stagingTable(attempt).quoted(), job.sql());
    }

    /** A view can have types that Glue has no name for, so Athena has the last word on its contract. */
    @Override
    public Next.AfterCtas adopt(Job job, String attempt, Replay.Success ctas) {
        TableName name = run.stagingTable(attempt);
        TableDefinition staged = catalog.get(name);
        List<Column> promised = job.config().contract();
        boolean doubtful = promised.stream().anyMatch(column -> column.type().contains("timestamp"))
                || !Contract.breaches(promised, staged.allColumns()).isEmpty();
        TableDefinition target = TargetTable.of(
                job, doubtful ? ModelColumns.typed(replay, job.sql()) : staged.allColumns(), remarks::warn);
        parts.record(1, name, staged, job.folder().resolve(attempt), 0);
        return new Next.PreparePublish(job, new Staging(target, 1, 0, false));
    }

    @Override
    public String bytesInPath(String text) {
        throw new IllegalStateException("A view has no partitions");
    }

    @Override
    public Batches batches() {
        throw new IllegalStateException("A view has no rows to write");
    }

    @Override
    public SnapshotFormat snapshots() {
        throw new IllegalStateException("A snapshot is never a view");
    }

    @Override
    public LiveRows survey(TableName name, TableDefinition live) {
        throw new IllegalStateException("A load never goes into a view");
    }

    @Override
    public TableShape foresee(Job job, List<Column> selected) {
        return new HiveShape(catalog, remarks).ofView(job, selected);
    }
}
