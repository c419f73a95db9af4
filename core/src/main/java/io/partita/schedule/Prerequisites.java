package io.partita.schedule;

import static java.util.Objects.requireNonNull;

import io.partita.compile.Project;
import io.partita.project.Materialization;
import io.partita.project.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out which of the selected nodes must succeed before each can run: its parents, and the tests that stand before it. */
final class Prerequisites {
    private final Project project;
    private final Map<String, Node> selected;
    private final Map<String, Set<String>> needs;
    private final List<Node> late;

    /** @param selected by their ids, in dependency order */
    Prerequisites(Project project, Map<String, Node> selected) {
        this.project = project;
        this.selected = selected;
        this.needs = nearestSelectedAncestors();
        addSourceTests();
        this.late = addLateTests();
        addUnitTests();
    }

    Set<String> of(Node node) {
        return requireNonNull(needs.get(node.id()));
    }

    /** Whether a test reads its tables before they are published. */
    boolean canGate(Node test) {
        return test.kind() == Node.Kind.TEST && !late.contains(test);
    }

    /** A node waits for its selected parents and, through those that are not selected, for theirs. */
    private Map<String, Set<String>> nearestSelectedAncestors() {
        Map<String, Set<String>> nearest = new HashMap<>();
        // A source is not among the nodes, and waits for none.
        selected.keySet().forEach(id -> nearest.put(id, Set.of()));
        for (Node node : project.nodes()) {
            Set<String> found = new LinkedHashSet<>();
            for (String parent : node.dependsOn()) {
                found.addAll(selected.containsKey(parent) ? Set.of(parent) : nearest.getOrDefault(parent, Set.of()));
            }
            nearest.put(node.id(), found);
        }
        return nearest;
    }

    /** Finds the tests that can read only what is published. As in dbt, the models that follow need them to pass. */
    private List<Node> addLateTests() {
        List<Node> found = selected.values().stream()
                .filter(node -> node.kind() == Node.Kind.TEST && isLate(node))
                .toList();
        for (Node test : found) {
            List<String> tested =
                    test.dependsOn().stream().filter(selected::containsKey).toList();
            selected.values().stream()
                    .filter(node -> node.kind().hasTable())
                    .map(this::of)
                    .filter(parents -> parents.containsAll(tested))
                    .forEach(parents -> parents.add(test.id()));
        }
        return found;
    }

    private boolean isLate(Node test) {
        List<Node> tested = test.dependsOn().stream()
                .map(selected::get)
                .filter(Objects::nonNull)
                .toList();
        return !tested.isEmpty()
                && (tested.stream().anyMatch(node -> node.config().materialized() == Materialization.CUSTOM)
                        || project.extensions().needsPublishedTables(test));
    }

    /** A test of sources alone has no table to gate, so the models that read those sources need it to pass. */
    private void addSourceTests() {
        Map<String, Set<String>> sourcesByTest = new LinkedHashMap<>();
        selected.values().stream()
                .filter(node ->
                        node.kind() == Node.Kind.TEST && node.dependsOn().isEmpty())
                .forEach(test -> sourcesByTest.put(test.id(), project.ancestry().sourcesOf(test)));
        selected.values().stream()
                .filter(node -> node.kind() == Node.Kind.MODEL || node.isSnapshot())
                .forEach(model -> {
                    Set<String> read = project.ancestry().sourcesOf(model);
                    sourcesByTest.forEach((test, tested) -> {
                        if (!tested.isEmpty() && read.containsAll(tested)) {
                            of(model).add(test);
                        }
                    });
                });
    }

    /** A model needs its unit tests to pass, and those of the ephemeral models that are part of it. */
    private void addUnitTests() {
        Map<String, List<Node>> byModel = selected.values().stream()
                .filter(node -> node.kind() == Node.Kind.UNIT_TEST)
                .collect(Collectors.groupingBy(project.ancestry()::modelOf));
        for (Node node : selected.values()) {
            if (node.kind().hasTable() && !byModel.isEmpty()) {
                project.ancestry()
                        .withInlined(node.id())
                        .flatMap(id -> byModel.getOrDefault(id, List.of()).stream())
                        .forEach(test -> of(node).add(test.id()));
            }
        }
    }
}
