package io.partita.local.athena.iceberg;

import static java.util.stream.Collectors.joining;

import io.partita.local.athena.query.QueryFailure;
import io.trino.metastore.type.ListTypeInfo;
import io.trino.metastore.type.MapTypeInfo;
import io.trino.metastore.type.StructTypeInfo;
import io.trino.metastore.type.TypeInfo;
import io.trino.metastore.type.TypeInfoUtils;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import software.amazon.awssdk.services.glue.model.Column;

/** Iceberg's types, and their names in Athena's DDL. */
final class DdlTypes {
    private static final Set<String> SAME_NAME =
            Set.of("boolean", "int", "float", "double", "date", "timestamp", "string", "binary");

    private DdlTypes() {}

    static Schema schema(List<Column> columns) {
        AtomicInteger ids = new AtomicInteger();
        return new Schema(columns.stream()
                .map(column -> Types.NestedField.optional(
                        ids.incrementAndGet(), column.name(), convert(parse(column), ids), column.comment()))
                .toList());
    }

    /** The ids of nested fields are placeholders, which Iceberg replaces. */
    static Type of(Column column) {
        return convert(parse(column), new AtomicInteger());
    }

    static String ddlName(Type type) {
        return switch (type) {
            case Types.LongType _ -> "bigint";
            case Types.TimestampType _ -> "timestamp";
            case Types.TimeType _, Types.UUIDType _ -> "string";
            case Types.FixedType _ -> "binary";
            case Types.DecimalType decimal -> "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
            case Types.ListType list -> "array<" + ddlName(list.elementType()) + ">";
            case Types.MapType map -> "map<" + ddlName(map.keyType()) + "," + ddlName(map.valueType()) + ">";
            case Types.StructType struct ->
                struct.fields().stream()
                        .map(field -> field.name() + ":" + ddlName(field.type()))
                        .collect(joining(",", "struct<", ">"));
            default -> type.toString();
        };
    }

    private static TypeInfo parse(Column column) {
        return TypeInfoUtils.getTypeInfoFromTypeString(column.type());
    }

    private static Type convert(TypeInfo type, AtomicInteger ids) {
        return switch (type) {
            case ListTypeInfo list ->
                Types.ListType.ofOptional(ids.incrementAndGet(), convert(list.getListElementTypeInfo(), ids));
            case MapTypeInfo map ->
                Types.MapType.ofOptional(
                        ids.incrementAndGet(),
                        ids.incrementAndGet(),
                        convert(map.getMapKeyTypeInfo(), ids),
                        convert(map.getMapValueTypeInfo(), ids));
            case StructTypeInfo struct ->
                Types.StructType.of(IntStream.range(
                                0, struct.getAllStructFieldNames().size())
                        .mapToObj(index -> Types.NestedField.optional(
                                ids.incrementAndGet(),
                                struct.getAllStructFieldNames().get(index),
                                convert(struct.getAllStructFieldTypeInfos().get(index), ids)))
                        .toList());
            default -> primitive(type.getTypeName());
        };
    }

    private static Type primitive(String name) {
        if (name.equals("bigint")) {
            return Types.LongType.get();
        }
        if (SAME_NAME.contains(name) || name.startsWith("decimal")) {
            return Types.fromPrimitiveString(name);
        }
        throw QueryFailure.notSupported(
                "Type not supported for Iceberg: " + name + ". Use " + (name.endsWith("int") ? "int" : "string"));
    }
}
