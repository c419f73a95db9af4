package io.partita.compile;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.partita.project.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A project in the terms of dbt's manifest. The same entries make manifest.json, are compared with an earlier one, and
 * are what templates see in {@code graph} and {@code model}. Each is made when it is first asked for.
 */
public final class ManifestView {
    /** The release of dbt whose behaviour templates and other tools can count on. */
    public static final String DBT_VERSION = "1.11.0";

    private static final List<String> GRAPH_SECTIONS = List.of(
            "nodes", "sources", "exposures", "groups", "metrics", "semantic_models", "saved_queries", "functions");

    private final ProjectScope scope;
    private final Manifest manifest;
    private final Supplier<NodeEntries> nodes;
    private final Supplier<SupportEntries> support;
    private final Supplier<Map<String, Map<String, @Nullable Object>>> macros;
    private final Map<String, Map<String, @Nullable Object>> made = new ConcurrentHashMap<>();

    ManifestView(ProjectScope scope, Manifest manifest) {
        this.scope = scope;
        this.manifest = manifest;
        DocBlocks docs = new DocBlocks(scope);
        Supplier<MacroCalls> calls = Suppliers.memoize(() -> new MacroCalls(scope.macros()));
        nodes = Suppliers.memoize(() -> new NodeEntries(scope, manifest, docs, calls.get()));
        support = Suppliers.memoize(() -> new SupportEntries(scope, docs, calls.get()));
        macros = Suppliers.memoize(() -> support.get().macros());
    }

    public String projectName() {
        return scope.root().name();
    }

    /** The project's dbt_project.yml. */
    public Settings projectFile() {
        return scope.root().settings();
    }

    /** What the variables named {@code DBT_ENV_CUSTOM_ENV_*} add to each artifact's metadata. */
    public Map<String, String> customEnvironment() {
        return scope.bundle().customEnvironment();
    }

    /** An enabled node, source, exposure or unit test. The caller must not change it. */
    public Map<String, @Nullable Object> entry(String id) {
        return made.computeIfAbsent(id, _ -> nodes.get().of(manifest.resource(id)));
    }

    /** Whether manifest.json has an entry for something in the graph. */
    public boolean isListed(String id) {
        return manifest.resource(id).type().manifestSection() != null;
    }

    /** Whether a node's own template gave a key to {@code config()}. */
    public boolean isSetInTemplate(String id, String key) {
        return manifest.resource(id).called().has(key);
    }

    public Map<String, Map<String, @Nullable Object>> macros() {
        return macros.get();
    }

    /** The entries under one of the manifest's keys, such as {@code nodes}. The semantic layer has none. */
    public Map<String, Map<String, @Nullable Object>> section(String key) {
        if (key.equals("groups")) {
            return support.get().groups();
        }
        Map<String, Map<String, @Nullable Object>> entries = new LinkedHashMap<>();
        manifest.resources().stream()
                .filter(resource -> key.equals(resource.type().manifestSection()))
                .forEach(resource -> entries.put(resource.id(), entry(resource.id())));
        return entries;
    }

    /** All of manifest.json but its metadata. */
    public Map<String, Object> sections() {
        Map<String, Object> sections = new LinkedHashMap<>();
        GRAPH_SECTIONS.forEach(key -> sections.put(key, section(key)));
        sections.put("unit_tests", section("unit_tests"));
        sections.put("macros", macros());
        sections.put("docs", support.get().docs());
        sections.put("selectors", scope.files().selectors().asWritten());
        Map<String, List<Object>> disabled = new LinkedHashMap<>();
        for (ParsedNode resource : manifest.leftOut()) {
            if (resource.type().manifestSection() != null) {
                disabled.computeIfAbsent(resource.id(), _ -> new ArrayList<>())
                        .add(nodes.get().of(resource));
            }
        }
        sections.put("disabled", disabled);
        addMaps(sections);
        return sections;
    }

    private void addMaps(Map<String, Object> sections) {
        Map<String, List<String>> parents = new TreeMap<>();
        Map<String, List<String>> children = new TreeMap<>();
        Map<String, List<String>> groups = new TreeMap<>();
        manifest.resources().stream()
                .filter(resource -> resource.type().manifestSection() != null)
                .forEach(resource -> parents.put(
                        resource.id(),
                        manifest.parents(resource).stream().sorted().toList()));
        parents.forEach((id, own) -> {
            children.putIfAbsent(id, new ArrayList<>());
            own.forEach(parent ->
                    children.computeIfAbsent(parent, _ -> new ArrayList<>()).add(id));
            if (entry(id).get("group") instanceof String group) {
                groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(id);
            }
        });
        sections.putAll(Map.of("parent_map", parents, "child_map", children, "group_map", groups));
    }

    /** The value of {@code graph}, which the template is free to change. */
    Map<String, Object> graph() {
        Map<String, Object> graph = new LinkedHashMap<>();
        GRAPH_SECTIONS.forEach(
                key -> graph.put(key, new LinkedHashMap<>(Maps.transformValues(section(key), NodeView::copy))));
        return graph;
    }
}
