package io.partita.table;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import java.util.List;
import java.util.Optional;

/** How a format writes rows that one CTAS cannot: it spills them once, and inserts them a range of partitions at a time. */
public interface Batches {
    Next.Stage begin(Job job);

    /** A query of the new rows, each with the hash of its partition. */
    String hashedRows(Job job);

    /** The statement that writes a query's rows to a table that is partitioned by their last column, the shard. */
    String sharded(TableName table, S3Path folder, String query);

    /** The job with a SELECT that avoids Athena's complaint about the spill, if there is such a SELECT. */
    default Optional<Job> mendSpill(Job job, String complaint) {
        return Optional.empty();
    }

    /** Checks the rows of a source that has these columns, and cuts them into batches. */
    Next.AfterBatchPlan plan(Job job, StagedSource source, List<Column> columns);

    /** Makes the staging table of an attempt at a batch, and gives the statement that fills it. */
    String prepare(Job job, BatchPlan plan, int number, String attempt);
}
