package io.partita.load;

import io.partita.base.Column;
import io.partita.project.load.ColumnOption;
import io.partita.project.load.PartitionRule;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a destination tells of a load's table before any file is read. Types are spelled as in Glue.
 *
 * @param kept the table's columns if it keeps some of its rows, and otherwise none
 * @param template the columns of {@code template_table}, if there is one
 * @param contents null if there is no table
 * @param described how to read the columns whose types Glue cannot spell. The destination checks those types itself
 */
public record LoadTarget(
        List<Column> kept,
        List<Column> template,
        CleanCopy.Times times,
        @Nullable Contents contents,
        Map<String, ColumnOption> described) {
    public LoadTarget(List<Column> kept, List<Column> template, CleanCopy.Times times, @Nullable Contents contents) {
        this(kept, template, times, contents, Map.of());
    }

    /**
     * What a table holds. The suppliers are asked only where the answer matters.
     *
     * @param loadedBy the run whose record lists the files that the rows came from; null if none was kept
     * @param partitions as {@link PartitionRule} names them
     */
    public record Contents(@Nullable String loadedBy, BooleanSupplier hasRows, Supplier<Set<String>> partitions) {}
}
