package io.partita.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.artifact.Artifact;
import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.Target;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes catalog.json, which says what Glue knows of the tables of a manifest's nodes and sources. */
public record CatalogJson(JsonNode manifest, Function<TableName, Optional<TableDefinition>> tables) {
    private static final List<String> SECTIONS = List.of("nodes", "sources");

    /** Of the nodes and sources with these ids. Those that have no table, or none yet, are left out. */
    public ObjectNode of(Collection<String> ids, Artifact.Origin origin) {
        return merged(Json.MAPPER.missingNode(), ids, origin);
    }

    /** An earlier one, with the tables that a run has built, and the sources that those read, looked up again. */
    ObjectNode updated(JsonNode before, List<String> built, Artifact.Origin origin) {
        Stream<String> sources = built.stream()
                .flatMap(id -> manifest.path("parent_map").path(id).valueStream())
                .map(JsonNode::asText)
                .filter(manifest.path("sources")::has);
        return merged(before, Stream.concat(built.stream(), sources).distinct().toList(), origin);
    }

    private ObjectNode merged(JsonNode before, Collection<String> ids, Artifact.Origin origin) {
        Queue<String> errors = new ConcurrentLinkedQueue<>();
        ObjectNode file = Artifact.CATALOG.with(origin, Map.of());
        for (String section : SECTIONS) {
            JsonNode entries = manifest.path(section);
            ObjectNode described = file.putObject(section);
            before.path(section).forEachEntry((id, table) -> {
                if (entries.has(id)) {
                    described.set(id, table);
                }
            });
            described.remove(ids);
            List<JsonNode> stored = ids.stream()
                    .map(entries::path)
                    .filter(entry -> entry.hasNonNull("relation_name")
                            && entry.path("database").asText().equalsIgnoreCase(Target.GLUE_CATALOG))
                    .toList();
            Parallel.map(stored, entry -> lookUp(entry, errors)).stream()
                    .flatMap(Optional::stream)
                    .forEach(table -> described.set(table.path("unique_id").asText(), table));
        }
        return file.set(
                "errors",
                errors.isEmpty()
                        ? file.nullNode()
                        : Json.MAPPER.valueToTree(errors.stream().sorted().toList()));
    }

    private Optional<ObjectNode> lookUp(JsonNode entry, Queue<String> errors) {
        TableName name = new TableName(
                entry.path("schema").asText(),
                entry.path(entry.has("alias") ? "alias" : "identifier").asText());
        if (!name.isInGlue()) {
            return Optional.empty();
        }
        try {
            return tables.apply(name).map(table -> describe(entry, name, table));
        } catch (PartitaException e) {
            errors.add(name + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private static ObjectNode describe(JsonNode entry, TableName name, TableDefinition table) {
        ObjectNode described = Json.MAPPER
                .createObjectNode()
                .put("unique_id", entry.path("unique_id").asText());
        described
                .putObject("metadata")
                .put("type", table.kind().inDbt())
                .put("schema", name.database())
                .put("name", name.table())
                .put("database", entry.path("database").asText())
                .put("comment", table.parameters().getOrDefault("comment", table.description()))
                .putNull("owner");
        ObjectNode columns = described.putObject("columns");
        for (Column column : table.allColumns()) {
            int index = columns.size();
            columns.putObject(column.name())
                    .put("type", column.type())
                    .put("index", index)
                    .put("name", column.name())
                    .put("comment", column.comment());
        }
        described
                .putObject("stats")
                .putObject("has_stats")
                .put("id", "has_stats")
                .put("label", "Has Stats?")
                .put("value", false)
                .put("include", false)
                .put("description", "Whether the table has statistics");
        return described;
    }
}
