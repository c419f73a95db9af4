package io.partita.hive;

import com.google.common.collect.Sets;
import io.partita.base.Column;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.lineage.Difference;
import io.partita.lineage.Key;
import io.partita.spi.TableDefinition;
import io.partita.version.Seen;
import io.partita.version.Version;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A Hive table is the files in its folders. */
record SeenHive(Version version, List<Column> columns, List<Key> keys, Set<List<String>> partitions) implements Seen {
    /** Stands among the partitions for the files that may belong to any. */
    static final List<String> UNPLACED = List.of();

    /** Takes a digest of each partition that has files. */
    static SeenHive partitioned(
            TableDefinition table, String shape, Map<List<String>, String> digests, Set<List<String>> partitions) {
        Map<String, String> kept = new TreeMap<>();
        digests.forEach((values, digest) -> kept.put(Json.text(values), digest.substring(0, 16)));
        return new SeenHive(
                new Version(shape, Digests.of(kept.toString()), kept, null, Set.of()),
                table.allColumns(),
                table.partitionKeys().stream().map(Key::ofHive).toList(),
                partitions);
    }

    @Override
    public Difference since(Version earlier) {
        if (Objects.equals(version.files(), earlier.files())) {
            return Difference.NONE;
        }
        Map<String, String> now = version.partitions();
        Map<String, String> then = earlier.partitions();
        if (now == null || then == null || keys.isEmpty()) {
            return Difference.WHOLE;
        }
        Set<List<String>> changed = Sets.union(now.keySet(), then.keySet()).stream()
                .filter(values -> !Objects.equals(now.get(values), then.get(values)))
                .map(values -> List.of(Json.read(values, String[].class)))
                .collect(Collectors.toSet());
        return changed.contains(UNPLACED) ? Difference.WHOLE : new Difference(keys, changed);
    }
}
