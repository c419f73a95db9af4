package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Partition indexes. They speed nothing up here, but they restrict a table as they do on AWS. */
record PartitionIndexes(StoredCatalog catalog) {
    private static final int MAX_INDEXES = 3;

    void create(JsonNode request) {
        TableKey key = TableKey.of(request);
        add(key, catalog.table(key), List.of(ApiMembers.object(request, "PartitionIndex")));
    }

    /** Adds all of the indexes, or none. */
    void add(TableKey key, JsonNode table, List<JsonNode> indexes) {
        if (catalog.partitionIndexes().count(key.prefix()) + indexes.size() > MAX_INDEXES) {
            throw GlueErrors.limitExceeded("partition indexes on a table", MAX_INDEXES);
        }
        Map<String, String> added = new HashMap<>();
        for (JsonNode index : indexes) {
            String name = key.prefix() + ApiMembers.name(index, "IndexName");
            if (catalog.partitionIndexes().contains(name) || added.put(name, describe(index, table)) != null) {
                throw GlueErrors.alreadyExists(
                        "Partition index " + index.path("IndexName").asText());
            }
        }
        added.forEach(catalog.partitionIndexes()::put);
    }

    void delete(JsonNode request) {
        String name = ApiMembers.name(request, "IndexName");
        if (!catalog.partitionIndexes().remove(TableKey.of(request).prefix() + name)) {
            throw GlueErrors.notFound("Partition index " + name);
        }
    }

    JsonNode list(JsonNode request) {
        TableKey key = TableKey.of(request);
        catalog.table(key);
        return Paging.of(request, catalog.partitionIndexes(), key.prefix(), MAX_INDEXES)
                .reply("PartitionIndexDescriptorList", _ -> true, UnaryOperator.identity());
    }

    /** The keys that some index of the table covers. */
    List<PartitionKey> indexedKeys(TableKey key, JsonNode table) {
        return catalog.partitionIndexes()
                .scan(key.prefix())
                .flatMap(
                        entry -> ApiMembers.parse(entry.getValue()).path("Keys").valueStream())
                .map(element -> PartitionKey.named(element.path("Name").asText(), PartitionKey.of(table)))
                .toList();
    }

    void checkKeysKept(TableKey key, JsonNode current, JsonNode updated) {
        List<PartitionKey> indexed = indexedKeys(key, current);
        if (!indexed.isEmpty()
                && !(namesOfKeys(updated).equals(namesOfKeys(current))
                        && PartitionKey.of(updated).containsAll(indexed))) {
            throw GlueErrors.invalidInput("The keys of an indexed table cannot be renamed, retyped or reordered.");
        }
    }

    private static List<String> namesOfKeys(JsonNode table) {
        return PartitionKey.of(table).stream().map(PartitionKey::name).toList();
    }

    private static String describe(JsonNode index, JsonNode table) {
        ObjectNode description = ApiMembers.newObject()
                .put("IndexName", index.path("IndexName").asText())
                .put("IndexStatus", "ACTIVE");
        for (JsonNode name : ApiMembers.list(index, "Keys", 1, Integer.MAX_VALUE)) {
            PartitionKey key = PartitionKey.named(name.asText(), PartitionKey.of(table));
            key.checkComparable();
            description.withArray("Keys").addObject().put("Name", key.name()).put("Type", key.type());
        }
        return description.toString();
    }
}
