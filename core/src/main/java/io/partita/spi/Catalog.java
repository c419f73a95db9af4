package io.partita.spi;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Databases and tables, as Glue keeps them. Every change can be repeated after a lost reply. */
public interface Catalog {
    /** A table, and the version that an update of it must name. */
    record Versioned(TableDefinition definition, @Nullable String version) {}

    boolean hasDatabase(String name);

    void createDatabaseIfAbsent(String name);

    /** The databases that the caller may see. */
    List<String> databases();

    Optional<Versioned> findVersioned(TableName name);

    /** The tables whose names start with a prefix of letters, digits and underscores; none if there is no database. */
    Map<TableName, TableDefinition> tables(String database, String prefix);

    /** All tables of a database; none if the caller may not read them. */
    Map<TableName, TableDefinition> readableTables(String database);

    boolean isInLakeFormation(TableName name);

    void createIfAbsent(TableName name, TableDefinition table);

    /** Fails if the table is no longer at that version. No old version is archived: the journal has it. */
    void update(TableName name, TableDefinition table, @Nullable String version);

    /** Removes tables of one database, with their partitions. Their files stay. */
    void unregister(Collection<TableName> tables);

    Partitions partitionsOf(TableName table);

    default Optional<TableDefinition> find(TableName name) {
        return findVersioned(name).map(Versioned::definition);
    }

    default TableDefinition get(TableName name) {
        return find(name)
                .orElseThrow(() -> new PartitaException(
                        ErrorCode.TABLE_CHANGED, "The table " + name + " has gone from the catalog"));
    }

    /** All partitions of a table that has been looked up. It takes no call if the table is absent or has no keys. */
    default List<Partition> partitions(TableName name, @Nullable TableDefinition table) {
        return table != null && table.isPartitioned() ? partitionsOf(name).all() : List.of();
    }
}
