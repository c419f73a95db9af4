package io.partita.local.athena.ddl;

import io.partita.base.TableName;
import io.partita.local.athena.iceberg.IcebergTable;
import io.partita.local.athena.iceberg.SchemaChanges;
import io.partita.local.athena.iceberg.SchemaChanges.Place;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.StatementKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.Column;

/** DROP TABLE and ALTER TABLE. On a Hive table neither touches a file, and a change leaves its partitions as they are. */
final class TableChanges {
    private TableChanges() {}

    static AcceptedStatement drop(Cursor cursor) {
        boolean mayBeMissing = cursor.accept("IF EXISTS");
        List<String> name = cursor.qualifiedName();
        AcceptedStatement drop = TableAction.on(
                name,
                StatementKind.DROP_TABLE,
                (context, _) -> context.catalog().delete(context.resolve(name)),
                TableAction.iceberg(IcebergTable::drop));
        return AcceptedStatement.of(drop.kind(), context -> {
            if (!mayBeMissing || context.catalog().find(context.resolve(name)).isPresent()) {
                drop.work().accept(context);
            }
        });
    }

    static AcceptedStatement alter(Cursor cursor) {
        List<String> name = cursor.qualifiedName();
        if (cursor.accept("SET TBLPROPERTIES")) {
            return changeProperties(name, cursor.properties(), List.of());
        }
        if (cursor.accept("UNSET TBLPROPERTIES")) {
            return changeProperties(name, Map.of(), cursor.parenthesized(cursor::string));
        }
        if (cursor.accept("ADD COLUMNS")) {
            return addColumns(cursor, name);
        }
        if (cursor.accept("REPLACE COLUMNS")) {
            List<Column> columns = Columns.list(cursor);
            return TableAction.on(name, StatementKind.ALTER_TABLE_REPLACE_COLUMN, changeColumns(_ -> columns));
        }
        if (cursor.accept("CHANGE COLUMN") || cursor.accept("CHANGE")) {
            return changeColumn(name, cursor.identifier(), Columns.column(cursor), place(cursor));
        }
        if (cursor.accept("SET")) {
            String location = TableCreation.location(cursor);
            return TableAction.on(
                    name,
                    StatementKind.ALTER_TABLE_SET_LOCATION,
                    (context, table) -> context.catalog().updateStorage(table, storage -> storage.location(location)));
        }
        if (cursor.accept("RENAME TO")) {
            return rename(name, cursor.qualifiedName());
        }
        if (cursor.accept("DROP COLUMN")) {
            String column = cursor.identifier();
            return TableAction.on(
                    name,
                    StatementKind.ALTER_TABLE_DROP_COLUMN,
                    TableAction.notForHive("DROP COLUMN " + column),
                    TableAction.iceberg(table -> new SchemaChanges(table).drop(column)));
        }
        return PartitionChanges.alter(cursor, name);
    }

    private static AcceptedStatement changeProperties(List<String> name, Map<String, String> set, List<String> unset) {
        TableAction hive = (context, table) -> {
            Map<String, String> merged = new HashMap<>(table.parameters());
            merged.putAll(set);
            unset.forEach(merged::remove);
            context.catalog().update(table, input -> input.parameters(merged));
        };
        return TableAction.on(
                name,
                StatementKind.ALTER_TABLE_PROPERTIES,
                hive,
                TableAction.iceberg(table -> table.changeProperties(set, unset)));
    }

    private static AcceptedStatement addColumns(Cursor cursor, List<String> name) {
        List<Column> added = Columns.list(cursor);
        TableAction hive = changeColumns(old -> {
            cursor.failOnBlockComment();
            return Stream.concat(old.stream(), added.stream()).toList();
        });
        return TableAction.on(name, StatementKind.ALTER_TABLE_ADD_COLUMN, hive, TableAction.iceberg(table -> {
            Columns.requireDistinct(added, List.of());
            new SchemaChanges(table).add(added);
        }));
    }

    private static Place place(Cursor cursor) {
        if (cursor.accept("FIRST")) {
            return new Place.First();
        }
        return cursor.accept("AFTER") ? new Place.After(cursor.identifier()) : new Place.Same();
    }

    private static AcceptedStatement changeColumn(List<String> name, String oldName, Column changed, Place place) {
        TableAction hive = changeColumns(old -> {
            List<Column> columns = new ArrayList<>(old);
            int index = indexOf(old, oldName);
            columns.remove(index);
            columns.add(
                    switch (place) {
                        case Place.Same _ -> index;
                        case Place.First _ -> 0;
                        case Place.After after -> indexOf(columns, after.column()) + 1;
                    },
                    changed);
            return columns;
        });
        return TableAction.on(
                name,
                StatementKind.ALTER_TABLE_CHANGE_COLUMN,
                hive,
                TableAction.iceberg(table -> new SchemaChanges(table).change(oldName, changed, place)));
    }

    private static int indexOf(List<Column> columns, String name) {
        int index = columns.stream().map(Column::name).toList().indexOf(name);
        if (index < 0) {
            throw new QueryFailure("COLUMN_NOT_FOUND", "Invalid column reference " + name);
        }
        return index;
    }

    private static TableAction changeColumns(UnaryOperator<List<Column>> change) {
        return (context, table) -> {
            List<Column> columns = change.apply(table.storageDescriptor().columns());
            Columns.requireDistinct(columns, table.partitionKeys());
            context.catalog().updateStorage(table, storage -> storage.columns(columns));
        };
    }

    /** Glue cannot rename, so for a moment both names exist. The files stay where they are. */
    private static AcceptedStatement rename(List<String> name, List<String> newName) {
        TableAction iceberg = (context, table) -> {
            TableName target = context.resolve(newName);
            if (!context.catalog().create(target, AthenaCatalog.inputOf(table).build())) {
                throw TableCreation.exists(target);
            }
            context.catalog().delete(context.resolve(name));
        };
        return TableAction.on(
                name,
                StatementKind.ALTER_TABLE_RENAME,
                TableAction.notForHive("RENAME TO " + newName.getLast()),
                iceberg);
    }
}
