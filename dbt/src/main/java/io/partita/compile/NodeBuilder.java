package io.partita.compile;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.project.CheckedConfig;
import io.partita.project.Configs;
import io.partita.project.Declaration;
import io.partita.project.Graph;
import io.partita.project.Node;
import io.partita.project.ResourceType;
import io.partita.project.load.LoadFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the records that a run works from out of a project's resources. */
final class NodeBuilder {
    private final ProjectScope scope;
    private final Manifest manifest;
    private final Fingerprints fingerprints;
    private final DocBlocks docs;
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    private NodeBuilder(ProjectScope scope, Manifest manifest) {
        this.scope = scope;
        this.manifest = manifest;
        this.fingerprints = new Fingerprints(scope);
        this.docs = new DocBlocks(scope);
    }

    /** The nodes by id: the graph's in dependency order, then the operations, the packages' before the project's. */
    static Map<String, Node> build(ProjectScope scope, Manifest manifest, Graph graph) {
        NodeBuilder builder = new NodeBuilder(scope, manifest);
        graph.vertices().forEach(vertex -> builder.add(manifest.resource(vertex.id())));
        manifest.resources().stream()
                .filter(resource -> resource.type() == ResourceType.OPERATION)
                .sorted(Comparator.comparing(
                        resource -> resource.declaration().owner().isRoot()))
                .forEach(builder::add);
        return Collections.unmodifiableMap(builder.nodes);
    }

    private void add(ParsedNode resource) {
        Node.Kind kind = switch (resource.type()) {
            case MODEL -> Node.Kind.MODEL;
            case SNAPSHOT -> Node.Kind.SNAPSHOT;
            case SEED -> Node.Kind.SEED;
            case LOAD -> Node.Kind.LOAD;
            case TEST -> Node.Kind.TEST;
            case UNIT_TEST -> Node.Kind.UNIT_TEST;
            case OPERATION -> Node.Kind.OPERATION;
            case SOURCE, ANALYSIS, EXPOSURE, SEMANTIC_MODEL, METRIC, SAVED_QUERY -> null;
        };
        if (kind != null) {
            nodes.put(resource.id(), node(resource, kind));
        }
    }

    private Node node(ParsedNode resource, Node.Kind kind) {
        Declaration declaration = resource.declaration();
        CheckedConfig checked = Extensions.check(scope, resource, text -> docs.describe(resource, text));
        if (kind == Node.Kind.LOAD) {
            checked = withLoadChecked(resource, checked);
        }
        String refusal = resource.refusal() == null ? checked.refusal() : resource.refusal();
        boolean unit = kind == Node.Kind.UNIT_TEST;
        Set<String> dependsOn = new LinkedHashSet<>();
        List<String> upstream = new ArrayList<>();
        for (String id : manifest.parents(resource)) {
            ParsedNode parent = manifest.resource(id);
            if (refusal == null
                    && parent.type() == ResourceType.LOAD
                    && parent.relation().tableName().isInBigQuery()) {
                refusal =
                        "%s: it reads %s, which is loaded into BigQuery, and Athena cannot read that. Add a load with out.type: athena, and ref that one"
                                .formatted(
                                        declaration.file(), parent.declaration().name());
            }
            if (parent.isEphemeral() || (unit && parent.type() == ResourceType.MODEL)) {
                Node inlined = requireNonNull(nodes.get(id));
                dependsOn.addAll(inlined.dependsOn());
                upstream.add(inlined.checksum());
                refusal = refusal == null ? inlined.refusal() : refusal;
            } else {
                upstream.add(parent.relation().str());
                if (parent.type() != ResourceType.SOURCE) {
                    dependsOn.add(id);
                }
            }
        }
        return new Node(
                declaration.id(),
                kind,
                unit
                        ? declaration.name()
                                + declaration
                                        .properties()
                                        .text("version")
                                        .map(version -> "_v" + version)
                                        .orElse("")
                        : declaration.name(),
                declaration.file(),
                (unit ? manifest.testedBy(resource) : resource).relation().tableName(),
                checked.config(),
                List.copyOf(dependsOn),
                fingerprints.of(resource, upstream),
                checked.warnings(),
                refusal);
    }

    private CheckedConfig withLoadChecked(ParsedNode resource, CheckedConfig checked) {
        Declaration load = resource.declaration();
        try {
            List<String> warnings = new ArrayList<>(checked.warnings());
            warnings.addAll(scope.loadFile(load).at(LoadFile.SOME_TIME).warnings());
            if (resource.relation().tableName().isInBigQuery()
                    && Stream.of(Configs.PRE_HOOK, Configs.POST_HOOK)
                            .anyMatch(key ->
                                    !Configs.hooks(resource.config(), key).isEmpty())) {
                warnings.add(
                        load.file() + ": its hooks are not run, as they are Athena's SQL and the table is in BigQuery");
            }
            return new CheckedConfig(checked.config(), warnings, checked.refusal());
        } catch (PartitaException e) {
            return new CheckedConfig(checked.config(), checked.warnings(), e.getMessage());
        }
    }
}
