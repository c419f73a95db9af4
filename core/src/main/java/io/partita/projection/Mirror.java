package io.partita.projection;

import io.partita.base.S3Path;
import io.partita.commit.Inheritance;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps Glue's partitions of a projected table on the folders that it reads. Tests, pauses and other engines go by them. */
public final class Mirror {
    private Mirror() {}

    /** Makes the partitions that are there into those that are wanted. Both are given by their values. */
    public static void point(
            Partitions partitions, Map<List<String>, Partition> present, Map<List<String>, Partition> wanted) {
        List<Partition> added = new ArrayList<>();
        List<Partition> moved = new ArrayList<>();
        wanted.forEach((values, next) -> {
            Partition old = present.get(values);
            if (old == null) {
                added.add(next);
            } else if (!S3Path.parse(old.location()).equals(S3Path.parse(next.location()))) {
                moved.add(Inheritance.rewritten(old, next.location(), next.layout()));
            }
        });
        partitions.create(added);
        partitions.update(moved);
        partitions.unregister(present.entrySet().stream()
                .filter(old -> !wanted.containsKey(old.getKey()))
                .map(old -> old.getValue().values())
                .toList());
    }

    /** The same for a whole table, however its values are spelled. */
    public static void point(
            Partitions partitions, TableDefinition table, List<Partition> present, List<Partition> wanted) {
        point(partitions, byIdentity(table, present), byIdentity(table, wanted));
    }

    public static Map<List<String>, Partition> byIdentity(TableDefinition table, List<Partition> partitions) {
        Map<List<String>, Partition> found = new LinkedHashMap<>();
        partitions.forEach(partition -> found.put(FilledPartitions.identity(table, partition.values()), partition));
        return found;
    }
}
