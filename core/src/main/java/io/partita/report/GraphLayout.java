package io.partita.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Puts tasks in columns, each right of all that it waits for and about level with its parents. */
final class GraphLayout {
    record Place(int column, int row) {}

    private GraphLayout() {}

    /** @param shown the places of the tasks to lay out, in order */
    static Map<Integer, Place> of(List<TaskView> tasks, List<Integer> shown) {
        Map<Integer, Integer> depths = new HashMap<>();
        Map<Integer, List<Integer>> columns = new TreeMap<>();
        for (int task : shown) {
            int depth = Stream.concat(tasks.get(task).needs().stream(), tasks.get(task).follows().stream())
                    .mapToInt(parent -> depths.getOrDefault(parent, -1) + 1)
                    .max()
                    .orElse(0);
            depths.put(task, depth);
            columns.computeIfAbsent(depth, _ -> new ArrayList<>()).add(task);
        }
        int rows = columns.values().stream().mapToInt(List::size).max().orElse(0);
        Map<Integer, Place> places = new TreeMap<>();
        columns.forEach((depth, column) -> {
            column.sort(Comparator.comparingDouble(task -> levelOfParents(tasks.get(task), places)));
            int row = -1;
            for (int index = 0; index < column.size(); index++) {
                int task = column.get(index);
                row = Math.clamp(
                        (int) levelOfParents(tasks.get(task), places), row + 1, rows - (column.size() - index));
                places.put(task, new Place(depth, row));
            }
        });
        return places;
    }

    private static double levelOfParents(TaskView task, Map<Integer, Place> places) {
        return task.needs().stream()
                .flatMap(parent -> Stream.ofNullable(places.get(parent)))
                .mapToInt(Place::row)
                .average()
                .orElse(0);
    }
}
