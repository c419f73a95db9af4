package io.partita.table;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.partita.api.NodePlan;
import java.util.Collection;
import java.util.List;

/** The partitions in which a diff's staged table still reads the live table's files. */
public record KeptPartitions(List<String> keys, Collection<List<String>> values) {
    public static final KeptPartitions NONE = new KeptPartitions(List.of(), List.of());

    private static final int EXAMPLES = 10;

    public NodePlan.Partitions inAPlan() {
        return new NodePlan.Partitions(
                values.size(),
                values.stream().map(this::nameOf).sorted().limit(EXAMPLES).toList());
    }

    private String nameOf(List<String> partition) {
        return Streams.zip(keys.stream(), partition.stream(), (key, value) -> key + "=" + value)
                .collect(joining("/"));
    }
}
