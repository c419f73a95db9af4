package io.partita.report;

import com.google.common.collect.Lists;
import io.partita.spi.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads the tasks' details a few at a time, and keeps no more of them than one page has room for. */
public final class DetailReader {
    private static final int MAX_BARS = 4000;
    private static final int MAX_CELLS = 12_000;
    private static final int READ_AT_ONCE = 32;

    private DetailReader() {}

    /** The tasks with their details. One that another release wrote in a later format is left out. */
    public static List<TaskView> addTo(List<TaskView> tasks, IntFunction<Optional<TaskDetail>> read) {
        int barsEach = barsEach(tasks);
        int cellsLeft = MAX_CELLS;
        List<TaskView> detailed = new ArrayList<>();
        for (List<Integer> some :
                Lists.partition(IntStream.range(0, tasks.size()).boxed().toList(), READ_AT_ONCE)) {
            for (Optional<TaskDetail> found : Parallel.map(some, read::apply)) {
                TaskDetail kept = null;
                if (found.isPresent() && found.get().formatVersion() == TaskDetail.FORMAT_VERSION) {
                    kept = found.get().within(barsEach, cellsLeft);
                    cellsLeft -= kept.cells();
                }
                detailed.add(tasks.get(detailed.size()).with(kept));
            }
        }
        return detailed;
    }

    /** The most bars that any task may have, if those with few queries leave their share to the others. */
    private static int barsEach(List<TaskView> tasks) {
        int[] counts =
                tasks.stream().mapToInt(task -> task.own().queries()).sorted().toArray();
        int left = MAX_BARS;
        for (int index = 0; index < counts.length; index++) {
            int share = left / (counts.length - index);
            if (counts[index] > share) {
                return Math.max(1, share);
            }
            left -= counts[index];
        }
        return MAX_BARS;
    }
}
