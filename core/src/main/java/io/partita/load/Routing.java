package io.partita.load;

import io.partita.project.load.PartitionRule;
import org.jspecify.annotations.Nullable;

/**
 * Which partitions a load's rows go to.
 *
 * @param partition the one that all rows belong in, by the decorator or the time of the load; otherwise null
 * @param oldestKept the first partition that has not expired, if partitions do
 * @param assumesUtc whether partitions are replaced on the mere assumption that the files' days are those of UTC
 */
public record Routing(
        PartitionRule partitioning,
        @Nullable String partition,
        @Nullable String oldestKept,
        boolean assumesUtc) {
    public boolean hasExpired(String candidate) {
        return oldestKept != null
                && !candidate.equals(PartitionRule.NULL_PARTITION)
                && candidate.compareTo(oldestKept) < 0;
    }
}
