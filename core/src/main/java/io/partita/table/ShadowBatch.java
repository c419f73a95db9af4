package io.partita.table;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.iceberg.IcebergSql;
import io.partita.iceberg.MergeSql;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.Shadows;
import io.partita.journal.Action;
import io.partita.replay.StepContext;
import org.apache.iceberg.TableMetadata;

/** One batch of an Iceberg run. Each attempt has a shadow of its own, so it does not matter whether a failed one committed. */
final class ShadowBatch {
    private ShadowBatch() {}

    /** Gives an attempt's statement, and makes the shadow that it writes to. */
    static String prepare(StepContext context, Job job, int number, String attempt) {
        Shadow shadow = context.workspace().load(Shadow.class);
        BatchPlan plan = context.workspace().load(BatchPlan.class);
        MetadataFiles files = new MetadataFiles(context.services().store());
        TableMetadata base = files.draft(shadow.base());
        Shadows shadows = new Shadows(files, context.services().catalog(), shadow.entry(), base);
        TableName table = context.workspace().stagingTable(attempt);
        S3Path folder = Shadow.dataFolder(shadow.entry().folder().orElseThrow(), context.run())
                .resolve(attempt);
        if (plan.deletes(number)) {
            shadows.withRows(table, folder);
            return IcebergPeriod.delete(context, table);
        }
        String source = Sql.subquery(plan.source().sharded() ? "SELECT * " + plan.from(number) : shadow.rows());
        if (job.action() == Action.MERGE) {
            shadows.withRows(table, folder);
            return new MergeSql(requireNonNull(job.config().iceberg()), base.schema(), shadow.columns())
                    .merge(table, source);
        }
        shadows.empty(table, folder);
        return IcebergSql.insert(table, shadow.columns(), source);
    }
}
