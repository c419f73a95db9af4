package io.partita.preview;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.partita.api.NodePlan;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.journal.Action;
import io.partita.replay.QuerySession;
import io.partita.replay.Replay;
import io.partita.table.BatchPlan;
import io.partita.table.Job;
import io.partita.table.LongPartitions;
import io.partita.table.TableFormat;
import io.partita.table.TableShape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts a model's new rows by partition, with one query that reads only the columns which decide them. */
final class RowCount {
    private static final String QUERY = "count";

    private RowCount() {}

    static NodePlan.Counts of(
            QuerySession queries, TableFormat format, Job job, Action action, TableShape shape, String sql) {
        List<String> texts = shape.partitionTexts().get();
        List<List<@Nullable String>> groups = queries.query(QUERY, statement(texts, sql), BatchPlan.MAX_PARTITIONS + 1)
                .rows();
        if (groups.size() > BatchPlan.MAX_PARTITIONS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    ("The model gives more than %d partitions, the most that one run writes. "
                                    + "Partition by something coarser, or load it in several incremental runs")
                            .formatted(BatchPlan.MAX_PARTITIONS));
        }
        new LongPartitions(queries, format).foresee(job, groups, "FROM " + Sql.subquery(sql));
        long rows = groups.stream()
                .mapToLong(group -> Long.parseLong(requireNonNull(group.getLast())))
                .sum();
        List<List<@Nullable String>> written = new ArrayList<>();
        if (!texts.isEmpty()) {
            groups.forEach(group -> written.add(group.subList(0, texts.size())));
        }
        boolean partitioned =
                job.isPartitioned() || (job.live() != null && job.live().isPartitioned());
        return new NodePlan.Counts(
                rows,
                partitioned ? shown(shape.placer().place(action, written), queries) : null,
                queries.status(QUERY).usage().bytesScanned());
    }

    private static NodePlan.PartitionChanges shown(NodePlan.PartitionChanges all, Replay replay) {
        UnaryOperator<NodePlan.Partitions> counted = some -> new NodePlan.Partitions(some.count(), List.of());
        return replay.showsValues()
                ? all
                : new NodePlan.PartitionChanges(
                        counted.apply(all.created()),
                        counted.apply(all.replaced()),
                        counted.apply(all.appendedTo()),
                        counted.apply(all.mergedInto()),
                        counted.apply(all.removed()));
    }

    private static String statement(List<String> texts, String sql) {
        if (texts.isEmpty()) {
            return "SELECT count(*) FROM " + Sql.subquery(sql);
        }
        String parts = IntStream.range(0, texts.size())
                .mapToObj(index -> "partita_part" + index)
                .collect(joining(", "));
        return "SELECT %1$s, count(*) FROM (SELECT %2$s FROM %3$s) AS parts (%1$s) GROUP BY %1$s LIMIT %4$s"
                .formatted(parts, String.join(", ", texts), Sql.subquery(sql), BatchPlan.MAX_PARTITIONS + 1);
    }
}
