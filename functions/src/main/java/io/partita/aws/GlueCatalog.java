package io.partita.aws;

import com.google.common.collect.Lists;
import io.partita.base.TableName;
import io.partita.spi.Catalog;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.Database;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.GlueException;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableError;

/** Glue's databases and tables. */
public record GlueCatalog(GlueClient glue) implements Catalog {
    private static final int TABLES_PER_DELETE = 100;

    @Override
    public Partitions partitionsOf(TableName table) {
        return new GluePartitions(glue, table);
    }

    @Override
    public boolean hasDatabase(String name) {
        try {
            glue.getDatabase(get -> get.name(name));
            return true;
        } catch (EntityNotFoundException absent) {
            return false;
        }
    }

    @Override
    public void createDatabaseIfAbsent(String name) {
        if (!hasDatabase(name)) {
            ignoringExisting(() -> glue.createDatabase(create -> create.databaseInput(input -> input.name(name))));
        }
    }

    @Override
    public Optional<Versioned> findVersioned(TableName name) {
        try {
            Table table = glue.getTable(get -> get.databaseName(name.database()).name(name.table()))
                    .table();
            return Optional.of(new Versioned(GlueShapes.table(table), table.versionId()));
        } catch (EntityNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public Map<TableName, TableDefinition> tables(String database, String prefix) {
        Map<TableName, TableDefinition> tables = new LinkedHashMap<>();
        try {
            glue
                    .getTablesPaginator(
                            get -> get.databaseName(database).expression(prefix.isEmpty() ? null : prefix + ".*"))
                    .stream()
                    .flatMap(page -> page.tableList().stream())
                    .filter(table -> table.name().startsWith(prefix))
                    .forEach(table -> tables.put(new TableName(database, table.name()), GlueShapes.table(table)));
        } catch (EntityNotFoundException e) {
            return Map.of();
        }
        return tables;
    }

    @Override
    public List<String> databases() {
        return glue.getDatabasesPaginator(_ -> {}).stream()
                .flatMap(page -> page.databaseList().stream())
                .map(Database::name)
                .toList();
    }

    @Override
    public Map<TableName, TableDefinition> readableTables(String database) {
        return unlessForbidden(() -> tables(database, ""), Map.of());
    }

    @Override
    public boolean isInLakeFormation(TableName name) {
        return Boolean.TRUE.equals(
                glue.getTable(get -> get.databaseName(name.database()).name(name.table()))
                        .table()
                        .isRegisteredWithLakeFormation());
    }

    static <T> T unlessForbidden(Supplier<T> read, T otherwise) {
        try {
            return read.get();
        } catch (GlueException e) {
            if ("AccessDeniedException".equals(e.awsErrorDetails().errorCode())) {
                return otherwise;
            }
            throw e;
        }
    }

    @Override
    public void createIfAbsent(TableName name, TableDefinition table) {
        ignoringExisting(() -> glue.createTable(
                create -> create.databaseName(name.database()).tableInput(GlueShapes.input(name, table))));
    }

    @Override
    public void update(TableName name, TableDefinition table, @Nullable String version) {
        glue.updateTable(update -> update.databaseName(name.database())
                .tableInput(GlueShapes.input(name, table))
                .versionId(version)
                .skipArchive(true));
    }

    @Override
    public void unregister(Collection<TableName> tables) {
        for (List<TableName> chunk : Lists.partition(List.copyOf(tables), TABLES_PER_DELETE)) {
            List<TableError> errors = glue.batchDeleteTable(
                            delete -> delete.databaseName(chunk.getFirst().database())
                                    .tablesToDelete(Lists.transform(chunk, TableName::table)))
                    .errors();
            for (TableError error : errors) {
                GluePartitions.check("remove the table " + error.tableName(), error.errorDetail(), "EntityNotFound");
            }
        }
    }

    private static void ignoringExisting(Runnable creation) {
        try {
            creation.run();
        } catch (AlreadyExistsException _) {
            // An earlier try, or another run, got there first.
        }
    }
}
