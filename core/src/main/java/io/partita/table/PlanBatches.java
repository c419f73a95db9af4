package io.partita.table;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.project.NodeConfig;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.QuerySession;
import io.partita.replay.Step;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Cuts the spilled rows into batches that Athena's limit on open partitions allows, with one query. */
public final class PlanBatches implements ModelStep {
    public static final int MAX_PARTITIONS = 100_000;
    static final int MAX_BATCHES = 2_000;

    /** So many batches, each polled for as long as Athena lets a query run, fit one execution's 25,000 events. */
    private static final int BATCHES_PER_EXECUTION = 40;

    @Override
    public Outcome run(StepContext context) {
        Job job = context.workspace().load(Job.class);
        Source source = context.workspace().load(Source.class);
        List<Column> columns = context.services().catalog().get(source.table()).allColumns().stream()
                .filter(column -> !source.sharded()
                        || !Set.of(HashRanges.HASH, HashRanges.SHARD).contains(column.name()))
                .toList();
        TableDefinition target =
                job.isIceberg() ? context.workspace().load(Shadow.class).entry() : hiveTarget(context, job, columns);

        if (!job.isIceberg()) {
            source.require(context, job, TargetTable.checks(job, columns, target));
        }
        if (!job.isIceberg() && HivePeriod.restages(context, job, source.table(), columns, target)) {
            return Outcome.CTAS;
        }
        int deleting = job.isIceberg() ? IcebergPeriod.deletingBatches(context, job, source, columns) : 0;
        List<HashRanges.Range> ranges = ranges(context, job, source);
        int batches = ranges.size() + deleting;
        context.workspace().save(new BatchPlan(source, columns, target, ranges));
        context.workspace().save(new Staging(target, batches, source.rows(), true));
        context.insertInGroups(groups(batches));
        return batches == 0 ? Outcome.PREPARE : Outcome.INSERT_BATCHES;
    }

    private static TableDefinition hiveTarget(StepContext context, Job job, List<Column> columns) {
        TargetTable.requireKeys(job, Column.names(columns));
        return TargetTable.of(job, columns, context::warn);
    }

    private static List<HashRanges.Range> ranges(StepContext context, Job job, Source source) {
        if (source.rows() == 0) {
            return List.of();
        }
        if (!source.sharded()) {
            return List.of(new HashRanges.Range(0, Long.MAX_VALUE, NodeConfig.MAX_PARTITIONS, source.rows()));
        }
        // Athena counts open files, and a partition has one for each bucket.
        int perBatch = Math.max(
                1, job.config().partitionsLimit() / Math.max(1, job.storage().bucketCount()));
        QuerySession queries = context.queries();
        QuerySession.Success planned = queries.complete("plan", _ -> HashRanges.plan(source.table(), perBatch));
        List<HashRanges.Range> ranges = HashRanges.parsePlan(queries.result(planned, MAX_BATCHES + 1));
        int limit = Math.min(MAX_PARTITIONS, MAX_BATCHES * perBatch);
        if (ranges.stream().mapToInt(HashRanges.Range::partitions).sum() > limit) {
            throw new PartitaException(
                    ("The model gives more than %d partitions, the most that one run writes at %d a batch. "
                                    + "Partition by something coarser, with bucketed_by for the detail, or load it in several incremental runs")
                            .formatted(limit, perBatch));
        }
        return ranges;
    }

    private static List<Step.Group> groups(int batches) {
        return IntStream.iterate(1, first -> first <= batches, first -> first + BATCHES_PER_EXECUTION)
                .mapToObj(first -> new Step.Group(first, Math.min(batches, first + BATCHES_PER_EXECUTION - 1), batches))
                .toList();
    }
}
