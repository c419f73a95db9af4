package io.partita.table;

import io.partita.base.TableName;
import io.partita.replay.Replay;
import java.util.List;

/**
 * A staging table that holds all the new rows, but not in a form that can be published.
 *
 * @param sharded whether it is a spill. Otherwise it is the result of a CTAS whose files do not fit the table
 */
public record StagedSource(TableName table, long rows, boolean sharded) {
    /** Refuses the rows if one fails a check. */
    public void require(Replay replay, Job job, List<RowCheck> checks) {
        if (rows > 0) {
            RowChecks.require(replay, "values", checks, "FROM " + table.quoted(), job.table());
        }
    }
}
