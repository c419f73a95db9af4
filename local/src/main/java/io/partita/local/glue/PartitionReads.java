package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.gateway.JsonCall;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The operations that read partitions. */
record PartitionReads(StoredCatalog catalog) {
    private static final int PAGE_SIZE = 1000;
    private static final int MAX_KEYS = 1000;
    private static final int MAX_EXPRESSION = 2048;
    private static final int MAX_SEGMENTS = 10;

    /** AWS does not publish where it cuts a reply short. This is low enough for callers to meet it. */
    private static final int MAX_REPLY_CHARACTERS = 1 << 20;

    JsonNode get(JsonNode request) {
        PartitionedTable table = PartitionedTable.of(request, catalog);
        List<String> values = table.values(request, "PartitionValues");
        ObjectNode partition = catalog.partitions()
                .get(table.keyOf(values))
                .map(ApiMembers::parse)
                .orElseThrow(() -> GlueErrors.notFound("Partition " + values));
        return ApiMembers.newObject().set("Partition", partition);
    }

    /** Partitions that do not exist are left out. This reply has no errors, so a failing item is left unprocessed. */
    JsonNode getMany(JsonNode request, Batch batch) {
        List<JsonNode> wanted = ApiMembers.list(request, "PartitionsToGet", 0, MAX_KEYS);
        PartitionedTable table = PartitionedTable.of(request, catalog);
        ObjectNode reply = ApiMembers.newObject();
        ArrayNode found = reply.putArray("Partitions");
        ArrayNode unprocessed = reply.putArray("UnprocessedKeys");
        int size = 0;
        for (int index = 0; index < wanted.size(); index++) {
            Optional<String> stored = catalog.partitions().get(table.keyOf(table.values(wanted.get(index), "Values")));
            if (index < batch.failing() || size > MAX_REPLY_CHARACTERS) {
                unprocessed.add(wanted.get(index));
            } else if (stored.isPresent()) {
                size += stored.get().length();
                found.add(ApiMembers.parse(stored.get()));
            }
        }
        return reply;
    }

    JsonNode list(JsonCall call) {
        JsonNode request = call.body();
        String expression = ApiMembers.text(request, "Expression", MAX_EXPRESSION);
        PartitionedTable table = PartitionedTable.of(request, catalog);
        List<PartitionKey> keys = PartitionKey.of(table.definition());
        Predicate<List<String>> filter = call.caller().equals(JsonCall.ENGINE)
                ? PartitionFilter.lenient(expression, keys)
                : PartitionFilter.strict(expression, keys);
        Predicate<String> wanted =
                segment(request.path("Segment")).and(suffix -> filter.test(PartitionedTable.valuesIn(suffix)));
        boolean withoutColumns = request.path("ExcludeColumnSchema").asBoolean();
        return Paging.of(request, catalog.partitions(), table.key().prefix(), PAGE_SIZE)
                .reply("Partitions", wanted, partition -> {
                    if (withoutColumns && partition.path("StorageDescriptor") instanceof ObjectNode storage) {
                        storage.remove("Columns");
                    }
                    return partition;
                });
    }

    private static Predicate<String> segment(JsonNode segment) {
        int total = ApiMembers.number(segment, "TotalSegments", 1, MAX_SEGMENTS, 1);
        int number = ApiMembers.number(segment, "SegmentNumber", 0, total - 1, 0);
        return key -> Math.floorMod(key.hashCode(), total) == number;
    }
}
