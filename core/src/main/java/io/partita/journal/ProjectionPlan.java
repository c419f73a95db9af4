package io.partita.journal;

import io.partita.base.S3Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the publish of a table with partition projection needs besides its change in the catalog.
 *
 * @param refills the partitions whose files are replaced where they lie. The change then only describes that
 * @param unregistered the partitions that have files, and that Glue does not know yet
 * @param carried the partitions that move with their table, and keep their rows
 * @param unshown the partitions with new rows that the projection leaves out, unless a post-hook changes it
 */
public record ProjectionPlan(
        List<Refill> refills, List<Found> unregistered, List<List<String>> carried, List<List<String>> unshown) {
    public record Refill(List<String> values, S3Path folder, Side old, Side fresh) {}

    /** A partition's files before or after, and the folder that keeps a copy of them. */
    public record Side(S3Path copy, List<String> names) {}

    public record Found(List<String> values, String location) {}

    public List<S3Path> copies() {
        return refills.stream()
                .flatMap(refill -> Stream.of(refill.old.copy, refill.fresh.copy))
                .toList();
    }
}
