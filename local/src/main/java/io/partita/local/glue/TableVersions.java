package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.function.UnaryOperator;

/** The versions of tables, the current one included. They are listed newest first. */
record TableVersions(StoredCatalog catalog, Quotas quotas) {
    private static final int PAGE_SIZE = 100;
    private static final int MAX_DELETES = 100;

    void add(TableKey key, ObjectNode table) {
        String id = table.path("VersionId").asText();
        catalog.versions()
                .put(
                        keyOf(key, id),
                        ApiMembers.newObject()
                                .put("VersionId", id)
                                .set("Table", table)
                                .toString());
    }

    boolean remove(TableKey key, String id) {
        return catalog.versions().remove(keyOf(key, id));
    }

    void checkRoom(TableKey key) {
        if (catalog.versions().count(key.prefix()) >= quotas.versionsPerTable()) {
            throw GlueErrors.limitExceeded("versions of a table", quotas.versionsPerTable());
        }
        if (catalog.versions().count("") >= quotas.versionsPerAccount()) {
            throw GlueErrors.limitExceeded("table versions in an account", quotas.versionsPerAccount());
        }
    }

    JsonNode get(JsonNode request) {
        TableKey key = TableKey.of(request);
        String id = request.path("VersionId").asText(currentId(key));
        ObjectNode version = catalog.versions()
                .get(keyOf(key, id))
                .map(ApiMembers::parse)
                .orElseThrow(() -> GlueErrors.notFound("Version " + id));
        return ApiMembers.newObject().set("TableVersion", version);
    }

    JsonNode list(JsonNode request) {
        TableKey key = TableKey.of(request);
        catalog.table(key);
        return Paging.of(request, catalog.versions(), key.prefix(), PAGE_SIZE)
                .reply("TableVersions", _ -> true, UnaryOperator.identity());
    }

    void delete(TableKey key, String id) {
        if (keyOf(key, id).equals(keyOf(key, currentId(key)))) {
            throw GlueErrors.invalidInput("The current version of a table cannot be deleted.");
        }
        if (!remove(key, id)) {
            throw GlueErrors.notFound("Version " + id);
        }
    }

    JsonNode deleteMany(JsonNode request, Batch batch) {
        TableKey key = TableKey.of(request);
        List<JsonNode> ids = ApiMembers.list(request, "VersionIds", 0, MAX_DELETES);
        catalog.table(key);
        ObjectNode reply = batch.run(ids, "VersionId", JsonNode::asText, id -> delete(key, id.asText()));
        reply.path("Errors").forEach(error -> ((ObjectNode) error).put("TableName", key.table()));
        return reply;
    }

    private String currentId(TableKey key) {
        return catalog.table(key).path("VersionId").asText();
    }

    private static String keyOf(TableKey key, String id) {
        Long number = Longs.tryParse(id);
        if (number == null || number < 0) {
            throw GlueErrors.invalidInput("VersionId must be a whole number, not '" + id + "'.");
        }
        return key.prefix() + (Long.MAX_VALUE - number);
    }
}
