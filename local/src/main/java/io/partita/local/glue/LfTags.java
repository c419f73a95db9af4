package io.partita.local.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import io.partita.base.Json;
import io.partita.base.Protection;
import io.partita.local.gateway.AwsError;
import io.partita.local.store.Index;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The operations on tags. A table inherits those of its database, and a column those of its table.
 *
 * @param definitions the values of each key
 */
record LfTags(StoredCatalog catalog, Index definitions) {
    private static final int MAX_TAGS = 50;
    private static final Pattern KEY = Pattern.compile("[\\p{L}\\p{Z}\\p{N}_.:/=+@%-]{1,128}");
    private static final Pattern VALUE = Pattern.compile("[\\p{L}\\p{Z}\\p{N}_.:*/=+@%-]{0,256}");

    /** Starts the keys of the tags of a table's columns. An empty name stands for the table, or the database, itself. */
    static String prefix(TableKey table, String column) {
        return table.prefix() + "tag" + TableKey.SEPARATOR + column + TableKey.SEPARATOR;
    }

    void define(LfRequest request) {
        if (definitions.contains(key(request))) {
            throw GlueErrors.invalidInput("Tag key already exists.");
        }
        definitions.put(key(request), Json.text(values(request, "TagValues")));
    }

    void addValues(LfRequest request) {
        if (request.has("TagValuesToDelete")) {
            throw GlueErrors.invalidInput("The local Lake Formation does not implement TagValuesToDelete.");
        }
        Stream<String> all = Stream.concat(defined(key(request)).stream(), values(request, "TagValuesToAdd").stream());
        definitions.put(key(request), Json.text(all.distinct().toList()));
    }

    JsonNode definition(LfRequest request) {
        return pair(key(request), defined(key(request)));
    }

    JsonNode add(LfRequest request) {
        return change(request, (holder, tag) -> {
            if (catalog.protections().count(holder) >= MAX_TAGS
                    && !catalog.protections().contains(holder + tag.getKey())) {
                throw new AwsError(
                        "ResourceNumberLimitExceededException", "A resource has at most " + MAX_TAGS + " tags.");
            }
            catalog.protections().put(holder + tag.getKey(), tag.getValue());
        });
    }

    /** A tag that is only inherited stays. */
    JsonNode remove(LfRequest request) {
        return change(
                request,
                (holder, tag) -> catalog.protections()
                        .get(holder + tag.getKey())
                        .filter(tag.getValue()::equals)
                        .ifPresent(_ -> catalog.protections().remove(holder + tag.getKey())));
    }

    JsonNode of(LfRequest request) {
        LfRequest resource = request.member("Resource");
        TableKey table = tableOf(resource);
        boolean inherits = !request.body().path("ShowAssignedLFTags").asBoolean();
        Map<String, String> ofDatabase = assigned(new TableKey(table.database(), ""), "");
        ObjectNode reply = ApiMembers.newObject();
        if (table.table().isEmpty() || inherits) {
            put(reply, "LFTagOnDatabase", ofDatabase);
        }
        if (!table.table().isEmpty()) {
            Map<String, String> ofTable = Protection.overlaid(inherits ? ofDatabase : Map.of(), assigned(table, ""));
            put(reply, "LFTagsOnTable", ofTable);
            for (String column : resource.has("Table") ? catalog.columns(table) : columnsOf(resource, table)) {
                Map<String, String> own = Protection.overlaid(inherits ? ofTable : Map.of(), assigned(table, column));
                if (!own.isEmpty()) {
                    put(reply.withArrayProperty("LFTagsOnColumns").addObject().put("Name", column), "LFTags", own);
                }
            }
        }
        return reply;
    }

    private JsonNode change(LfRequest request, BiConsumer<String, Map.Entry<String, String>> change) {
        LfRequest resource = request.member("Resource");
        TableKey table = tableOf(resource);
        List<String> columns = resource.has("TableWithColumns") ? columnsOf(resource, table) : List.of("");
        Map<LfRequest, Map.Entry<String, String>> tags = new LinkedHashMap<>();
        for (LfRequest tag : request.members("LFTags", 1, MAX_TAGS)) {
            tags.put(tag, Map.entry(key(tag), single(values(tag, "TagValues"))));
        }
        ObjectNode reply = ApiMembers.newObject();
        ArrayNode failures = reply.putArray("Failures");
        tags.forEach((written, tag) -> {
            try {
                if (!defined(tag.getKey()).contains(tag.getValue())) {
                    throw GlueErrors.notFound("Tag value " + tag.getValue());
                }
                columns.forEach(column -> change.accept(prefix(table, column), tag));
            } catch (AwsError error) {
                failures.addObject().<ObjectNode>set("LFTag", written.body()).set("Error", LfRequest.detail(error));
            }
        });
        return reply;
    }

    private static String single(List<String> values) {
        if (values.size() > 1) {
            throw GlueErrors.invalidInput("Only one value of a tag can be assigned to a resource.");
        }
        return values.getFirst();
    }

    /** For a database, the table's name is empty. */
    private TableKey tableOf(LfRequest resource) {
        if (resource.body().size() != 1) {
            throw LfRequest.violation("Resource", "have one member");
        }
        if (resource.has("Database")) {
            String name = resource.member("Database").name("Name").toLowerCase(Locale.ROOT);
            catalog.database(name);
            return new TableKey(name, "");
        }
        TableKey table = resource.member(resource.has("TableWithColumns") ? "TableWithColumns" : "Table")
                .table("Name");
        catalog.table(table);
        return table;
    }

    private List<String> columnsOf(LfRequest resource, TableKey table) {
        List<String> columns = resource.member("TableWithColumns").columns("ColumnNames");
        if (columns.isEmpty() || !catalog.columns(table).containsAll(columns)) {
            throw GlueErrors.invalidInput("The columns " + columns + " are not columns of the table.");
        }
        return columns;
    }

    private Map<String, String> assigned(TableKey table, String column) {
        String prefix = prefix(table, column);
        return catalog.protections()
                .scan(prefix)
                .collect(Collectors.toMap(tag -> tag.getKey().substring(prefix.length()), Map.Entry::getValue));
    }

    private List<String> defined(String key) {
        return List.of(
                Json.read(definitions.get(key).orElseThrow(() -> GlueErrors.notFound("Tag " + key)), String[].class));
    }

    private static void put(ObjectNode owner, String member, Map<String, String> tags) {
        tags.forEach((key, value) -> owner.withArrayProperty(member).add(pair(key, List.of(value))));
    }

    private static ObjectNode pair(String key, List<String> values) {
        return ApiMembers.newObject()
                .put("CatalogId", LocalNames.ACCOUNT)
                .put("TagKey", key)
                .putPOJO("TagValues", values);
    }

    private static String key(LfRequest tag) {
        return stored("TagKey", tag.body().path("TagKey"), KEY);
    }

    private static List<String> values(LfRequest tag, String member) {
        return tag.members(member, 1, MAX_TAGS).stream()
                .map(value -> stored(member, value.body(), VALUE))
                .toList();
    }

    private static String stored(String member, JsonNode text, Pattern form) {
        if (!text.isTextual() || !form.matcher(text.asText()).matches()) {
            throw LfRequest.violation(member, "satisfy regular expression pattern: " + form);
        }
        return text.asText().toLowerCase(Locale.ROOT);
    }
}
