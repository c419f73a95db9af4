package io.partita.snapshot;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Refuses a table that a dbt snapshot cannot continue. None of the fixes that it suggests loses history. */
public final class LiveSnapshot {
    private LiveSnapshot() {}

    public static void requireAdded(TableName name, SnapshotSource source, Set<String> columns, String howToAdd) {
        List<String> missing = source.config().addedColumns().stream()
                .filter(column -> !columns.contains(column))
                .toList();
        if (!missing.isEmpty()) {
            throw refusal(
                    "%s lacks the snapshot's columns %s".formatted(name, missing),
                    "Name the table's own in snapshot_meta_column_names, %s, or give the snapshot another alias"
                            .formatted(howToAdd));
        }
    }

    /** Refuses a column for which {@code misfit} gives a type: the table's own, where that does not suit the column. */
    public static void requireTypes(TableName name, SnapshotSource source, Function<Column, Optional<String>> misfit) {
        Column start = new Column(source.config().names().validFrom(), source.timeType());
        Stream.concat(source.columns().stream(), Stream.of(start))
                .forEach(column -> misfit.apply(column).ifPresent(type -> {
                    throw refusal(
                            "The column %s of %s is %s, and would now be %s"
                                    .formatted(column.name(), name, type, column.type()),
                            column.equals(start)
                                    ? "Set updated_at to a value of the type " + type
                                    : "Cast it to %s in the snapshot, or select it under a new name".formatted(type));
                }));
    }

    public static PartitaException refusal(String cause, String fix) {
        return new PartitaException(ErrorCode.TABLE_STATE, cause + ". " + fix + ". The table is unchanged");
    }
}
