package io.partita.schedule;

import com.google.common.collect.Comparators;
import io.partita.api.Command;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.project.Governance;
import io.partita.project.Node;
import io.partita.schedule.ChangeFinder.Change;
import io.partita.task.Task;
import io.partita.task.Undoing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that undo some changes: a check of all, and then one for each table, in the reverse of the order in which they
 * were built. That puts children first, whatever has become of the project since.
 */
record RollbackTasks(List<Task> tasks, Undoing undoing) {
    private static final int CHECK = 0;

    /** For a table that the project no longer has, and whose files therefore stay. */
    private static final Duration UNKNOWN_RETENTION = Duration.ofDays(36_500);

    static RollbackTasks of(List<Change> changes, Project project) {
        List<Change> newestFirst = changes.stream()
                .sorted(Comparator.comparing(Change::start).reversed())
                .toList();
        Map<TableName, Node> nodes = project.nodes().stream()
                .filter(node -> node.isFor(Command.ROLLBACK))
                .collect(Collectors.toMap(Node::table, node -> node, (first, _) -> first));
        List<Task> tasks = new ArrayList<>();
        Map<Integer, String> runs = new TreeMap<>();
        if (!changes.isEmpty()) {
            tasks.add(Task.chore("check", changes.getFirst().table(), List.of()));
        }
        for (int index = 0; index < newestFirst.size(); index++) {
            Change change = newestFirst.get(index);
            runs.put(tasks.size(), change.run());
            tasks.add(task(
                    change.table(), nodes.get(change.table()), project, needs(change, newestFirst.subList(0, index))));
        }
        return new RollbackTasks(tasks, new Undoing(runs));
    }

    /** The tasks of the changes that began after one had ended, less those that one of these needs anyway. */
    private static List<Integer> needs(Change change, List<Change> newer) {
        List<Integer> needs = new ArrayList<>(List.of(CHECK));
        Instant firstEnd = Instant.MAX;
        for (int index = newer.size() - 1;
                index >= 0 && newer.get(index).start().isBefore(firstEnd);
                index--) {
            Change later = newer.get(index);
            if (!later.start().isBefore(change.end())) {
                needs.add(index + 1);
                firstEnd = Comparators.min(firstEnd, later.end());
            }
        }
        return needs;
    }

    private static Task task(TableName table, @Nullable Node node, Project project, List<Integer> needs) {
        return node == null
                ? Task.plain(
                        "model.%s.%s".formatted(project.manifest().projectName(), table.table()),
                        table.table(),
                        Node.Kind.MODEL,
                        table,
                        UNKNOWN_RETENTION,
                        Governance.NONE,
                        needs,
                        List.of())
                : Task.plain(
                        node.id(),
                        node.name(),
                        node.kind(),
                        table,
                        node.config().retention(),
                        node.config().governance(),
                        needs,
                        List.of());
    }
}
