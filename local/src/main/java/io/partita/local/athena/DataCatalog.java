package io.partita.local.athena;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import io.partita.base.TableName;
import io.partita.local.athena.engine.Engine;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.Refusals;
import io.partita.local.gateway.AwsError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/**
 * The operations on Athena's data catalogs. Besides its own there may be further Glue catalogs, which queries can only read.
 *
 * @param registered the account of each of those, by its name
 */
record DataCatalog(AthenaCatalog catalog, Engine engine, Map<String, String> registered) {
    private static final Pattern NAME =
            Pattern.compile("(?!(awsdatacatalog|hive|iceberg|jmx|system)$)[a-z0-9_@-]{1,127}");

    DataCatalog {
        registered.forEach(engine::addGlueCatalog);
    }

    JsonNode create(Request request) {
        String name = request.required("Name").toLowerCase(Locale.ROOT);
        if (!NAME.matcher(name).matches()) {
            throw Request.violation("name", "satisfy regular expression pattern: " + NAME);
        }
        if (!request.required("Type").equals("GLUE")) {
            throw Refusals.notLocal("A data catalog of the type " + request.required("Type"));
        }
        String account = request.member("Parameters").required("catalog-id");
        if (registered.putIfAbsent(name, account) != null) {
            throw Refusals.invalid("A DataCatalog with the name " + name + " already exists");
        }
        engine.addGlueCatalog(name, account);
        return Replies.object();
    }

    JsonNode get(Request request) {
        String name = request.required("Name");
        String account = registered.get(name.toLowerCase(Locale.ROOT));
        if (account == null) {
            requireKnown(name);
        }
        ObjectNode reply = Replies.object();
        reply.putObject("DataCatalog")
                .put("Name", account == null ? "AwsDataCatalog" : name)
                .put("Type", "GLUE")
                .putObject("Parameters")
                .put("catalog-id", requireNonNullElse(account, LocalNames.ACCOUNT));
        return reply;
    }

    JsonNode table(Request request) {
        requireKnown(request.required("CatalogName"));
        TableName name = new TableName(request.required("DatabaseName"), request.required("TableName"));
        Table table = catalog.find(name)
                .orElseThrow(() ->
                        new AwsError("MetadataException", "EntityNotFoundException: Table " + name + " not found"));
        StorageDescriptor storage = requireNonNullElse(
                table.storageDescriptor(), StorageDescriptor.builder().build());
        ObjectNode reply = Replies.object();
        ObjectNode metadata =
                reply.putObject("TableMetadata").put("Name", table.name()).put("TableType", table.tableType());
        metadata.putArray("Columns").addAll(columns(storage.columns()));
        metadata.putArray("PartitionKeys").addAll(columns(table.partitionKeys()));
        ObjectNode parameters = metadata.putObject("Parameters");
        table.parameters().forEach(parameters::put);
        Optional.ofNullable(storage.location()).ifPresent(location -> parameters.put("location", location));
        return reply;
    }

    private static List<ObjectNode> columns(List<Column> columns) {
        return columns.stream()
                .map(column -> Replies.object()
                        .put("Name", column.name())
                        .put("Type", column.type())
                        .put("Comment", column.comment()))
                .toList();
    }

    private static void requireKnown(String name) {
        if (!name.equalsIgnoreCase(AthenaCatalog.NAME)) {
            throw Refusals.invalid("DataCatalog " + name + " was not found");
        }
    }
}
