package io.partita.publish;

import io.partita.journal.PublishPlan;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.Staging;
import java.time.Instant;
import java.util.List;

/** Works out the publish of a Hive table's partitions before any of their rows is written. */
public final class TrialPublish {
    private TrialPublish() {}

    /** The changes that new rows in the partitions with these values would bring. */
    public static PublishPlan of(
            Job job, String run, TableDefinition target, List<Partition> live, List<List<String>> written) {
        List<Part.Piece> pieces = written.stream()
                .map(values -> new Part.Piece(values, job.folder().folderUri()))
                .toList();
        Part part = new Part(target, job.folder(), 0, pieces);
        return new HivePlanner(job, run, job.live(), live, new Staging(target, 1, 0, false), List.of(part), List.of())
                .plan(List.of(), Instant.EPOCH);
    }
}
