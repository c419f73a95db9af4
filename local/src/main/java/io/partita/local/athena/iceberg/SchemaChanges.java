package io.partita.local.athena.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.partita.local.athena.query.QueryFailure;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import software.amazon.awssdk.services.glue.model.Column;

/** Adds, drops and changes columns. Each change is one new metadata file, and touches no data. */
public final class SchemaChanges {
    /** Where a changed column goes. */
    public sealed interface Place {
        record Same() implements Place {}

        record First() implements Place {}

        record After(String column) implements Place {}
    }

    private final Schema schema;
    private final UpdateSchema update;

    public SchemaChanges(IcebergTable table) {
        schema = table.table().schema();
        update = table.table().updateSchema();
    }

    public void add(List<Column> columns) {
        for (Column column : columns) {
            requireFree(column.name());
            update.addColumn(null, column.name(), DdlTypes.of(column), column.comment());
        }
        update.commit();
    }

    public void drop(String name) {
        Types.NestedField field = field(name);
        if (schema.columns().size() == 1) {
            throw QueryFailure.notSupported("Cannot drop the only column in a table");
        }
        update.deleteColumn(field.name()).commit();
    }

    /** A column that is given no comment keeps the one it has. */
    public void change(String name, Column changed, Place place) {
        Types.NestedField field = field(name);
        evolve(field.name(), field.type(), DdlTypes.of(changed));
        if (changed.comment() != null) {
            update.updateColumnDoc(field.name(), changed.comment());
        }
        switch (place) {
            case Place.Same _ -> {}
            case Place.First _ -> update.moveFirst(field.name());
            case Place.After after ->
                update.moveAfter(field.name(), field(after.column()).name());
        }
        if (!changed.name().equalsIgnoreCase(field.name())) {
            requireFree(changed.name());
            update.renameColumn(field.name(), changed.name());
        }
        update.commit();
    }

    private void evolve(String path, Type from, Type to) {
        if (from.isStructType() && to.isStructType()) {
            evolveFields(path, from.asStructType(), to.asStructType());
        } else if (from.isListType() && to.isListType()) {
            evolve(
                    path + ".element",
                    from.asListType().elementType(),
                    to.asListType().elementType());
        } else if (from.isMapType() && to.isMapType()) {
            evolve(path + ".key", from.asMapType().keyType(), to.asMapType().keyType());
            evolve(path + ".value", from.asMapType().valueType(), to.asMapType().valueType());
        } else if (from.isPrimitiveType()
                && to.isPrimitiveType()
                && TypeUtil.isPromotionAllowed(from, to.asPrimitiveType())) {
            update.updateColumn(path, to.asPrimitiveType());
        } else {
            throw QueryFailure.notSupported("Cannot change column type: %s: %s -> %s"
                    .formatted(path, DdlTypes.ddlName(from), DdlTypes.ddlName(to)));
        }
    }

    /** Fields match by name, so a renamed one could not be told from one dropped and another added. */
    private void evolveFields(String path, Types.StructType from, Types.StructType to) {
        List<Types.NestedField> dropped = from.fields().stream()
                .filter(field -> to.caseInsensitiveField(field.name()) == null)
                .toList();
        dropped.forEach(field -> update.deleteColumn(path + "." + field.name()));
        for (Types.NestedField field : to.fields().reversed()) {
            Types.NestedField old = from.caseInsensitiveField(field.name());
            if (old != null) {
                evolve(path + "." + old.name(), old.type(), field.type());
            } else if (dropped.isEmpty()) {
                update.addColumn(path, field.name(), field.type());
            } else {
                throw QueryFailure.notLocal("Renaming a field of " + path + ", or adding and dropping fields at once,");
            }
            if (!path.endsWith(".key")) {
                update.moveFirst(path + "." + requireNonNullElse(old, field).name());
            }
        }
    }

    private Types.NestedField field(String name) {
        return Optional.ofNullable(schema.asStruct().caseInsensitiveField(name))
                .orElseThrow(() -> new QueryFailure("COLUMN_NOT_FOUND", "Invalid column reference " + name));
    }

    private void requireFree(String name) {
        if (schema.asStruct().caseInsensitiveField(name) != null) {
            throw new QueryFailure("DUPLICATE_COLUMN_NAME", "Duplicate column name: " + name);
        }
    }
}
