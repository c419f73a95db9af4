package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import java.util.List;

/** A table that exists, as the owner of partitions. A partition is stored under its values, as a JSON array. */
record PartitionedTable(TableKey key, ObjectNode definition) {
    private static final int MAX_VALUE = 1024;

    static PartitionedTable of(JsonNode request, StoredCatalog catalog) {
        TableKey key = TableKey.of(request);
        return new PartitionedTable(key, catalog.table(key));
    }

    static List<String> valuesIn(String keySuffix) {
        return List.of(Json.read(keySuffix, String[].class));
    }

    /** Reads a partition's values from a request, checking that there is one for each key. */
    List<String> values(JsonNode parent, String member) {
        List<String> values = ApiMembers.list(parent, member, 0, Integer.MAX_VALUE).stream()
                .map(value -> value.asText(""))
                .toList();
        values.forEach(value -> ApiMembers.checkLength(member, value.length(), 1, MAX_VALUE));
        if (values.isEmpty()
                || values.size() != definition.path("PartitionKeys").size()) {
            throw GlueErrors.invalidInput("The number of partition keys do not match the number of partition values");
        }
        return values;
    }

    String keyOf(List<String> values) {
        return key.prefix() + Json.text(values);
    }
}
