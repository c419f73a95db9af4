package io.partita.compile;

import static java.util.Objects.requireNonNull;

import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.Declaration;
import io.partita.project.GenericTest;
import io.partita.project.Graph;
import io.partita.project.ProjectFiles;
import io.partita.project.ResourceType;
import io.partita.project.Suggestion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The enabled resources of a project, with each reference resolved. It does not change once it is made. */
final class Manifest {
    private final String rootPackage;
    private final RunRequest request;
    private final boolean ownPackageFirst;
    private final Map<String, ParsedNode> enabled = new LinkedHashMap<>();
    private final Map<String, List<ParsedNode>> byName = new HashMap<>();
    private final Map<String, List<String>> parents = new HashMap<>();

    private final List<String> dangling = new ArrayList<>();
    private final List<ParsedNode> leftOut = new ArrayList<>();
    private final ManifestView view;

    Manifest(ProjectScope scope, List<ParsedNode> resources, Consumer<String> warnings) {
        ProjectFiles files = scope.files();
        request = files.request();
        this.rootPackage = files.root().name();
        this.ownPackageFirst = files.flags().isOn("require_ref_searches_node_package_before_root", false);
        for (ParsedNode resource : resources) {
            if (resource.type().isRefTarget() || resource.type() == ResourceType.SOURCE) {
                byName.computeIfAbsent(lookupName(resource.declaration()), _ -> new ArrayList<>())
                        .add(resource);
            }
        }
        for (ParsedNode resource : resources) {
            if (resource.isEnabled() && canRun(resource, warnings)) {
                add(resource);
            } else {
                leftOut.add(resource);
            }
        }
        requireOwnTables();
        view = new ManifestView(scope, this);
    }

    private static String lookupName(Declaration node) {
        return node.type() == ResourceType.SOURCE ? node.sourceName() + "." + node.name() : node.name();
    }

    private static String lookupName(Reference reference) {
        return switch (reference) {
            case Reference.Ref ref -> ref.name();
            case Reference.Source source -> source.source() + "." + source.table();
        };
    }

    /** A test of something that is disabled or missing is dropped, as in dbt. */
    private boolean canRun(ParsedNode resource, Consumer<String> warnings) {
        if (resource.type() == ResourceType.UNIT_TEST) {
            // One whose model is missing altogether is refused when it is added.
            Reference model = resource.references().getFirst();
            return find(model, resource).isPresent() || named(model).findAny().isEmpty();
        }
        if (resource.type() != ResourceType.TEST && !resource.type().isPassive()) {
            return true;
        }
        GenericTest test = resource.declaration().genericTest();
        if (test != null
                && byName.getOrDefault(lookupName(test.subject()), List.of()).stream()
                        .noneMatch(found -> found.isEnabled()
                                && found.declaration()
                                        .file()
                                        .equals(test.subject().file()))) {
            return false;
        }
        for (Reference reference : resource.references()) {
            if (find(reference, resource).isEmpty()) {
                warnings.accept(resource.declaration().file() + ": the " + resource.type() + " "
                        + resource.declaration().name()
                        + (resource.type().isPassive() ? " is left out: " : " is not run: ") + whyMissing(reference));
                return false;
            }
        }
        return true;
    }

    private void add(ParsedNode resource) {
        Declaration node = resource.declaration();
        ParsedNode other = enabled.putIfAbsent(resource.id(), resource);
        if (other != null && node.type().isPassive()) {
            return;
        }
        if (other != null && node.genericTest() == null) {
            throw new PartitaException(node.file() + ": the " + node.type() + " '" + lookupName(node)
                    + "' is also defined in " + other.declaration().file() + ". Rename or disable one of them");
        }
        Set<String> found = new LinkedHashSet<>();
        for (Reference reference : resource.references()) {
            ParsedNode parent = find(reference, resource).orElse(null);
            if (parent != null) {
                found.add(parent.id());
            } else if (resource(node.id()).refusal() == null) {
                dangling.add(placeOf(reference, node) + ": " + whyMissing(reference));
                enabled.put(node.id(), resource.refused(dangling.getLast()));
            }
        }
        parents.put(resource.id(), List.copyOf(found));
    }

