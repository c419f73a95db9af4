package io.partita.local.glue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.local.store.Index;
import io.partita.local.store.Store;
import java.util.List;
import java.util.stream.Stream;

/** The stored catalog. Each entry is the JSON that the API gives back. */
record StoredCatalog(
        Index databases,
        Index tables,
        Index versions,
        Index partitions,
        Index partitionIndexes,
        Index statistics,
        Index protections,
        Index registered) {
    /** @param owner empty for the account's own catalog */
    StoredCatalog(Store store, String owner) {
        this(
                store.index("glue.databases" + owner),
                store.index("glue.tables" + owner),
                store.index("glue.table-versions" + owner),
                store.index("glue.partitions" + owner),
                store.index("glue.partition-indexes" + owner),
                store.index("glue.column-statistics" + owner),
                store.index("lakeformation.protections" + owner),
                store.index("lakeformation.locations" + owner));
    }

    ObjectNode database(String name) {
        return databases.get(name).map(ApiMembers::parse).orElseThrow(() -> GlueErrors.notFound("Database " + name));
    }

    ObjectNode table(TableKey key) {
        return tables.get(key.prefix()).map(ApiMembers::parse).orElseThrow(() -> {
            database(key.database());
            return GlueErrors.notFound("Table " + key.table());
        });
    }

    /** The names of a table's columns and partition keys. */
    List<String> columns(TableKey key) {
        ObjectNode table = table(key);
        return Stream.concat(
                        table.at("/StorageDescriptor/Columns").valueStream(),
                        table.path("PartitionKeys").valueStream())
                .map(column -> column.path("Name").asText())
                .toList();
    }

    /** Whether a table lies in a location that is registered with Lake Formation. */
    boolean isRegistered(ObjectNode table) {
        String location = table.at("/StorageDescriptor/Location").asText() + "/";
        return registered.scan("").anyMatch(folder -> location.startsWith(folder.getKey()));
    }

    /** Removes the tables under a prefix, with all that belongs to them. */
    void removeTables(String prefix) {
        Stream.of(tables, versions, partitions, partitionIndexes, statistics, protections)
                .forEach(index -> index.removeAll(prefix));
    }
}
