package io.partita.protect;

import io.partita.compile.Project;
import io.partita.project.Governance;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.task.Task;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which tables' rows a node can bring to light. A view shows only what its reader may see of the tables behind it. */
public record Exposure(Project project) {
    /** The node's own, hiding values if it or one of its tests can meet rows that are under Lake Formation. */
    public Governance governanceOf(Node node, List<Task.Check> tests) {
        Governance own = node.config().governance();
        return isProtected(node)
                        || tests.stream().map(test -> project.node(test.node())).anyMatch(this::isProtected)
                ? own.hidingValues()
                : own;
    }

    boolean isProtected(Node node) {
        return shownBy(node).stream()
                .anyMatch(each -> each.config().governance().hidesValues());
    }

    /** The node and, for a data test or a view, all that it reads without a table in between. */
    Collection<Node> shownBy(Node node) {
        Map<String, Node> found = new LinkedHashMap<>();
        Deque<Node> left = new ArrayDeque<>(List.of(node));
        while (!left.isEmpty()) {
            Node next = left.pop();
            if (found.putIfAbsent(next.id(), next) == null && passesRowsOn(next)) {
                next.dependsOn().forEach(id -> left.push(project.node(id)));
            }
        }
        return found.values();
    }

    boolean showsASource(Node node) {
        return shownBy(node).stream()
                .anyMatch(each -> passesRowsOn(each)
                        && !project.ancestry().sourcesOf(each).isEmpty());
    }

    private static boolean passesRowsOn(Node node) {
        return node.kind() == Node.Kind.TEST
                || (node.kind() == Node.Kind.MODEL && node.config().materialized() == Materialization.VIEW);
    }
}
