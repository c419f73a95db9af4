package io.partita.table;

import io.partita.base.TableName;
import io.partita.replay.StepContext;
import java.util.List;

/**
 * A staging table that holds all the new rows, but not in a form that can be published.
 *
 * @param sharded whether it is a spill; otherwise it is a CTAS of rows for a live Iceberg table, or for a Hive one whose columns or format they do not fit,
 *     or whose format is text
 */
public record Source(TableName table, long rows, boolean sharded) {
    /** Refuses the rows if one fails a check. */
    void require(StepContext context, Job job, List<RowCheck> checks) {
        if (rows > 0) {
            RowChecks.require(context.queries(), "values", checks, "FROM " + table.quoted(), job.table());
        }
    }
}
