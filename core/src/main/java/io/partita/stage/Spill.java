package io.partita.stage;

import io.partita.base.PartitaException;
import io.partita.replay.QuerySession;
import io.partita.replay.Replay;
import io.partita.table.Batches;
import io.partita.table.HashRanges;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.StagedSource;
import io.partita.table.Staging;
import io.partita.task.ModelRun;

/** Runs the model once, into a table sharded by a hash of the partition keys, from which the batches read. */
public record Spill(ModelRun run, QuerySession queries, Batches batches) {
    public Next.AfterSpill write(Job job) {
        Replay.Success spilled;
        try {
            spilled = queries.complete(
                    Staging.SPILL,
                    attempt -> batches.sharded(
                            run.stagingTable(Staging.SPILL + attempt),
                            job.scratch().resolve(Staging.SPILL + attempt),
                            HashRanges.sharded(batches.hashedRows(job))));
        } catch (PartitaException failure) {
            return batches.mendSpill(job, failure.getMessage())
                    .filter(_ -> queries.tryMended(Staging.SPILL))
                    .map(Next.Spill::new)
                    .orElseThrow(() -> failure);
        }
        return new Next.PlanBatches(new StagedSource(
                run.stagingTable(Staging.SPILL + spilled.attempt()), queries.rowsWritten(spilled), true));
    }
}
