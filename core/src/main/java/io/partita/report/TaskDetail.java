package io.partita.report;

import com.google.common.collect.Lists;
import io.partita.base.S3Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the page shows of one model execution beyond its report. It goes by way of S3, never in a payload. */
public record TaskDetail(
        int formatVersion,
        Instant start,
        Instant end,
        List<QuerySpan> queries,
        @Nullable PartitionMap partitions) {
    static final int FORMAT_VERSION = 1;

    public static TaskDetail of(
            Instant start, Instant end, List<QuerySpan> queries, @Nullable PartitionMap partitions) {
        return new TaskDetail(
                FORMAT_VERSION,
                start,
                end,
                queries.stream().sorted(Comparator.comparing(QuerySpan::start)).toList(),
                partitions);
    }

    public static S3Path pathIn(S3Path invocation, int task) {
        return invocation.resolve("details/" + task + ".json");
    }

    int cells() {
        return partitions == null ? 0 : partitions.cells().size();
    }

    /** The same with neighbouring queries merged, and without a map's cells if it has too many. */
    TaskDetail within(int maxBars, int maxCells) {
        int perBar = Math.max(1, Math.ceilDiv(queries.size(), maxBars));
        return new TaskDetail(
                formatVersion,
                start,
                end,
                Lists.partition(queries, perBar).stream()
                        .map(QuerySpan::covering)
                        .toList(),
                partitions != null && cells() > maxCells ? partitions.withoutCells() : partitions);
    }
}
