package io.partita.table;

import com.google.common.base.Suppliers;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.iceberg.IcebergSql;
import io.partita.iceberg.MetadataFiles;
import io.partita.project.Storage;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.replay.Suspended;
import io.partita.spi.QueryStatus;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Writes all the new rows with one CTAS, to a staging table on a fresh folder. A view is staged as a view. */
public final class CtasTmp implements ModelStep {
    static final String QUERY = "ctas";

    /** The model's columns with the partition keys last, once Athena has complained of their order. */
    record ColumnOrder(List<String> names) {}

    @Override
    public Outcome run(StepContext context) {
        Supplier<Job> job = Suppliers.memoize(() -> context.workspace().load(Job.class));
        QueryStatus end = context.queries()
                .poll(QUERY, attempt -> statement(context, job.get(), attempt))
                .orElseThrow(Suspended::new);
        if (end.state() != QueryStatus.State.SUCCEEDED) {
            return Outcome.DIAGNOSE;
        }
        return adopt(context, job.get(), end.id());
    }

    private static String statement(StepContext context, Job job, int attempt) {
        TableName table = context.workspace().stagingTable(QUERY + attempt);
        if (job.isView()) {
            return "CREATE VIEW %s AS\n%s".formatted(table.quoted(), job.sql());
        }
        String query = Casts.query(context.workspace(), job);
        if (job.isIceberg()) {
            // Only the batches read an incremental run's rows. An Iceberg table keeps types that a Hive one would
            // refuse.
            return job.action().isIncremental()
                    ? IcebergSql.createTableAs(
                            table, job.scratch().resolve(QUERY + attempt), Storage.DEFAULT, List.of(), query)
                    : job.createTableAs(table, job.folder().resolve(QUERY + attempt), query);
        }
        Optional<ColumnOrder> order =
                attempt == 1 ? Optional.empty() : context.workspace().find(ColumnOrder.class);
        String ordered = order.map(
                        columns -> "SELECT %s FROM %s".formatted(Sql.identifiers(columns.names), Sql.subquery(query)))
                .orElse(query);
        return TextFiles.areWrittenBy(job)
                ? TextFiles.stage(job, table, QUERY + attempt, ordered)
                : job.createTableAs(table, job.folder().resolve(QUERY + attempt), ordered);
    }

    private static Outcome adopt(StepContext context, Job job, String queryId) {
        String attempt = QUERY + context.queries().attempt(QUERY);
        TableName name = context.workspace().stagingTable(attempt);
        TableDefinition staged = context.services().catalog().get(name);
        long rows = job.isView() ? 0 : context.services().athena().rowsWritten(queryId);
        if (job.isIceberg()) {
            IcebergColumns.check(
                    job,
                    new MetadataFiles(context.services().store()).of(staged).schema(),
                    context::warn);
            IcebergColumns.requireUniqueKeys(context, job, name, Column.names(staged.allColumns()));
        }
        TableDefinition target =
                job.isIceberg() ? staged : TargetTable.of(job, ModelColumns.of(context, job, staged), context::warn);
        if (TextFiles.areWrittenBy(job)
                || (job.action().isIncremental() && (job.isIceberg() || !TargetTable.accepts(target, staged)))) {
            context.workspace().save(new Source(name, rows, false));
            return job.isIceberg() ? Outcome.SHADOW : Outcome.PLAN_BATCHES;
        }
        if (HivePeriod.restages(context, job, name, staged.allColumns(), target)) {
            return Outcome.CTAS;
        }
        S3Path folder = job.folder().resolve(attempt);
        long found = job.isIceberg() || job.isView() ? rows : StagedRows.count(context, name, staged, folder);
        Part.record(context, 1, name, staged, folder, found);
        context.workspace().save(new Staging(target, 1, rows, false));
        return Outcome.PREPARE;
    }
}
