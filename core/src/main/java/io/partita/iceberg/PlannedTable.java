package io.partita.iceberg;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.SqlType;
import io.partita.project.PartitionTerm;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** The Iceberg table that a CTAS would make of a query's columns, worked out in memory. */
public final class PlannedTable {
    private int lastId;

    private PlannedTable() {}

    /** The schema of columns whose types are spelled as {@code typeof} gives them. */
    public static Schema schema(List<Column> selected) {
        PlannedTable table = new PlannedTable();
        return new Schema(selected.stream()
                .map(column -> table.field(column.name(), SqlType.parse(column.type())))
                .toList());
    }

    public static TableMetadata empty(Schema schema, List<PartitionTerm> partitioning, S3Path location) {
        try {
            PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
            for (PartitionTerm term : partitioning) {
                spec = switch (term.transform()) {
                    case IDENTITY -> spec.identity(term.column());
                    case YEAR -> spec.year(term.column());
                    case MONTH -> spec.month(term.column());
                    case DAY -> spec.day(term.column());
                    case HOUR -> spec.hour(term.column());
                    case BUCKET -> spec.bucket(term.column(), term.width());
                    case TRUNCATE -> spec.truncate(term.column(), term.width());
                };
            }
            return TableMetadata.newTableMetadata(schema, spec.build(), location.toString(), Map.of());
        } catch (ValidationException | IllegalArgumentException e) {
            throw new PartitaException(
                    "The model cannot be partitioned by %s: %s. Correct partitioned_by"
                            .formatted(partitioning, e.getMessage()),
                    e);
        }
    }

    public static List<Column> inGlue(Schema schema) {
        return schema.columns().stream()
                .map(field -> new Column(IcebergTypes.nameOf(field), IcebergTypes.inGlue(field.type())))
                .toList();
    }

    public static List<Column> inQueries(Schema schema) {
        return schema.columns().stream()
                .map(field -> new Column(IcebergTypes.nameOf(field), IcebergTypes.inQueries(field.type())))
                .toList();
    }

    private NestedField field(String name, SqlType type) {
        return NestedField.optional(nextId(), name, type(name, type));
    }

    private int nextId() {
        return ++lastId;
    }

    private Type type(String column, SqlType type) {
        List<SqlType.Part> parts = type.parts();
        if (parts.stream().anyMatch(part -> part.name().isEmpty())) {
            throw new PartitaException(
                    "%s is a row whose fields have no names. Cast it to a row type that names them".formatted(column));
        }
        return switch (type.name()) {
            case "array" ->
                Types.ListType.ofOptional(
                        nextId(), type(column, parts.getFirst().type()));
            case "map" ->
                Types.MapType.ofOptional(
                        nextId(),
                        nextId(),
                        type(column, parts.getFirst().type()),
                        type(column, parts.getLast().type()));
            case "row" ->
                Types.StructType.of(parts.stream()
                        .map(part -> field(part.name(), part.type()))
                        .toList());
            default -> primitive(column, type.name());
        };
    }

    private static Type primitive(String column, String type) {
        if (type.startsWith("decimal")) {
            return Types.fromPrimitiveString(type);
        }
        return switch (type.replaceFirst("\\(\\d+\\)", "")) {
            case "boolean" -> Types.BooleanType.get();
            case "tinyint", "smallint", "integer" -> Types.IntegerType.get();
            case "bigint" -> Types.LongType.get();
            case "real" -> Types.FloatType.get();
            case "double" -> Types.DoubleType.get();
            case "char", "varchar" -> Types.StringType.get();
            case "varbinary" -> Types.BinaryType.get();
            case "uuid" -> Types.UUIDType.get();
            case "date" -> Types.DateType.get();
            case "time" -> Types.TimeType.get();
            case "timestamp" -> Types.TimestampType.withoutZone();
            case "timestamp with time zone" -> Types.TimestampType.withZone();
            default ->
                throw new PartitaException(
                        "%s has the type %s, which an Iceberg table cannot hold. Cast it in the model"
                                .formatted(column, type));
        };
    }
}
