package io.partita.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.partita.report.TouchedPartition.Change;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The partitions that a run touched in one table, laid out in a number of cells that does not grow with theirs.
 *
 * @param caption says what a cell stands for
 * @param labels stand left of the grid or above it, at a column or row of -1
 */
public record PartitionMap(List<Total> totals, Shape shape, String caption, List<Cell> cells, List<Label> labels) {
    private static final int MAX_LISTED = 24;
    private static final int GRID_COLUMNS = 50;
    private static final int MAX_GRID_CELLS = 1000;

    private static final Comparator<String> VALUE_ORDER = Comparator.comparing(
                    (String value) -> Longs.tryParse(value), Comparator.nullsLast(Comparator.<Long>naturalOrder()))
            .thenComparing(Comparator.naturalOrder());

    public enum Shape {
        LIST,
        GRID
    }

    public record Total(Change change, int count, String first, String last) {}

    public record Cell(int column, int row, String name, Map<Change, Integer> counts) {
        static Cell of(int column, int row, String name, List<TouchedPartition> partitions) {
            return new Cell(
                    column,
                    row,
                    name,
                    partitions.stream()
                            .collect(
                                    groupingBy(TouchedPartition::change, TreeMap::new, Collectors.summingInt(_ -> 1))));
        }
    }

    public record Label(int column, int row, String text) {}

    public static PartitionMap of(List<TouchedPartition> touched) {
        List<TouchedPartition> sorted = touched.stream()
                .sorted(Comparator.comparing(TouchedPartition::values, Comparators.lexicographical(VALUE_ORDER)))
                .toList();
        List<Total> totals =
                sorted.stream().collect(groupingBy(TouchedPartition::change, TreeMap::new, toList())).values().stream()
                        .map(same -> new Total(
                                same.getFirst().change(),
                                same.size(),
                                same.getFirst().name(),
                                same.getLast().name()))
                        .toList();
        if (sorted.size() <= MAX_LISTED) {
            return new PartitionMap(totals, Shape.LIST, "", cells(sorted, 1), List.of());
        }
        return PartitionCalendar.of(totals, sorted).orElseGet(() -> grid(totals, sorted));
    }

    PartitionMap withoutCells() {
        return new PartitionMap(totals, Shape.LIST, "The page has no room to draw these.", List.of(), List.of());
    }

    private static PartitionMap grid(List<Total> totals, List<TouchedPartition> sorted) {
        int perCell = Math.ceilDiv(sorted.size(), MAX_GRID_CELLS);
        String caption = "A square is %s, in order of value."
                .formatted(perCell == 1 ? "a partition" : Figures.count(perCell) + " partitions");
        return new PartitionMap(totals, Shape.GRID, caption, cells(sorted, perCell), List.of());
    }

    private static List<Cell> cells(List<TouchedPartition> sorted, int perCell) {
        List<Cell> cells = new ArrayList<>();
        for (List<TouchedPartition> share : Lists.partition(sorted, perCell)) {
            String name = share.getFirst().name()
                    + (share.size() == 1 ? "" : " to " + share.getLast().name());
            cells.add(Cell.of(cells.size() % GRID_COLUMNS, cells.size() / GRID_COLUMNS, name, share));
        }
        return cells;
    }
}
