package io.partita.table;

import com.google.common.collect.Lists;
import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.NodeConfig;
import io.partita.replay.Replay;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.List;

/**
 * What each batch inserts.
 *
 * @param columns the model's columns, as the source has them
 * @param ranges one for each batch; a source that is no spill is taken whole, in one
 * @param groups empty unless the spill has been written again, with a shard for each batch
 */
public record BatchPlan(
        StagedSource source,
        List<Column> columns,
        TableDefinition target,
        List<HashRanges.Range> ranges,
        List<TableName> groups) {
    public static final int MAX_PARTITIONS = 100_000;
    static final int MAX_BATCHES = 2_000;

    /** A batch reads whole shards, so every hundred batches read the spill once more. Writing it again costs one read in all. */
    private static final int MOST_BATCHES_OF_ONE_SPILL = 110;

    /** Cuts a source into batches that Athena's limit on open partitions allows. */
    public static BatchPlan of(
            Replay replay,
            ModelRun run,
            Batches batches,
            Job job,
            StagedSource source,
            List<Column> columns,
            TableDefinition target) {
        List<HashRanges.Range> ranges = cut(replay, job, source);
        List<TableName> groups = new ArrayList<>();
        if (ranges.size() > MOST_BATCHES_OF_ONE_SPILL) {
            for (List<HashRanges.Range> group : Lists.partition(ranges, HashRanges.SHARDS)) {
                String key = "regroup" + (groups.size() + 1);
                String rows = HashRanges.regrouped(source.table(), Column.names(columns), group);
                int written = replay.complete(
                                key,
                                attempt -> batches.sharded(
                                        run.stagingTable(key + "_" + attempt),
                                        job.scratch().resolve(key + "_" + attempt),
                                        rows))
                        .attempt();
                groups.add(run.stagingTable(key + "_" + written));
            }
        }
        return new BatchPlan(source, columns, target, ranges, groups);
    }

    /** The way on, given how many deleting batches follow those that insert. */
    public Next.AfterBatchPlan next(Job job, int deleting) {
        Staging staging = new Staging(target, ranges.size() + deleting, source.rows(), true);
        return staging.parts() == 0
                ? new Next.PreparePublish(job, staging)
                : new Next.InsertBatches(job, this, staging);
    }

    /** Whether a batch is the one after those that insert, which deletes a period's old rows. */
    public boolean deletes(int number) {
        return number > ranges.size();
    }

    /** The clauses that read a batch's rows. */
    public String from(int number) {
        if (!groups.isEmpty()) {
            TableName group = groups.get((number - 1) / HashRanges.SHARDS);
            return "FROM %s\nWHERE %s = %s"
                    .formatted(group.quoted(), HashRanges.SHARD, (number - 1) % HashRanges.SHARDS);
        }
        return "FROM " + source.table().quoted()
                + (source.sharded() ? "\nWHERE " + ranges.get(number - 1).predicate() : "");
    }

    private static List<HashRanges.Range> cut(Replay replay, Job job, StagedSource source) {
        if (source.rows() == 0) {
            return List.of();
        }
        if (!source.sharded()) {
            return List.of(new HashRanges.Range(0, Long.MAX_VALUE, NodeConfig.MAX_PARTITIONS, source.rows()));
        }
        // Athena counts open files, and a partition has one for each bucket.
        int perBatch = Math.max(
                1, job.config().partitionsLimit() / Math.max(1, job.storage().bucketCount()));
        List<HashRanges.Range> ranges =
                HashRanges.parsePlan(replay.query("plan", HashRanges.plan(source.table(), perBatch), MAX_BATCHES + 1));
        int limit = Math.min(MAX_PARTITIONS, MAX_BATCHES * perBatch);
        if (ranges.stream().mapToInt(HashRanges.Range::partitions).sum() > limit) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    ("The model gives more than %d partitions, the most that one run writes at %d a batch. "
                                    + "Partition by something coarser, with bucketed_by for the detail, or load it in several incremental runs")
                            .formatted(limit, perBatch));
        }
        return ranges;
    }
}
