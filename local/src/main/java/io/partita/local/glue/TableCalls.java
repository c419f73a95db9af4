package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.gateway.AwsError;
import io.partita.local.gateway.JsonCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The operations on tables. */
record TableCalls(StoredCatalog catalog, TableVersions versions, PartitionIndexes indexes) {
    private static final int PAGE_SIZE = 100;
    private static final int MAX_DELETES = 100;
    private static final int MAX_EXPRESSION = 2048;

    void create(JsonNode request) {
        ObjectNode table = Inputs.table(request);
        TableKey key = TableKey.of(table, "Name");
        catalog.database(key.database());
        if (catalog.tables().contains(key.prefix())) {
            throw GlueErrors.alreadyExists("Table " + key.table());
        }
        // A crash in the middle of a deletion can leave partitions behind, which the new table must not inherit.
        catalog.removeTables(key.prefix());
        indexes.add(key, table, request.path("PartitionIndexes").valueStream().toList());
        save(key, table.put("CreateTime", Inputs.now()), 0);
    }

    void update(JsonNode request) {
        ObjectNode table = Inputs.table(request);
        TableKey key = TableKey.of(table, "Name");
        ObjectNode current = catalog.table(key);
        String version = current.path("VersionId").asText();
        if (!request.path("VersionId").asText(version).equals(version)) {
            throw new AwsError(
                    "ConcurrentModificationException", "Update table failed due to concurrent modifications.");
        }
        indexes.checkKeysKept(key, current, table);
        if (request.path("SkipArchive").asBoolean()) {
            versions.remove(key, version);
        } else {
            versions.checkRoom(key);
        }
        table.set("CreateTime", current.path("CreateTime"));
        List<String> gone = new ArrayList<>(catalog.columns(key));
        save(key, table, Long.parseLong(version) + 1);
        gone.removeAll(catalog.columns(key));
        gone.forEach(column -> catalog.protections().removeAll(LfTags.prefix(key, column)));
    }

    void delete(TableKey key) {
        catalog.table(key);
        catalog.removeTables(key.prefix());
    }

    JsonNode deleteMany(JsonNode request, Batch batch) {
        String database = ApiMembers.name(request, "DatabaseName");
        List<String> names = ApiMembers.list(request, "TablesToDelete", 0, MAX_DELETES).stream()
                .map(name -> ApiMembers.name("TablesToDelete", name))
                .toList();
        catalog.database(database);
        return batch.run(names, "TableName", name -> name, name -> delete(new TableKey(database, name)));
    }

    JsonNode get(JsonCall call) {
        return ApiMembers.newObject().set("Table", shownTo(call, catalog.table(TableKey.of(call.body(), "Name"))));
    }

    JsonNode list(JsonCall call) {
        JsonNode request = call.body();
        String database = ApiMembers.name(request, "DatabaseName");
        Predicate<String> wanted = nameFilter(ApiMembers.text(request, "Expression", MAX_EXPRESSION));
        catalog.database(database);
        boolean brief = !request.path("AttributesToGet").isEmpty();
        return Paging.of(request, catalog.tables(), database + TableKey.SEPARATOR, PAGE_SIZE)
                .reply(
                        "TableList",
                        key -> wanted.test(key.substring(0, key.length() - 1)),
                        table -> brief ? table.retain("Name", "DatabaseName", "TableType") : shownTo(call, table));
    }

    /**
     * Athena reads a view that has a description, as dbt-athena's {@code persist_docs} leaves it. Trino takes the description
     * for the comment by which it recognises a view, so it is shown that comment instead.
     */
    private ObjectNode shownTo(JsonCall call, ObjectNode table) {
        table.put("IsRegisteredWithLakeFormation", catalog.isRegistered(table));
        JsonNode parameters = table.path("Parameters");
        return call.caller().equals(JsonCall.ENGINE)
                        && parameters.path("presto_view").asBoolean()
                ? table.put("Description", parameters.path("comment").asText("Presto View"))
                : table;
    }

    private void save(TableKey key, ObjectNode table, long version) {
        table.put("UpdateTime", Inputs.now()).put("VersionId", Long.toString(version));
        catalog.tables().put(key.prefix(), table.toString());
        versions.add(key, table);
    }

    /** A regular expression for the whole name in which, as in Hive, a bare star also stands for anything. */
    private static Predicate<String> nameFilter(String expression) {
        if (expression.isEmpty()) {
            return _ -> true;
        }
        try {
            return Pattern.compile(
                            expression.replaceAll("(?<![.\\])\\\\])(?<!\\\\[wds])\\*", ".*"), Pattern.CASE_INSENSITIVE)
                    .asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw GlueErrors.invalidInput("Expression is not a regular expression: " + e.getDescription());
        }
    }
}
