package io.partita.local.bigquery;

import static io.partita.local.bigquery.Errors.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import io.partita.local.bigquery.Schemas.Change;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The methods {@code tables.*}, and {@code tabledata.list}. */
record TablesApi(BigQueryStore storage) {
    static final int MAX_PAGE_ROWS = 10_000;

    JsonNode insert(String project, String dataset, ObjectNode resource) {
        TableId id = TableId.of(
                project, dataset, resource.at("/tableReference/tableId").asText());
        require(id.partition() == null, "Invalid table ID: a partition cannot be created.");
        StoredTable table = blank(id, resource);
        if (storage.find(id).isPresent()) {
            throw Errors.duplicate("Table " + id.key());
        }
        storage.put(id, table);
        return described(table, id);
    }

    /** A new table, with its dataset's defaults. It is not stored. */
    StoredTable blank(TableId id, ObjectNode resource) {
        JsonNode dataset = storage.dataset(id.datasetKey());
        for (String kind : List.of("view", "materializedView", "externalDataConfiguration")) {
            if (resource.hasNonNull(kind)) {
                throw Errors.unsupported("a table's " + kind);
            }
        }
        long now = Instant.now().toEpochMilli();
        if (resource.path("timePartitioning") instanceof ObjectNode time
                && dataset.hasNonNull("defaultPartitionExpirationMs")) {
            if (!time.hasNonNull("expirationMs")) {
                time.set("expirationMs", dataset.path("defaultPartitionExpirationMs"));
            }
        } else if (dataset.hasNonNull("defaultTableExpirationMs") && !resource.hasNonNull("expirationTime")) {
            resource.put(
                    "expirationTime",
                    Long.toString(now + dataset.path("defaultTableExpirationMs").asLong()));
        }
        resource.set("tableReference", Json.MAPPER.valueToTree(id.reference()));
        resource.put("kind", "bigquery#table")
                .put("id", id.key())
                .put("type", "TABLE")
                .put("location", dataset.path("location").asText())
                .put("creationTime", Long.toString(now));
        requireAllowedInSandbox(id, resource);
        return new StoredTable(resource, new TreeMap<>()).withFields(Schemas.checked(resource.at("/schema/fields")));
    }

    JsonNode get(TableId id) {
        return described(storage.table(id), id);
    }

    JsonNode patch(TableId id, ObjectNode changes) {
        StoredTable old = storage.table(id);
        require(id.partition() == null, "Invalid table ID: a partition cannot be patched.");
        ObjectNode resource = old.resource().deepCopy();
        for (String member : List.of("description", "friendlyName", "labels", "expirationTime", "clustering")) {
            if (changes.has(member)) {
                resource.set(member, changes.path(member));
            }
        }
        resource.removeNulls();
        for (String member : List.of("timePartitioning", "rangePartitioning")) {
            if (changes.path(member) instanceof ObjectNode given) {
                String before = new StoredLayout(resource).describe();
                resource.withObjectProperty(member).setAll(given);
                require(new StoredLayout(resource).describe().equals(before), "Cannot change a table's partitioning.");
            }
        }
        requireAllowedInSandbox(id, resource);
        StoredTable table = new StoredTable(resource, old.partitions())
                .withFields(
                        changes.has("schema")
                                ? Schemas.changed(
                                        old.fields(),
                                        Schemas.checked(changes.at("/schema/fields")),
                                        Set.of(Change.ALLOW_FIELD_ADDITION, Change.ALLOW_FIELD_RELAXATION))
                                : old.fields());
        storage.put(id, table);
        return described(table, id);
    }

    void delete(TableId id) {
        StoredTable table = storage.table(id);
        if (id.partition() == null) {
            storage.remove(id);
        } else {
            storage.put(id, table.emptied(id.partition()));
        }
    }

    Object list(String datasetKey) {
        storage.dataset(datasetKey);
        List<ObjectNode> tables = storage.tablesOf(datasetKey).stream()
                .map(table -> table.resource().<ObjectNode>without("schema"))
                .toList();
        return Map.of("kind", "bigquery#tableList", "tables", tables, "totalItems", tables.size());
    }

    Object rows(TableId id, long start, long most, boolean micros) {
        StoredTable table = storage.table(id);
        List<JsonNode> rows = new ArrayList<>();
        long size = Math.min(most, MAX_PAGE_ROWS);
        long passed = 0;
        for (StoredTable.Segment segment : table.segments(id.partition()).toList()) {
            if (passed + segment.rows() > start && rows.size() < size) {
                storage.rows(segment)
                        .skip(Math.max(0, start - passed))
                        .limit(size - rows.size())
                        .forEachOrdered(row -> rows.add(CellValues.wire(table.fields(), row, micros)));
            }
            passed += segment.rows();
        }
        ObjectNode page = Json.MAPPER.createObjectNode();
        page.put("kind", "bigquery#tableDataList").put("totalRows", Long.toString(passed));
        if (!rows.isEmpty()) {
            page.putArray("rows").addAll(rows);
        }
        return start + rows.size() < passed ? page.put("pageToken", Long.toString(start + rows.size())) : page;
    }

    private static JsonNode described(StoredTable table, TableId id) {
        return table.resource().deepCopy().put("numRows", Long.toString(table.rows(id.partition())));
    }

    private static void requireAllowedInSandbox(TableId id, JsonNode resource) {
        require(
                !DatasetsApi.isSandbox(id.project())
                        || !resource.has("timePartitioning")
                        || resource.at("/timePartitioning/expirationMs").asLong(Long.MAX_VALUE)
                                <= DatasetsApi.SANDBOX_MILLIS,
                "Billing has not been enabled for this project. Partition expiration time must be less than 60 days while in sandbox mode.");
    }
}