    /** The file, and the line on which the missing name is first quoted. */
    private static String placeOf(Reference reference, Declaration node) {
        String name = reference instanceof Reference.Source source ? source.table() : lookupName(reference);
        Matcher quoted =
                Pattern.compile("['\"]" + Pattern.quote(name) + "['\"]").matcher(node.code());
        return quoted.find() && node.type() == ResourceType.MODEL
                ? node.file() + ":"
                        + node.code().substring(0, quoted.end()).lines().count()
                : node.file();
    }

    private void requireOwnTables() {
        Map<TableName, ParsedNode> builders = new HashMap<>();
        for (ParsedNode resource : enabled.values()) {
            TableName table = resource.relation().tableName();
            ParsedNode other = resource.type().isRefTarget() && !resource.isEphemeral()
                    ? builders.putIfAbsent(table, resource)
                    : null;
            if (other != null) {
                throw new PartitaException(resource.declaration().file() + ": it would build " + table + ", as would "
                        + other.declaration().file() + ". Give one of them another name, alias or schema");
            }
        }
    }

    /** Looks in the project and in the reader's own package, and then anywhere. */
    private Optional<ParsedNode> find(Reference reference, ParsedNode reader) {
        String own = reader.declaration().owner().name();
        List<String> preferred = ownPackageFirst ? List.of(rootPackage, own) : List.of(own, rootPackage);
        return named(reference)
                .filter(ParsedNode::isEnabled)
                .max(Comparator.comparingInt(found ->
                        preferred.lastIndexOf(found.declaration().owner().name())));
    }

    private Stream<ParsedNode> named(Reference reference) {
        return byName.getOrDefault(lookupName(reference), List.of()).stream().filter(found -> {
            Declaration node = found.declaration();
            return switch (reference) {
                case Reference.Source _ -> node.type() == ResourceType.SOURCE;
                case Reference.Ref ref ->
                    node.type().isRefTarget()
                            && (ref.packageName() == null
                                    || ref.packageName().equals(node.owner().name()))
                            && (ref.version() == null
                                    ? node.isLatestVersion()
                                    : node.version().equals(Optional.of(ref.version())));
            };
        });
    }

    private String whyMissing(Reference reference) {
        return named(reference)
                .findFirst()
                .map(disabled -> reference + " is disabled ("
                        + disabled.declaration().file() + "). Enable it, or remove the reference")
                .orElseGet(() -> reference
                        + (reference instanceof Reference.Ref
                                ? " names no model or seed."
                                : " is not declared under 'sources' in any YAML file.")
                        + Suggestion.among(byName.keySet(), lookupName(reference)));
    }

    ParsedNode require(Reference reference, ParsedNode reader) {
        return find(reference, reader).orElseThrow(() -> new PartitaException(whyMissing(reference)));
    }

    /** What is wrong with each reference that leads to nothing. */
    List<String> dangling() {
        return List.copyOf(dangling);
    }

    ManifestView view() {
        return view;
    }

    /** The disabled, and the tests of those. */
    List<ParsedNode> leftOut() {
        return leftOut;
    }

    Collection<ParsedNode> resources() {
        return Collections.unmodifiableCollection(enabled.values());
    }

    RunRequest request() {
        return request;
    }

    /** False for what is typed in, as an inline query is. */
    boolean has(String id) {
        return enabled.containsKey(id);
    }

    ParsedNode resource(String id) {
        return requireNonNull(enabled.get(id), id);
    }

    /** The model of a unit test. One that is refused for lack of a model stands for itself. */
    ParsedNode testedBy(ParsedNode unitTest) {
        return parents(unitTest).stream().map(this::resource).findFirst().orElse(unitTest);
    }

    /** The ids of the nodes and sources that a resource refers to itself. */
    List<String> parents(ParsedNode resource) {
        return parents.getOrDefault(resource.id(), List.of());
    }

    /** All but the operations, which no selector reaches. */
    Graph graph() {
        return new Graph(enabled.values().stream()
                .filter(resource -> resource.type() != ResourceType.OPERATION)
                .map(resource -> new Graph.Vertex(
                        resource.declaration(), NodeView.config(resource), resource.tags(), parents(resource)))
                .toList());
    }
}
