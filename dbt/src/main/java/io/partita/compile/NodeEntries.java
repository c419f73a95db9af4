package io.partita.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.partita.api.RunOption;
import io.partita.base.Digests;
import io.partita.project.Configs;
import io.partita.project.Declaration;
import io.partita.project.FixtureReader;
import io.partita.project.GenericTest;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.TestSettings;
import io.partita.project.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds to a {@link NodeView} what takes the whole project to work out, or too long to do for every run. */
final class NodeEntries {
    private final ProjectScope scope;
    private final Manifest manifest;
    private final DocBlocks docs;
    private final MacroCalls calls;
    private final ListMultimap<String, GenericTest> testsBySubject = ArrayListMultimap.create();
    private final Map<String, Object> groups = new LinkedHashMap<>();

    NodeEntries(ProjectScope scope, Manifest manifest, DocBlocks docs, MacroCalls calls) {
        this.scope = scope;
        this.manifest = manifest;
        this.docs = docs;
        this.calls = calls;
        for (ParsedNode resource : manifest.resources()) {
            if (resource.declaration().genericTest() instanceof GenericTest test) {
                testsBySubject.put(test.subject().id(), test);
            } else if (resource.config().get("group") instanceof String group) {
                groups.put(resource.id(), group);
            }
        }
    }

    Map<String, @Nullable Object> of(ParsedNode resource) {
        Declaration node = resource.declaration();
        Map<String, @Nullable Object> facts = NodeView.facts(resource, text -> docs.describeOrKeep(resource, text));
        Settings properties = node.properties();
        boolean described = properties.has("name") && node.type() != ResourceType.SOURCE;
        facts.put("patch_path", described ? SupportEntries.patchPath(node.owner(), properties) : null);
        facts.put("doc_blocks", DocBlocks.idsIn(node.owner(), properties));
        facts.put("unrendered_config", unrendered(node, resource.called()).values());
        facts.put("depends_on", Map.of("macros", calls.of(resource), "nodes", parents(resource)));
        facts.put("checksum", checksum(node));
        addReferences(resource, facts);
        if (node.type() == ResourceType.TEST && storesFailures(resource.config())) {
            facts.put("relation_name", resource.relation().str());
        }
        if (node.genericTest() instanceof GenericTest test) {
            addTest(node, test, facts);
        } else if (node.type() == ResourceType.MODEL) {
            addModel(resource, facts);
        } else if (node.type() == ResourceType.UNIT_TEST) {
            FixtureReader fixtures = new FixtureReader(scope.bundle(), node.owner());
            facts.put(
                    "given",
                    Trees.items(properties.get("given")).stream()
                            .map(fixtures::withRows)
                            .toList());
            facts.computeIfPresent("expect", (_, expect) -> fixtures.withRows(expect));
            facts.put("version", version(properties.get("version")));
        } else if (node.type() == ResourceType.SOURCE) {
            addSource(resource, facts);
        } else if (node.type() == ResourceType.OPERATION) {
            facts.put("index", node.name().substring(node.name().lastIndexOf('-') + 1));
        }
        return EntryShape.entry(NodeView.shapeOf(node), facts);
    }

    /** As in dbt, what a generic test is written on comes last. Other tools go by that order. */
    private List<String> parents(ParsedNode resource) {
        String subject = resource.declaration().genericTest() instanceof GenericTest test
                ? test.subject().id()
                : "";
        return manifest.parents(resource).stream()
                .sorted(Comparator.comparing(subject::equals))
                .toList();
    }

    /** A config that is wrong stops its test alone, so nothing is checked here. */
    private boolean storesFailures(Settings config) {
        if (config.get("store_failures_as") instanceof String form) {
            return !form.equalsIgnoreCase(TestSettings.Storing.EPHEMERAL.name());
        }
        return config.get("store_failures") instanceof Object stores
                ? Boolean.parseBoolean(stores.toString())
                : scope.request().flag(RunOption.STORE_FAILURES);
    }

    /** A load's text stays out of the manifest, as it may hold keys. Its checksum covers the templates it may include. */
    private Object checksum(Declaration node) {
        if (node.genericTest() != null) {
            return Map.of("name", "none", "checksum", "");
        }
        if (!"nodes".equals(node.type().manifestSection())) {
            return Digests.of(node.properties()
                    .only(Set.of("model", "given", "expect", "overrides", "versions")::contains)
                    .values()
                    .toString());
        }
        Stream<String> included = node.type() == ResourceType.LOAD
                ? scope.bundle().filesUnder("loads/").stream().filter(file -> file.contains("/_"))
                : Stream.empty();
        String bytes = Stream.concat(Stream.of(node.file()), included)
                .map(file -> new String(scope.bundle().read(file), ISO_8859_1).strip())
                .collect(joining());
        return Map.of(
                "name",
                "sha256",
                "checksum",
                Hashing.sha256().hashString(bytes, ISO_8859_1).toString());
    }

