package io.partita.table;

import io.partita.base.Sql;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import io.partita.spi.QueryStatus;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads why the CTAS failed: too many partitions lead to batches, what can be mended to a new attempt. */
public final class DetectTooManyPartitions implements ModelStep {
    private static final String OVERFLOW = "TOO_MANY_OPEN_PARTITIONS";
    private static final Pattern MISPLACED_KEYS = Pattern.compile(
            "HIVE_COLUMN_ORDER_MISMATCH|Partition keys must be the last|Partition columns .* not present in schema");

    @Override
    public Outcome run(StepContext context) {
        QuerySession queries = context.queries();
        QueryStatus failed = queries.status(CtasTmp.QUERY);
        Job job = context.workspace().load(Job.class);
        if (failed.reason().contains(OVERFLOW) && job.isPartitioned()) {
            return job.toBatches();
        }
        boolean misplaced = MISPLACED_KEYS.matcher(failed.reason()).find();
        if (misplaced) {
            putKeysLast(context, job);
        }
        boolean cast = Casts.mayMend(job, failed.reason()) && Casts.lookUp(context, job);
        if ((misplaced || cast || failed.retryable()) && queries.tryAgain(CtasTmp.QUERY)) {
            return Outcome.CTAS;
        }
        LongPartitions.explain(queries, "lengths", job, failed.reason(), "FROM " + Sql.subquery(job.sql()));
        throw queries.failure(failed.sql(), failed.reason());
    }

    private static void putKeysLast(StepContext context, Job job) {
        List<String> columns = ModelColumns.lookUp(context, job);
        List<String> ordered = Stream.concat(
                        columns.stream().filter(column -> !job.partitionKeys().contains(column)),
                        job.partitionKeys().stream())
                .toList();
        context.workspace().save(new CtasTmp.ColumnOrder(ordered));
    }
}
