package io.partita.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import io.partita.compile.Project;
import io.partita.project.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Hands tests to the models that they gate, or to each other, and puts the nodes that are left in order. */
final class NodeOrder {
    private final Project project;
    private final Map<String, Node> selected;
    private final Prerequisites prerequisites;

    /** The tests that gate each model, by the model's id, and those that share a task, by the id of the first. */
    private final Map<String, List<Node>> gates = new HashMap<>();

    /** For each node, the selected nodes that go before it. It never has a cycle. */
    private final Map<String, Set<String>> before = new HashMap<>();

    /** The tests that have no task of their own. */
    private final Set<String> carried = new HashSet<>();

    /** @param selected by their ids, in dependency order */
    NodeOrder(Project project, Map<String, Node> selected, Prerequisites prerequisites) {
        this.project = project;
        this.selected = selected;
        this.prerequisites = prerequisites;
        selected.values().forEach(node -> before.put(node.id(), new LinkedHashSet<>(prerequisites.of(node))));
        for (Node node : selected.values()) {
            if (prerequisites.canGate(node) && attach(node)) {
                carried.add(node.id());
            }
        }
        groupTests();
    }

    /** The tests that run in a node's task. */
    List<Node> testsOf(Node node) {
        return gates.getOrDefault(node.id(), List.of());
    }

    /**
     * Makes a test gate one of the tables that it reads: the first, which is the one it is declared on, unless another
     * has to be built after that. False if this run builds none of them.
     */
    private boolean attach(Node test) {
        List<String> parents =
                test.dependsOn().stream().filter(selected::containsKey).toList();
        Optional<String> host = parents.stream()
                .filter(candidate ->
                        parents.stream().noneMatch(other -> !other.equals(candidate) && comesAfter(other, candidate)))
                .findFirst();
        host.ifPresent(id -> {
            gates.computeIfAbsent(id, _ -> new ArrayList<>()).add(test);
            parents.stream().filter(other -> !other.equals(id)).forEach(beforeOf(id)::add);
        });
        return host.isPresent();
    }

    /**
     * Groups a table's remaining tests into one task if they have the same prerequisites. The first carries the others.
     */
    private void groupTests() {
        Map<List<Object>, List<Node>> groups = selected.values().stream()
                .filter(node -> node.kind().isTest() && !carried.contains(node.id()))
                .collect(Collectors.groupingBy(test -> List.of(test.kind(), subjectsOf(test), prerequisites.of(test))));
        for (List<Node> group : groups.values()) {
            gates.put(group.getFirst().id(), group);
            group.stream().skip(1).forEach(test -> carried.add(test.id()));
        }
    }

    /** The ids of what a test is about: its model, or the first node that it reads, or else its sources, or else itself. */
    private Set<String> subjectsOf(Node test) {
        if (test.kind() == Node.Kind.UNIT_TEST) {
            return Set.of(project.ancestry().modelOf(test));
        }
        Set<String> read = test.dependsOn().isEmpty()
                ? project.ancestry().sourcesOf(test)
                : Set.of(test.dependsOn().getFirst());
        return read.isEmpty() ? Set.of(test.id()) : read;
    }

    String nameOf(Node node) {
        return node.kind().isTest() && testsOf(node).size() > 1
                ? subjectsOf(node).stream()
                        .map(id -> id.replaceFirst("^\\w+\\.[^.]+\\.", ""))
                        .collect(joining(", ", node.kind() == Node.Kind.UNIT_TEST ? "unit tests of " : "tests of ", ""))
                : node.name();
    }

    private boolean comesAfter(String later, String earlier) {
        return Iterables.contains(Traverser.forGraph(this::beforeOf).breadthFirst(beforeOf(later)), earlier);
    }

    /** The nodes that have tasks, each after all that go before it. */
    List<Node> ordered() {
        List<String> roots =
                selected.keySet().stream().filter(id -> !carried.contains(id)).toList();
        return Streams.stream(Traverser.forGraph(this::beforeOf).depthFirstPostOrder(roots))
                .filter(id -> !carried.contains(id))
                .map(id -> requireNonNull(selected.get(id)))
                .toList();
    }

    Set<String> beforeOf(String node) {
        return requireNonNull(before.get(node));
    }
}
