package io.partita.local.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's resource, and where its rows are. Rows lie in segments that never change, so a job changes a table with
 * one write, and a copy shares its source's segments.
 *
 * @param partitions by decorator; a table without partitions has one, with an empty name
 */
record StoredTable(ObjectNode resource, SortedMap<String, List<Segment>> partitions) {
    record Segment(String id, long rows) {}

    JsonNode fields() {
        return resource.at("/schema/fields");
    }

    StoredLayout layout() {
        return new StoredLayout(resource);
    }

    /** Those of one partition or, given none, of all. */
    Stream<Segment> segments(@Nullable String partition) {
        return partition == null
                ? partitions.values().stream().flatMap(List::stream)
                : partitions.getOrDefault(partition, List.of()).stream();
    }

    long rows(@Nullable String partition) {
        return segments(partition).mapToLong(Segment::rows).sum();
    }

    StoredTable emptied(@Nullable String partition) {
        SortedMap<String, List<Segment>> kept = new TreeMap<>(partitions);
        kept.keySet().removeIf(name -> partition == null || partition.equals(name));
        return new StoredTable(resource, kept);
    }

    StoredTable adding(Map<String, List<Segment>> added) {
        SortedMap<String, List<Segment>> all = new TreeMap<>(partitions);
        added.forEach((partition, segments) -> all.put(
                partition, Stream.concat(segments(partition), segments.stream()).toList()));
        return new StoredTable(resource, all);
    }

    StoredTable withFields(JsonNode fields) {
        ObjectNode changed = resource.deepCopy();
        changed.putObject("schema").set("fields", fields);
        new StoredLayout(changed).check();
        return new StoredTable(changed, partitions);
    }
}
