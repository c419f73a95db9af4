package io.partita.table;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.PeriodFiles;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;

/**
 * Makes the overwrite of an Iceberg table replace one period's rows and no others. It drops the period's files. Where a
 * file also holds other rows, as after compaction, one more batch deletes the period's rows instead.
 */
public final class IcebergPeriod {
    private IcebergPeriod() {}

    /** Checks the new rows, and gives the number of batches to add for deleting the old ones. */
    static int deletingBatches(StepContext context, Job job, Source source, List<Column> columns) {
        OwnPeriod period = OwnPeriod.of(context).orElse(null);
        if (period == null) {
            return 0;
        }
        period.requireColumn(job, columns);
        QuerySession queries = context.queries();
        QuerySession.Success strays = queries.complete(
                "period",
                _ -> "SELECT count(*) FROM %s WHERE %s".formatted(source.table().quoted(), period.outside()));
        period.requireNoStrays(
                job,
                Long.parseLong(requireNonNull(
                        queries.result(strays, 1).rows().getFirst().getFirst())));
        MetadataFiles files = new MetadataFiles(context.services().store());
        TableMetadata base = files.draft(context.workspace().load(Shadow.class).base());
        return filesToDrop(period, base, files).isPresent() ? 0 : 1;
    }

    /** Empty if the period's rows have to be deleted by a query. */
    public static Optional<List<DataFile>> filesToDrop(OwnPeriod period, TableMetadata table, MetadataFiles files) {
        return period.column().flatMap(column -> PeriodFiles.of(table, files, column, period.period()));
    }

    static String delete(StepContext context, TableName shadow) {
        return "DELETE FROM %s WHERE %s"
                .formatted(shadow.quoted(), OwnPeriod.of(context).orElseThrow().inside());
    }
}
