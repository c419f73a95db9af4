package io.partita.report;

import static java.util.Objects.requireNonNullElse;

import io.partita.spi.QueryStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A bar of the timeline: one query, or several that are drawn as one.
 *
 * @param id Athena's, or empty for several queries
 * @param failed whether one of them failed or was cancelled
 */
public record QuerySpan(
        String name, String id, Instant start, Instant end, long queuedMillis, long bytesScanned, boolean failed) {
    /** What a template's statement has after its phase, and a numbered query before its number. */
    private static final Pattern DIGEST = Pattern.compile("_\\p{XDigit}{16}_\\d+$");

    private static final Pattern NUMBERED = Pattern.compile("([a-z]+)(\\d+)");

    /** The bar of a query, given the name by which its step knows it. */
    public static QuerySpan of(String name, QueryStatus query, Instant now) {
        Matcher numbered = NUMBERED.matcher(name);
        String words = numbered.matches()
                ? numbered.group(1) + " " + numbered.group(2)
                : DIGEST.matcher(name).replaceFirst(" statement").replace('_', ' ');
        return new QuerySpan(
                words + (query.reason().contains("TOO_MANY_OPEN_PARTITIONS") ? ", which met too many partitions" : ""),
                query.id(),
                query.submittedAt(),
                requireNonNullElse(query.endedAt(), now),
                query.queued().toMillis(),
                query.usage().bytesScanned(),
                query.state() != QueryStatus.State.SUCCEEDED);
    }

    /** One bar for queries that are in order of their start. */
    static QuerySpan covering(List<QuerySpan> spans) {
        QuerySpan first = spans.getFirst();
        if (spans.size() == 1) {
            return first;
        }
        return new QuerySpan(
                "%d queries, from %s to %s".formatted(spans.size(), first.name, spans.getLast().name),
                "",
                first.start,
                spans.stream()
                        .map(QuerySpan::end)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                0,
                spans.stream().mapToLong(QuerySpan::bytesScanned).sum(),
                spans.stream().anyMatch(QuerySpan::failed));
    }

    boolean isBatch() {
        return name.contains("batch ");
    }
}
