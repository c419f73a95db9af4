package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import java.time.Instant;

/** Checks what callers ask to store, and turns it into what Glue gives back: names lower-cased, defaults filled in. */
final class Inputs {
    private static final int MAX_COMMENT = 255;
    private static final int MAX_DESCRIPTION = 2048;
    private static final int MAX_DATABASE_LOCATION = 1024;
    private static final int MAX_LOCATION = 2056;
    private static final int MAX_TYPE = 131_072;
    private static final int MAX_VIEW_TEXT = 409_600;
    private static final int MAX_PARAMETER = 512_000;

    private Inputs() {}

    static ObjectNode database(JsonNode request) {
        ObjectNode database = ApiMembers.object(request, "DatabaseInput").deepCopy();
        database.put("Name", ApiMembers.name(database, "Name"));
        ApiMembers.text(database, "Description", MAX_DESCRIPTION);
        ApiMembers.text(database, "LocationUri", MAX_DATABASE_LOCATION);
        checkParameters(database);
        return database.put("CatalogId", LocalNames.ACCOUNT);
    }

    static ObjectNode table(JsonNode request) {
        if (request.has("OpenTableFormatInput") || request.has("UpdateOpenTableFormatInput")) {
            throw GlueErrors.invalidInput("The local Glue does not implement OpenTableFormatInput.");
        }
        ObjectNode table = ApiMembers.object(request, "TableInput").deepCopy();
        table.put("Name", ApiMembers.name(table, "Name"));
        ApiMembers.text(table, "Description", MAX_DESCRIPTION);
        ApiMembers.text(table, "ViewOriginalText", MAX_VIEW_TEXT);
        ApiMembers.text(table, "ViewExpandedText", MAX_VIEW_TEXT);
        checkParameters(table);
        normalizeColumns(table, "PartitionKeys");
        normalizeStorage(table);
        return table.put("Retention", table.path("Retention").asInt())
                .put("DatabaseName", ApiMembers.name(request, "DatabaseName"))
                .put("CatalogId", LocalNames.ACCOUNT);
    }

    static ObjectNode partition(JsonNode input, TableKey table) {
        if (!(input.deepCopy() instanceof ObjectNode partition)) {
            throw GlueErrors.constraint("PartitionInput", "not be null");
        }
        checkParameters(partition);
        normalizeStorage(partition);
        return partition
                .put("DatabaseName", table.database())
                .put("TableName", table.table())
                .put("CatalogId", LocalNames.ACCOUNT);
    }

    /** The present, as Glue's times are given: in whole seconds. */
    static long now() {
        return Instant.now().getEpochSecond();
    }

    private static void normalizeStorage(ObjectNode owner) {
        if (owner.path("StorageDescriptor") instanceof ObjectNode storage) {
            ApiMembers.text(storage, "Location", MAX_LOCATION);
            checkParameters(storage);
            checkParameters(storage.path("SerdeInfo"));
            normalizeColumns(storage, "Columns");
            storage.put("Compressed", storage.path("Compressed").asBoolean())
                    .put("NumberOfBuckets", storage.path("NumberOfBuckets").asInt())
                    .put(
                            "StoredAsSubDirectories",
                            storage.path("StoredAsSubDirectories").asBoolean());
            storage.putIfAbsent("SortColumns", storage.arrayNode());
        }
    }

    private static void normalizeColumns(ObjectNode owner, String member) {
        if (!owner.path(member).isArray()) {
            owner.putArray(member);
        }
        for (JsonNode column : owner.path(member)) {
            String name = ApiMembers.name(member + ".Name", column.path("Name"));
            ((ObjectNode) column).put("Name", name);
            ApiMembers.text(column, "Type", MAX_TYPE);
            ApiMembers.checkOneLine("Comment", ApiMembers.text(column, "Comment", MAX_COMMENT));
            checkParameters(column);
        }
    }

    private static void checkParameters(JsonNode owner) {
        owner.path("Parameters").forEachEntry((key, value) -> {
            ApiMembers.checkLength("Parameters.key", key.length(), 1, ApiMembers.MAX_NAME);
            ApiMembers.checkLength("Parameters." + key, value.asText().length(), 0, MAX_PARAMETER);
        });
    }
}
