package io.partita.report;

import static io.partita.report.Samples.days;
import static io.partita.report.Samples.partition;
import static io.partita.report.TouchedPartition.Change.CREATED;
import static io.partita.report.TouchedPartition.Change.REMOVED;
import static io.partita.report.TouchedPartition.Change.REPLACED;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.report.PartitionMap.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionMapTest {
    @Test
    void aFewAreListedInOrderOfValue() {
        PartitionMap map =
                PartitionMap.of(List.of(partition("10", CREATED), partition("x", REMOVED), partition("9", REPLACED)));

        assertThat(map.shape()).isEqualTo(PartitionMap.Shape.LIST);
        assertThat(map.cells()).extracting(Cell::name).containsExactly("k=9", "k=10", "k=x");
    }

    @Test
    void eachDayOfAFewYearsHasASquareOfItsOwnOnItsWeekday() {
        PartitionMap map = PartitionMap.of(days("2023-01-01", 1461, CREATED));

        assertThat(map.cells())
                .hasSize(1461)
                .extracting(cell -> List.of(cell.column(), cell.row()))
                .doesNotHaveDuplicates();
        // That year began on a Sunday.
        assertThat(map.cells())
                .startsWith(
                        new Cell(0, 6, "2023-01-01", Map.of(CREATED, 1)),
                        new Cell(1, 0, "2023-01-02", Map.of(CREATED, 1)));
    }

    @Test
    void aCenturyIsDrawnByMonthAndStillShowsOneRemoval() {
        List<TouchedPartition> touched = new ArrayList<>(days("1950-01-01", 36_500, CREATED));
        touched.set(40, partition("1950-02-10", REMOVED));
        touched.add(partition("__HIVE_DEFAULT_PARTITION__", CREATED));
        PartitionMap map = PartitionMap.of(touched);

        assertThat(map.cells()).hasSize(1200).contains(new Cell(0, 1, "1950-02", Map.of(CREATED, 27, REMOVED, 1)));
        assertThat(map.caption()).contains("a month", "1 without a date");
    }

    @Test
    void yearMonthAndDayKeysMakeADate() {
        PartitionMap map = PartitionMap.of(IntStream.rangeClosed(1, 30)
                .mapToObj(day -> new TouchedPartition(List.of("y", "m", "d"), List.of("2026", "4", "" + day), CREATED))
                .toList());

        assertThat(map.cells()).extracting(Cell::name).startsWith("2026-04-01").hasSize(30);
    }

    @Test
    void otherKeysShareABoundedGridThatCountsThemAll() {
        PartitionMap map = PartitionMap.of(IntStream.range(0, 36_500)
                .mapToObj(n -> partition("" + n, REPLACED))
                .toList());

        assertThat(map.cells()).hasSizeLessThanOrEqualTo(1000);
        assertThat(map.cells().getFirst().name()).isEqualTo("k=0 to k=36");
        assertThat(map.cells().stream()
                        .mapToInt(cell -> cell.counts().get(REPLACED))
                        .sum())
                .isEqualTo(36_500);
    }
}
