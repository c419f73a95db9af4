package io.partita.iceberg;

import static java.util.stream.Collectors.joining;

import io.partita.base.Sql;
import io.partita.base.TableName;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;

/** The SQL that gives new rows the types of their table. Fields match by name, where a CAST would go by position. */
public final class ConversionSql {
    private ConversionSql() {}

    /** Selects every staged column, also those that the table lacks, which a merge's conditions may use. */
    public static String select(Schema staged, Schema table, TableName from) {
        Map<String, NestedField> wanted = IcebergTypes.byName(table.asStruct());
        String columns = staged.columns().stream()
                .map(field -> {
                    String name = Sql.identifier(IcebergTypes.nameOf(field));
                    Type to = wanted.getOrDefault(IcebergTypes.nameOf(field), field)
                            .type();
                    return IcebergTypes.same(field.type(), to)
                            ? name
                            : convert(name, field.type(), to, 0) + " AS " + name;
                })
                .collect(joining(", "));
        return "SELECT %s FROM %s".formatted(columns, from.quoted());
    }

    private static String convert(String value, Type from, Type to, int depth) {
        if (IcebergTypes.same(from, to)) {
            return value;
        }
        String item = "item" + depth;
        String converted = switch (to) {
            case StructType struct -> row(value, from.asStructType(), struct, depth);
            case Types.ListType list ->
                "transform(%s, %s -> %s)"
                        .formatted(
                                value,
                                item,
                                convert(item, from.asListType().elementType(), list.elementType(), depth + 1));
            case Types.MapType map ->
                "transform_values(%s, (key%s, %s) -> %s)"
                        .formatted(
                                value,
                                depth,
                                item,
                                convert(item, from.asMapType().valueType(), map.valueType(), depth + 1));
            default -> value;
        };
        return "CAST(%s AS %s)".formatted(converted, IcebergTypes.inQueries(to));
    }

    private static String row(String value, StructType from, StructType to, int depth) {
        Map<String, NestedField> given = IcebergTypes.byName(from);
        String fields = to.fields().stream()
                .map(field -> given.get(IcebergTypes.nameOf(field)) instanceof NestedField source
                        ? convert(
                                value + "." + Sql.identifier(IcebergTypes.nameOf(source)),
                                source.type(),
                                field.type(),
                                depth)
                        : "NULL")
                .collect(joining(", "));
        return "if(%s IS NOT NULL, ROW(%s))".formatted(value, fields);
    }
}
