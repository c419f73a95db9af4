package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * The operations that change partitions. A malformed item fails its whole call before anything is done; an item that
 * clashes with the catalog fails alone.
 */
record PartitionWrites(StoredCatalog catalog, PartitionIndexes indexes, Quotas quotas) {
    private static final int MAX_CREATES = 100;
    private static final int MAX_UPDATES = 100;
    private static final int MAX_DELETES = 25;

    private record Item(List<String> values, ObjectNode partition) {}

    void create(JsonNode request) {
        PartitionedTable table = PartitionedTable.of(request, catalog);
        create(table, creation(table, ApiMembers.object(request, "PartitionInput")));
    }

    JsonNode createMany(JsonNode request, Batch batch) {
        List<JsonNode> inputs = ApiMembers.list(request, "PartitionInputList", 0, MAX_CREATES);
        PartitionedTable table = PartitionedTable.of(request, catalog);
        List<Item> items = inputs.stream().map(input -> creation(table, input)).toList();
        return batch.run(items, "PartitionValues", Item::values, item -> create(table, item));
    }

    void update(JsonNode request) {
        PartitionedTable table = PartitionedTable.of(request, catalog);
        update(table, replacement(table, request));
    }

    JsonNode updateMany(JsonNode request, Batch batch) {
        List<JsonNode> entries = ApiMembers.list(request, "Entries", 1, MAX_UPDATES);
        PartitionedTable table = PartitionedTable.of(request, catalog);
        List<Item> items =
                entries.stream().map(entry -> replacement(table, entry)).toList();
        return batch.run(items, "PartitionValueList", Item::values, item -> update(table, item));
    }

    void delete(JsonNode request) {
        PartitionedTable table = PartitionedTable.of(request, catalog);
        delete(table, table.values(request, "PartitionValues"));
    }

    JsonNode deleteMany(JsonNode request, Batch batch) {
        List<JsonNode> entries = ApiMembers.list(request, "PartitionsToDelete", 0, MAX_DELETES);
        PartitionedTable table = PartitionedTable.of(request, catalog);
        List<List<String>> items =
                entries.stream().map(entry -> table.values(entry, "Values")).toList();
        return batch.run(items, "PartitionValues", values -> values, values -> delete(table, values));
    }

    private void create(PartitionedTable table, Item item) {
        String key = table.keyOf(item.values());
        if (catalog.partitions().contains(key)) {
            throw GlueErrors.alreadyExists("Partition " + item.values());
        }
        for (PartitionKey indexed : indexes.indexedKeys(table.key(), table.definition())) {
            if (!indexed.accepts(item.values().get(indexed.position()))) {
                throw GlueErrors.invalidInput(indexed.mismatch(item.values().get(indexed.position())));
            }
        }
        if (catalog.partitions().count(table.key().prefix()) >= quotas.partitionsPerTable()) {
            throw GlueErrors.limitExceeded("partitions in a table", quotas.partitionsPerTable());
        }
        if (catalog.partitions().count("") >= quotas.partitionsPerAccount()) {
            throw GlueErrors.limitExceeded("partitions in an account", quotas.partitionsPerAccount());
        }
        catalog.partitions()
                .put(key, item.partition().put("CreationTime", Inputs.now()).toString());
    }

    private void update(PartitionedTable table, Item item) {
        String key = table.keyOf(item.values());
        ObjectNode current = catalog.partitions()
                .get(key)
                .map(ApiMembers::parse)
                .orElseThrow(() -> GlueErrors.notFound("Partition " + item.values()));
        if (!current.path("Values").equals(item.partition().path("Values"))) {
            throw GlueErrors.invalidInput("An update must repeat the partition's Values, which cannot change.");
        }
        item.partition().set("CreationTime", current.path("CreationTime"));
        catalog.partitions().put(key, item.partition().toString());
    }

    private void delete(PartitionedTable table, List<String> values) {
        if (!catalog.partitions().remove(table.keyOf(values))) {
            throw GlueErrors.notFound("Partition " + values);
        }
        catalog.statistics().removeAll(table.keyOf(values) + TableKey.SEPARATOR);
    }

    private static Item creation(PartitionedTable table, JsonNode input) {
        return new Item(table.values(input, "Values"), Inputs.partition(input, table.key()));
    }

    private static Item replacement(PartitionedTable table, JsonNode entry) {
        return new Item(
                table.values(entry, "PartitionValueList"), Inputs.partition(entry.path("PartitionInput"), table.key()));
    }
}
