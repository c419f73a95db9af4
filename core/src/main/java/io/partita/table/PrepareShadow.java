package io.partita.table;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.iceberg.Conversion;
import io.partita.iceberg.Evolution;
import io.partita.iceberg.IcebergTypes;
import io.partita.iceberg.LiveIceberg;
import io.partita.iceberg.MergeSql;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.Partitioning;
import io.partita.iceberg.Shadows;
import io.partita.project.IcebergConfig;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import io.partita.replay.Workspace;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Settles the columns of an Iceberg table that is written in batches, in metadata that only this run sees, and finds out
 * whether the new rows need more than one batch.
 */
public final class PrepareShadow implements ModelStep {

    @Override
    public Outcome run(StepContext context) {
        Job job = context.workspace().load(Job.class);
        MetadataFiles files = new MetadataFiles(context.services().store());
        Shadow shadow = context.workspace()
                .find(Shadow.class)
                .orElseGet(
                        () -> job.action().isIncremental() ? extend(context, job, files) : create(context, job, files));
        boolean spills = shadow.hashedRows() instanceof String hashed
                && (!job.action().isIncremental() || job.config().forceBatch() || overflows(context, job, hashed));
        return spills ? Outcome.SPILL : Outcome.PLAN_BATCHES;
    }

    private static Shadow create(StepContext context, Job job, MetadataFiles files) {
        TableDefinition entry;
        try {
            entry = createEmpty(context, job, "table");
        } catch (PartitaException failure) {
            if (!Casts.mayMend(job, failure.getMessage()) || !Casts.lookUp(context, job)) {
                throw failure;
            }
            entry = createEmpty(context, job, "cast");
        }
        String rows = Casts.query(context.workspace(), job);
        TableMetadata empty = files.of(entry);
        IcebergColumns.check(job, empty.schema(), context::warn);
        List<String> columns = IcebergTypes.names(empty.schema());
        return save(
                context, files, empty, new Shadow(entry, basePath(job), columns, rows, hashed(empty, rows), List.of()));
    }

    private static TableDefinition createEmpty(StepContext context, Job job, String name) {
        Workspace workspace = context.workspace();
        QuerySession.Success created = context.queries()
                .complete(
                        name,
                        attempt -> job.createTableAs(
                                workspace.stagingTable(name + attempt),
                                job.folder().resolve(name + attempt),
                                Casts.query(workspace, job) + "\nWITH NO DATA"));
        return context.services().catalog().get(workspace.stagingTable(name + created.attempt()));
    }

    private static Shadow extend(StepContext context, Job job, MetadataFiles files) {
        Catalog catalog = context.services().catalog();
        IcebergConfig config = requireNonNull(job.config().iceberg());
        TableDefinition live = job.extended().orElseThrow();
        Source source = context.workspace().load(Source.class);
        Schema staged = files.of(catalog.get(source.table())).schema();
        Evolution.Evolved evolved =
                Evolution.of(job.table(), files.of(live), staged, job.config(), files, context::warn);
        TableMetadata base = evolved.metadata();
        LiveIceberg.requirePartitioning(job.table(), base, config);
        source.require(context, job, IcebergColumns.checks(job, staged, base.schema()));
        List<String> columns = IcebergTypes.names(base.schema()).stream()
                .filter(IcebergTypes.names(staged)::contains)
                .toList();
        String rows = Conversion.select(staged, base.schema(), source.table());
        String hashed = hashed(base, rows);
        if (config.merge() != null) {
            MergeSql merge = new MergeSql(config, base.schema(), columns);
            Partitioning partitioning = new Partitioning(base);
            // An update that keeps or combines a partition column writes to a partition that the new row does not name.
            if (!partitioning.columns().stream().allMatch(merge::takesFromSource)) {
                TableName old = context.workspace().stagingTable("old");
                new Shadows(files, catalog, live, base)
                        .withRows(old, job.scratch().resolve("old"));
                hashed = merge.withFigureOfOutcome(
                        old, rows, column -> HashRanges.hashOf(partitioning.key(column)), HashRanges.HASH);
            }
        }
        return save(context, files, base, new Shadow(live, basePath(job), columns, rows, hashed, evolved.changes()));
    }

    private static @Nullable String hashed(TableMetadata table, String rows) {
        return table.spec().isUnpartitioned()
                ? null
                : HashRanges.hashed(new Partitioning(table).key(Sql::identifier), rows);
    }

    private static S3Path basePath(Job job) {
        return job.scratch().resolve("base.metadata.json");
    }

    private static Shadow save(StepContext context, MetadataFiles files, TableMetadata base, Shadow shadow) {
        files.write(shadow.base(), base);
        context.workspace().save(shadow);
        return shadow;
    }

    private static boolean overflows(StepContext context, Job job, String hashedRows) {
        int limit = job.config().partitionsLimit();
        if (context.workspace().load(Source.class).rows() <= limit) {
            return false;
        }
        QuerySession queries = context.queries();
        QuerySession.Success counted = queries.complete("count", _ -> HashRanges.count(hashedRows));
        return Long.parseLong(requireNonNull(
                        queries.result(counted, 1).rows().getFirst().getFirst()))
                > limit;
    }
}