    private static void addReferences(ParsedNode resource, Map<String, @Nullable Object> facts) {
        List<Object> refs = new ArrayList<>();
        List<Object> sources = new ArrayList<>();
        for (Reference reference : resource.references()) {
            switch (reference) {
                case Reference.Source source -> sources.add(List.of(source.source(), source.table()));
                case Reference.Ref ref ->
                    refs.add(Settings.of("", Map.of("name", ref.name()))
                            .with("package", ref.packageName())
                            .with("version", version(ref.version()))
                            .values());
            }
        }
        facts.putAll(Map.of("refs", refs, "sources", sources));
    }

    private static @Nullable Object version(@Nullable Object written) {
        return written instanceof String text && Longs.tryParse(text) instanceof Long number ? number : written;
    }

    private void addTest(Declaration node, GenericTest test, Map<String, @Nullable Object> facts) {
        Declaration subject = test.subject();
        boolean ofSource = subject.type() == ResourceType.SOURCE;
        facts.put("raw_code", "{{ " + test.macro() + "(**_dbt_generic_test_kwargs) }}");
        facts.put("file_key_name", subject.type() + "s." + (ofSource ? subject.sourceName() : subject.name()));
        facts.put("attached_node", ofSource ? null : subject.id());
        facts.put("group", groups.getOrDefault(node.id(), groups.get(subject.id())));
    }

    private void addModel(ParsedNode model, Map<String, @Nullable Object> facts) {
        Declaration node = model.declaration();
        facts.put("latest_version", version(node.properties().get("latest_version")));
        facts.computeIfPresent("deprecation_date", (_, date) -> isoTime(date.toString()));
        facts.put("primary_key", primaryKey(node));
        Settings contract = NodeView.config(model).section("contract");
        if (Boolean.TRUE.equals(contract.get("enforced"))) {
            Stream<Object> columns = node.columns().stream()
                    .map(column -> column.only(Set.of("name", "data_type", "constraints")::contains)
                            .values());
            String promised = columns.map(Object::toString).sorted().collect(joining());
            facts.put(
                    "contract",
                    contract.with("checksum", Digests.of(promised + facts.get("constraints")))
                            .values());
        }
    }

    private static String isoTime(String written) {
        String time = written.contains(":") ? written.replaceFirst(" ", "T") : written + "T00:00:00";
        return time.matches(".*T[\\d:.]+") ? time + "+00:00" : time;
    }

    /** The columns of a primary key constraint, or else those that are tested to be unique, at best not null too. */
    private List<?> primaryKey(Declaration model) {
        for (Settings owner : Stream.concat(Stream.of(model.properties()), model.columns().stream())
                .toList()) {
            for (Object constraint : Trees.items(owner.get("constraints"))) {
                if (constraint instanceof Map<?, ?> keys && "primary_key".equals(keys.get("type"))) {
                    return Trees.items(keys.containsKey("columns") ? keys.get("columns") : owner.get("name"));
                }
            }
        }
        List<Object> unique = testedColumns(model, Set.of("unique", "unique_combination_of_columns"));
        List<Object> filled = unique.stream()
                .filter(testedColumns(model, Set.of("not_null"))::contains)
                .toList();
        return filled.isEmpty() ? unique : filled;
    }

    private List<Object> testedColumns(Declaration model, Set<String> tests) {
        return testsBySubject.get(model.id()).stream()
                .filter(test -> tests.contains(test.name()))
                .flatMap(test -> Stream.of("column_name", "combination_of_columns")
                        .flatMap(key -> Trees.items(test.arguments().get(key)).stream()))
                .distinct()
                .toList();
    }

    /** As in dbt, a source's unrendered config has its criteria of freshness, whether or not it sets any. */
    private void addSource(ParsedNode source, Map<String, @Nullable Object> facts) {
        Settings config = NodeView.config(source);
        Settings criteria = config.only(Set.of("freshness", "loaded_at_field", "loaded_at_query")::contains);
        Settings own = Settings.of(config.place(), Map.of("meta", Map.of(), "tags", List.of()))
                .with(source.declaration().properties().section("config"));
        Settings written = source.declaration().properties().section(Declaration.UNRENDERED);
        facts.put("unrendered_database", written.get("database"));
        facts.put("unrendered_schema", written.get("schema"));
        facts.putAll(criteria.values());
        facts.put(
                "unrendered_config",
                unrendered(source.declaration(), own.with(criteria)).values());
    }

    /** By default dbt leaves only the templates of dbt_project.yml as they are, and not those of a YAML entry. */
    private Settings unrendered(Declaration node, Settings called) {
        Settings written = node.properties().section(Declaration.UNRENDERED).section("config");
        boolean templates = scope.files().flags().isOn("state_modified_compare_more_unrendered_values", false);
        return Configs.unrendered(scope.root(), node, templates ? written.with(called) : called);
    }
}
