package io.partita.table;

import io.partita.base.Column;
import io.partita.project.PartitionTerm;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds. The suppliers are asked only where the answer matters.
 *
 * @param loadedBy the run whose record lists the files that the rows came from; null if none was kept
 * @param partitions the values of its first partition key, as a load names them
 */
public record LiveRows(
        List<Column> columns,
        List<PartitionTerm> terms,
        @Nullable String loadedBy,
        BooleanSupplier hasRows,
        Supplier<Set<String>> partitions) {}
