package io.partita.snapshot;

import io.partita.base.TableName;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import java.util.List;

/** How a table format keeps the versions of a dbt snapshot. */
public interface SnapshotFormat {
    TableKind kind();

    /** The type in which a query has to give a value of this type, for the table to store it. */
    String storedType(String type);

    /** The names of the live table's columns, if the snapshot can continue it. The table is no view. */
    List<String> requireContinuable(TableName name, TableDefinition live, SnapshotSource source);

    /** The SELECT that makes a new table of what {@link SnapshotSql#firstVersions} gives. */
    String first(SnapshotSource source, String versions);

    /**
     * The SELECT that continues a table.
     *
     * @param recorded the table's columns
     * @param changes what {@link SnapshotSql#changes} gives
     */
    String next(SnapshotSource source, TableName table, List<String> recorded, String changes);
}
