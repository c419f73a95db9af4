package io.partita.table;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.Journal;
import io.partita.replay.Replay;
import io.partita.snapshot.SnapshotFormat;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Optional;

/** All that the steps need to know about the format of the table that a job writes. */
public interface TableFormat {

    /** Refuses a live table that the job cannot add to, and settles where the job writes. It changes nothing. */
    Job open(Job proposed);

    /** The folders where the job writes, and nobody else. */
    List<S3Path> folders(Job job);

    /** Skips a CTAS that is all but sure to write too many partitions. */
    Next.Stage firstStep(Job job, Journal journal);

    /** Whether the CTAS writes to the table's partitions, and so fails if there are too many. */
    default boolean ctasWritesPartitions(Job job) {
        return job.isPartitioned();
    }

    /** The statement that writes all the new rows at once, to the staging table of an attempt. */
    String ctas(Job job, String attempt);

    /** Checks what that statement wrote, and decides whether it can be published as it is. */
    Next.AfterCtas adopt(Job job, String attempt, Replay.Success ctas);

    /** The job with a SELECT that avoids Athena's complaint, if there is such a SELECT. */
    default Optional<Job> mend(Job job, String complaint) {
        return Optional.empty();
    }

    /** The SQL of how many bytes a partition's text takes in the key of a file. */
    String bytesInPath(String text);

    Batches batches();

    Plans plans();

    SnapshotFormat snapshots();

    /** What a load has to know of a table that is there. */
    LiveRows survey(TableName name, TableDefinition live);

    /** For the command {@code plan}: the table that rows of these columns would give. Refuses what a build would. */
    TableShape foresee(Job job, List<Column> selected);

    /** For a diff: whether staging what is added to a table would write below its location, or copy its files. */
    default boolean needsAStandIn(TableDefinition live) {
        return false;
    }

    /** Registers a staging table that reads the same files as one that {@link #needsAStandIn}, and may write to a folder. */
    default void registerStandIn(TableDefinition live, TableName name, S3Path folder) {}

    /** For a diff of a job that adds to a table of this format. */
    default KeptPartitions keptPartitions(Job job, TableDefinition live, TableName staged) {
        return KeptPartitions.NONE;
    }
}
