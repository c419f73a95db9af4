package io.partita.version;

import com.google.common.collect.Sets;
import io.partita.lineage.Difference;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a table or a view held at some time.
 *
 * @param shape a digest of how it is read. If that differs, any row may
 * @param files a digest of a Hive table's files
 * @param partitions the same for each of its partitions that has files, by their values as JSON; null if not kept
 * @param snapshot that of an Iceberg table
 * @param unsure the partitions that changed while they were being read
 */
public record Version(
        String shape,
        @Nullable String files,
        @Nullable Map<String, String> partitions,
        @Nullable Long snapshot,
        Set<List<String>> unsure) {

    /** No table's version. */
    public static final Version UNKNOWN = of("");

    static Version of(String shape) {
        return new Version(shape, null, null, null, Set.of());
    }

    public Version withoutPartitions() {
        return new Version(shape, files, null, snapshot, unsure);
    }

    /** What can still be said of the rows that a query has read, if the table changed meanwhile. */
    public Version despite(Difference meanwhile) {
        return meanwhile.isWhole()
                ? UNKNOWN
                : new Version(shape, files, partitions, snapshot, Sets.union(unsure, meanwhile.partitions()));
    }
}
