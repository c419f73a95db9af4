package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import java.util.function.UnaryOperator;

/** The operations on databases. */
record DatabaseCalls(StoredCatalog catalog) {
    private static final int PAGE_SIZE = 100;

    void create(JsonNode request) {
        ObjectNode database = Inputs.database(request).put("CreateTime", Inputs.now());
        String name = database.path("Name").asText();
        if (catalog.databases().contains(name)) {
            throw GlueErrors.alreadyExists("Database " + name);
        }
        catalog.databases().put(name, database.toString());
    }

    void update(JsonNode request) {
        String name = ApiMembers.name(request, "Name");
        ObjectNode database = Inputs.database(request);
        database.set("CreateTime", catalog.database(name).path("CreateTime"));
        if (!database.path("Name").asText().equals(name)) {
            throw GlueErrors.invalidInput("A database cannot be renamed.");
        }
        catalog.databases().put(name, database.toString());
    }

    void delete(JsonNode request) {
        String name = ApiMembers.name(request, "Name");
        catalog.database(name);
        catalog.removeTables(name + TableKey.SEPARATOR);
        catalog.databases().remove(name);
    }

    JsonNode get(JsonNode request) {
        return ApiMembers.newObject().set("Database", catalog.database(ApiMembers.name(request, "Name")));
    }

    JsonNode list(JsonNode request) {
        return Paging.of(request, catalog.databases(), "", PAGE_SIZE)
                .reply("DatabaseList", _ -> true, UnaryOperator.identity());
    }

    /** Functions cannot be created here, so a database has none. */
    JsonNode listFunctions(JsonNode request) {
        if (request.hasNonNull("DatabaseName")) {
            catalog.database(ApiMembers.name(request, "DatabaseName"));
        }
        return ApiMembers.newObject().set("UserDefinedFunctions", Json.MAPPER.createArrayNode());
    }
}
