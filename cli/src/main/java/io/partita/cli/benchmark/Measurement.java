package io.partita.cli.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.partita.api.Usage;
import io.partita.report.Figures;
import io.partita.spi.QueryStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * What one tool spent on one source.
 *
 * @param sourceBytes what one read of the source scans
 */
record Measurement(
        GeneratedTable source,
        String tool,
        List<QueryStatus> queries,
        long sourceBytes,
        Calls calls,
        Duration wallTime) {

    /** By their columns' headings. */
    ImmutableMap<String, String> cells() {
        Usage athena = queries.stream().map(QueryStatus::usage).reduce(Usage.NONE, Usage::plus);
        double orchestration = calls.orchestration().estimatedCostUsd();
        double reads = (double) athena.bytesScanned() / (double) sourceBytes;
        return ImmutableMap.<String, String>builder()
                .put("Partitions", Figures.count(source.partitions()))
                .put("Order", source.order().toString())
                .put("Tool", tool)
                .put("Queries", Figures.count(athena.queries()))
                .put("Critical path", Figures.count(criticalPath(queries)))
                .put("Billed", Figures.bytes(athena.bytesScanned()))
                .put("Source reads", String.format(Locale.ROOT, "%.2f", reads))
                .put("S3 calls", Figures.count(calls.s3()))
                .put("Glue calls", Figures.count(calls.glue()))
                .put("Transitions", Figures.count(calls.transitions()))
                .put("Lambda", Figures.gbSeconds(calls.orchestration().lambdaGbSeconds()))
                .put("Wall time", Figures.seconds((double) wallTime.toMillis() / 1000))
                .put("Athena cost", Figures.dollars(athena.estimatedCostUsd()))
                .put("S3 and Glue", Figures.dollars(calls.dollarsOfRequests()))
                .put("Orchestration", Figures.dollars(orchestration))
                .put(
                        "Total cost",
                        Figures.dollars(athena.estimatedCostUsd() + calls.dollarsOfRequests() + orchestration))
                .buildOrThrow();
    }

    /** The length of the longest chain in which each query was submitted after the one before it had ended. */
    static int criticalPath(List<QueryStatus> queries) {
        List<QueryStatus> byEnd = queries.stream()
                .filter(query -> query.endedAt() != null)
                .sorted(Comparator.comparing(QueryStatus::endedAt))
                .toList();
        int length = 0;
        Instant chainEnd = Instant.MIN;
        for (QueryStatus query : byEnd) {
            if (!query.submittedAt().isBefore(chainEnd)) {
                length++;
                chainEnd = requireNonNull(query.endedAt());
            }
        }
        return length;
    }
}
