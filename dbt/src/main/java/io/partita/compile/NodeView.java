package io.partita.compile;

import io.partita.project.Configs;
import io.partita.project.Declaration;
import io.partita.project.GenericTest;
import io.partita.project.Microbatch;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.Trees;
import io.partita.template.module.PythonModules;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node with the keys of dbt's manifest, as far as the node alone decides them. {@link ManifestView} adds the rest. */
final class NodeView {
    private NodeView() {}

    /** A node's config, over dbt's defaults. */
    static Settings config(ParsedNode resource) {
        Map<String, @Nullable Object> config =
                new LinkedHashMap<>(resource.config().values());
        for (String key : List.of(Configs.PRE_HOOK, Configs.POST_HOOK)) {
            config.computeIfPresent(
                    key,
                    (_, hooks) -> Trees.items(hooks).stream().map(Configs::hook).toList());
        }
        return Settings.of(
                resource.config().place(), EntryShape.config(resource.type().toString(), config));
    }

    /** The value of {@code model}, which the template is free to change. */
    static Map<String, @Nullable Object> model(Phase phase) {
        Map<String, @Nullable Object> view = phase.entry();
        view.put("config", copy(config(phase.resource()).values()));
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

    /** A fresh mapping, for a template that is rendered while the project is still being read. */
    static Map<String, @Nullable Object> of(ParsedNode resource) {
        return copy(EntryShape.entry(shapeOf(resource.declaration()), facts(resource, text -> text)));
    }

    /** Unlike {@link Trees#copy}, it costs a template nothing: the project's size is not the template's doing. */
    static Map<String, @Nullable Object> copy(Map<String, @Nullable Object> entry) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>(entry);
        copy.replaceAll((_, value) -> copyValue(value));
        return copy;
    }

    private static @Nullable Object copyValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>(map);
            copy.replaceAll((_, item) -> copyValue(item));
            return copy;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> copy = new ArrayList<>(items);
            copy.replaceAll(NodeView::copyValue);
            return copy;
        }
        return value;
    }

    static String shapeOf(Declaration node) {
        return node.genericTest() == null ? node.type().toString() : "generic_test";
    }

    /** More keys than any one kind of node has: its {@link EntryShape} picks among them. */
    static Map<String, @Nullable Object> facts(ParsedNode resource, UnaryOperator<String> describer) {
        Declaration node = resource.declaration();
        Settings config = config(resource);
        Map<String, @Nullable Object> facts =
                new LinkedHashMap<>(node.properties().values());
        for (String key : List.of("tags", "meta", "group", "docs", "contract", "access")) {
            facts.put(key, config.get(key));
        }
        facts.putAll(identity(node));
        facts.put("version", node.properties().get("v"));
        facts.put("database", resource.relation().database());
        facts.put("schema", resource.relation().schema());
        facts.put("alias", resource.relation().identifier());
        facts.put("identifier", resource.relation().identifier());
        boolean stored = node.type() == ResourceType.SOURCE || (node.type().isRefTarget() && !resource.isEphemeral());
        facts.put("relation_name", stored ? resource.relation().str() : null);
        for (String key : List.of("description", "source_description")) {
            facts.computeIfPresent(key, (_, text) -> describer.apply(text.toString()));
        }
        facts.put("columns", columns(node, describer));
        facts.put("config", config.values());
        facts.put("language", node.isPython() ? "python" : "sql");
        facts.put("raw_code", node.rawCode());
        if (node.genericTest() instanceof GenericTest test) {
            facts.put("column_name", test.arguments().get("column_name"));
            facts.put("test_metadata", test.metadata());
        }
        return facts;
    }

    /** dbt's schema has no kind of node for a load, so it passes for a model, as which it is run. */
    private static Map<String, Object> identity(Declaration node) {
        String file = node.file().substring(node.owner().dir().length());
        return Map.of(
                "unique_id", node.id(),
                "resource_type", (node.type() == ResourceType.LOAD ? ResourceType.MODEL : node.type()).toString(),
                "package_name", node.owner().name(),
                "name", node.name(),
                "fqn", node.fqn(),
                "original_file_path", node.type() == ResourceType.OPERATION ? "./" + file : file,
                "path", node.type() == ResourceType.SOURCE ? file : path(node));
    }

    /** From the folder that the file was found in. */
    private static String path(Declaration node) {
        if (node.genericTest() instanceof GenericTest test) {
            return test.shortName(node.name()) + ".sql";
        }
        String name = node.file().substring(node.file().lastIndexOf('/') + 1);
        List<String> folders = node.fqn().subList(1, node.fqn().size() - 1);
        if (node.type() == ResourceType.OPERATION) {
            return "hooks/" + node.name() + ".sql";
        }
        if (node.version().isPresent()
                || node.properties().has("model")
                || (node.type() == ResourceType.SNAPSHOT && name.endsWith(".sql"))) {
            folders = folders.subList(0, Math.max(0, folders.size() - 1));
        }
        boolean declaredInYaml = node.type() == ResourceType.SNAPSHOT && !name.endsWith(".sql");
        return String.join("/", Stream.concat(folders.stream(), Stream.of(name)).toList())
                + (declaredInYaml ? "/" + node.name() + ".sql" : "");
    }

    private static Map<String, Object> columns(Declaration node, UnaryOperator<String> describer) {
        Map<String, Object> columns = new LinkedHashMap<>();
        for (Settings column : node.columns()) {
            Settings config = Configs.merge(column.only(List.of("meta", "tags")::contains), column.section("config"));
            Map<String, @Nullable Object> facts =
                    new LinkedHashMap<>(column.with(config).values());
            facts.keySet().removeAll(List.of("tests", "data_tests"));
            facts.put("config", config.values());
            facts.put("doc_blocks", DocBlocks.idsIn(node.owner(), column));
            facts.computeIfPresent("description", (_, text) -> describer.apply(text.toString()));
            columns.put(column.requiredText("name"), EntryShape.entry("column", facts));
        }
        return columns;
    }
}
