package io.partita.compile;

import io.partita.project.Declaration;
import io.partita.project.Microbatch;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.Trees;
import io.partita.template.module.PythonModules;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Nodes as templates see them in {@code model} and {@code graph}: fresh mappings with the keys of dbt's manifest. */
final class NodeView {
    private NodeView() {}

    /** A node's config, over dbt's defaults. */
    static Settings config(Resource resource) {
        Settings defaults = Settings.of(resource.config().place(), Map.of("enabled", true))
                .with("alias", null)
                .with("schema", null)
                .with("database", null)
                .with("tags", List.of())
                .with("meta", Map.of());
        defaults = switch (resource.type()) {
            case TEST ->
                defaults.with("materialized", "test").with("severity", "ERROR").with("where", null);
            case SEED, LOAD, SNAPSHOT ->
                defaults.with("materialized", resource.type().toString());
            case SOURCE -> defaults;
            case MODEL, OPERATION ->
                defaults.with("materialized", "view")
                        .with("on_schema_change", "ignore")
                        .with("full_refresh", null)
                        .with("unique_key", null)
                        .with("incremental_strategy", null)
                        .with("event_time", null)
                        .with("persist_docs", Map.of())
                        .with("contract", Map.of("enforced", false));
        };
        return defaults.with(resource.config());
    }

    static Map<String, @Nullable Object> model(Phase phase) {
        Map<String, @Nullable Object> view = of(phase.resource());
        view.put("alias", phase.self().identifier());
        view.put("schema", phase.self().schema());
        view.put("relation_name", phase.self().str());
        Period period = phase.run().period();
        if (period != null) {
            LocalDateTime start = LocalDateTime.ofInstant(period.start(), ZoneOffset.UTC);
            view.put(
                    "batch",
                    new TreeMap<>(Map.of(
                            "id",
                                    Microbatch.of(phase.resource().config())
                                            .size()
                                            .id(start),
                            "event_time_start",
                                    PythonModules.dateTime(period.start().atZone(ZoneOffset.UTC)),
                            "event_time_end",
                                    PythonModules.dateTime(period.end().atZone(ZoneOffset.UTC)))));
        }
        return view;
    }

    static Map<String, Object> graph(Manifest manifest) {
        Map<String, Object> nodes = new LinkedHashMap<>();
        Map<String, Object> sources = new LinkedHashMap<>();
        for (Resource resource : manifest.resources()) {
            Map<String, @Nullable Object> view = of(resource);
            view.put("depends_on", Trees.copy(Map.of("nodes", manifest.parents(resource))));
            (resource.type() == ResourceType.SOURCE ? sources : nodes).put(resource.id(), view);
        }
        return new TreeMap<>(Map.of("nodes", nodes, "sources", sources));
    }

    static Map<String, @Nullable Object> of(Resource resource) {
        Declaration node = resource.declaration();
        String file = node.file().substring(node.owner().dir().length());
        Map<String, @Nullable Object> view = new LinkedHashMap<>();
        view.put("unique_id", node.id());
        view.put("resource_type", node.type().toString());
        view.put("package_name", node.owner().name());
        view.put("name", node.name());
        view.put("version", node.version().isPresent() ? node.properties().get("v") : null);
        view.put("fqn", node.fqn());
        view.put("original_file_path", file);
        view.put("path", node.type() == ResourceType.SOURCE ? file : file.substring(file.indexOf('/') + 1));
        view.put("database", resource.relation().database());
        view.put("schema", resource.relation().schema());
        view.put(
                node.type() == ResourceType.SOURCE ? "identifier" : "alias",
                resource.relation().identifier());
        view.put(
                "relation_name",
                resource.isEphemeral() ? null : resource.relation().str());
        view.put("description", node.properties().text("description").orElse(""));
        view.put("columns", columns(node));
        view.put("config", config(resource).values());
        view.put("tags", resource.tags());
        view.put("meta", config(resource).get("meta"));
        view.put("language", node.isPython() ? "python" : "sql");
        view.put("raw_code", node.code());
        if (node.type() == ResourceType.SOURCE) {
            view.put("source_name", node.sourceName());
        }
        view.replaceAll((_, value) -> Trees.copy(value));
        return view;
    }

    private static Map<String, Object> columns(Declaration node) {
        Map<String, Object> columns = new LinkedHashMap<>();
        for (Settings column : node.columns()) {
            Settings defaults = Settings.of(column.place(), Map.of("description", ""))
                    .with("data_type", null)
                    .with("meta", Map.of())
                    .with("tags", List.of());
            columns.put(
                    column.requiredText("name"),
                    defaults.with(column).with(column.section("config")).values());
        }
        return columns;
    }
}
