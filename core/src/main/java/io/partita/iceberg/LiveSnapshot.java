package io.partita.iceberg;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.PartitionTerm;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Decides whether a dbt snapshot can continue the table that is there. No way out that it names loses history. */
public final class LiveSnapshot {
    private static final String COPY = "copy its rows to a new Iceberg table with CREATE TABLE AS, and point the"
            + " snapshot's alias and external_location at that";

    private LiveSnapshot() {}

    /** The names of the table's columns, if it can be continued. */
    public static List<String> requireContinuable(
            TableName name,
            TableDefinition live,
            SnapshotSource source,
            List<PartitionTerm> partitioning,
            MetadataFiles files) {
        if (live.isView()) {
            throw refusal(name + " is a view", "Drop it, or give the snapshot another alias");
        }
        if (!live.isIceberg()) {
            throw refusal(
                    name + " is a Hive table, and a snapshot needs an Iceberg one", "To keep its history, " + COPY);
        }
        TableMetadata table = files.of(live);
        Map<String, NestedField> fields = IcebergTypes.byName(table.schema().asStruct());
        List<String> missing = source.config().addedColumns().stream()
                .filter(column -> !fields.containsKey(column))
                .toList();
        if (!missing.isEmpty()) {
            throw refusal(
                    "%s lacks the snapshot's columns %s".formatted(name, missing),
                    "Name the table's own in snapshot_meta_column_names, add them with ALTER TABLE and fill them with"
                            + " UPDATE, or give the snapshot another alias");
        }
        List<PartitionTerm> terms = new Partitioning(table).terms();
        if (!Set.copyOf(terms).equals(Set.copyOf(partitioning))) {
            throw refusal(
                    "The partitioning has changed: %s has %s, and partitioned_by is %s"
                            .formatted(name, terms, partitioning),
                    "Change partitioned_by back, or " + COPY);
        }
        Column start = new Column(source.config().names().validFrom(), source.timeType());
        Stream.concat(source.columns().stream(), Stream.of(start)).forEach(column -> {
            if (fields.get(column.name()) instanceof NestedField field && !fits(column.type(), field.type())) {
                String type = IcebergTypes.inQueries(field.type());
                throw refusal(
                        "The column %s of %s is %s, and would now be %s"
                                .formatted(column.name(), name, type, column.type()),
                        column.equals(start)
                                ? "Set updated_at to a value of the type " + type
                                : "Cast it to %s in the snapshot, or select it under a new name".formatted(type));
            }
        });
        return List.copyOf(fields.keySet());
    }

    /** A result's types have no sizes or parts, so those are left to {@link Evolution}. */
    private static boolean fits(String resultType, Type stored) {
        Optional<Type> given = switch (resultType) {
            case "boolean", "date", "double", "float" -> Optional.of(Types.fromPrimitiveString(resultType));
            case "tinyint", "smallint", "integer", "bigint" -> Optional.of(Types.LongType.get());
            case "decimal" -> Optional.of(Types.DecimalType.of(1, 0));
            case "char", "varchar" -> Optional.of(Types.StringType.get());
            case "timestamp", "timestamp with time zone" -> Optional.of(Types.TimestampType.withoutZone());
            default -> Optional.empty();
        };
        return given.map(type -> IcebergTypes.same(type, stored) || IcebergTypes.converts(type, stored))
                .orElse(true);
    }

    private static PartitaException refusal(String cause, String fix) {
        return new PartitaException(ErrorCode.TABLE_STATE, cause + ". " + fix + ". The table is unchanged");
    }
}
