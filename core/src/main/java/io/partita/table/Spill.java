package io.partita.table;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import io.partita.replay.Workspace;
import java.util.function.Supplier;

/** Runs the model once, into a table sharded by a hash of the partition keys, from which the batches read. */
public final class Spill implements ModelStep {
    static final String QUERY = "spill";

    @Override
    public Outcome run(StepContext context) {
        Workspace workspace = context.workspace();
        Supplier<Job> job = Suppliers.memoize(() -> workspace.load(Job.class));
        QuerySession.Success spilled;
        try {
            spilled = context.queries().complete(QUERY, attempt -> statement(workspace, job.get(), QUERY + attempt));
        } catch (PartitaException failure) {
            String reason = String.valueOf(failure.getMessage());
            if (job.get().partitionKeys().stream()
                    .anyMatch(key -> reason.contains("Column '" + key + "' cannot be resolved"))) {
                ModelColumns.lookUp(context, job.get());
            }
            if (!job.get().isIceberg()
                    && Casts.mayMend(job.get(), reason)
                    && Casts.lookUp(context, job.get())
                    && context.queries().tryAgain(QUERY)) {
                return Outcome.WAIT;
            }
            throw failure;
        }
        long rows = context.services().athena().rowsWritten(spilled.id());
        TableName spill = workspace.stagingTable(QUERY + spilled.attempt());
        if (job.get().config().merge() != null && !job.get().action().isIncremental()) {
            IcebergColumns.requireUniqueKeys(
                    context, job.get(), spill, workspace.load(Shadow.class).columns());
        }
        workspace.save(new Source(spill, rows, true));
        return Outcome.PLAN_BATCHES;
    }

    private static String statement(Workspace workspace, Job job, String attempt) {
        TableName table = workspace.stagingTable(attempt);
        S3Path folder = job.scratch().resolve(attempt);
        return job.isIceberg()
                ? HashRanges.icebergSpill(
                        table,
                        folder,
                        requireNonNull(workspace.load(Shadow.class).hashedRows()))
                : HashRanges.hiveSpill(table, folder, job.partitionKeys(), Casts.query(workspace, job));
    }
}
