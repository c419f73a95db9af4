package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The column statistics of tables and, where a request gives {@code PartitionValues}, of partitions. */
record ColumnStatistics(StoredCatalog catalog) {
    private static final int MAX_READS = 100;
    private static final int MAX_WRITES = 25;

    JsonNode get(JsonNode request) {
        String owner = ownerOf(request);
        ObjectNode reply = ApiMembers.newObject();
        ArrayNode found = reply.putArray("ColumnStatisticsList");
        ArrayNode errors = reply.putArray("Errors");
        for (JsonNode column : ApiMembers.list(request, "ColumnNames", 0, MAX_READS)) {
            catalog.statistics()
                    .get(owner + ApiMembers.name("ColumnNames", column))
                    .ifPresentOrElse(
                            stored -> found.add(ApiMembers.parse(stored)),
                            () -> errors.addObject()
                                    .put("ColumnName", column.asText())
                                    .putObject("Error")
                                    .put("ErrorCode", "EntityNotFoundException")
                                    .put("ErrorMessage", "The column has no statistics."));
        }
        return reply;
    }

    void update(JsonNode request) {
        String owner = ownerOf(request);
        for (JsonNode statistics : ApiMembers.list(request, "ColumnStatisticsList", 0, MAX_WRITES)) {
            catalog.statistics().put(owner + ApiMembers.name(statistics, "ColumnName"), statistics.toString());
        }
    }

    void delete(JsonNode request) {
        catalog.statistics().remove(ownerOf(request) + ApiMembers.name(request, "ColumnName"));
    }

    private String ownerOf(JsonNode request) {
        PartitionedTable table = PartitionedTable.of(request, catalog);
        List<String> values = request.has("PartitionValues") ? table.values(request, "PartitionValues") : List.of();
        if (!values.isEmpty() && !catalog.partitions().contains(table.keyOf(values))) {
            throw GlueErrors.notFound("Partition " + values);
        }
        return table.keyOf(values) + TableKey.SEPARATOR;
    }
}
