package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.TableName;
import io.partita.project.PartitionTerm;
import io.partita.snapshot.LiveSnapshot;
import io.partita.snapshot.SnapshotFormat;
import io.partita.snapshot.SnapshotSource;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** A dbt snapshot in an Iceberg table, into which each run merges only the versions that begin or end. */
record IcebergSnapshot(MetadataFiles files) implements SnapshotFormat {
    private static final String COPY = "copy its rows to a new Iceberg table with CREATE TABLE AS, and point the"
            + " snapshot's alias and external_location at that";

    @Override
    public TableKind kind() {
        return TableKind.ICEBERG;
    }

    @Override
    public String storedType(String type) {
        return IcebergFormat.CASTS.nearestScalar().apply(type);
    }

    @Override
    public List<String> requireContinuable(TableName name, TableDefinition live, SnapshotSource source) {
        if (live.kind() != kind()) {
            throw LiveSnapshot.refusal(
                    "%s is %s, and the snapshot an Iceberg one"
                            .formatted(name, live.kind().inWords()),
                    "Set table_type='%s', or %s".formatted(live.kind().name().toLowerCase(Locale.ROOT), COPY));
        }
        TableMetadata table = files.of(live);
        List<PartitionTerm> partitioning =
                requireNonNull(source.table().iceberg()).partitioning();
        Map<String, NestedField> fields = IcebergTypes.byName(table.schema().asStruct());
        LiveSnapshot.requireAdded(name, source, fields.keySet(), "add them with ALTER TABLE and fill them with UPDATE");
        List<PartitionTerm> terms = new Partitioning(table).terms();
        if (!Set.copyOf(terms).equals(Set.copyOf(partitioning))) {
            throw LiveSnapshot.refusal(
                    "The partitioning has changed: %s has %s, and partitioned_by is %s"
                            .formatted(name, terms, partitioning),
                    "Change partitioned_by back, or " + COPY);
        }
        LiveSnapshot.requireTypes(
                name,
                source,
                given -> Optional.ofNullable(fields.get(given.name()))
                        .map(NestedField::type)
                        .filter(stored -> !fits(given.type(), stored))
                        .map(IcebergTypes::inQueries));
        return List.copyOf(fields.keySet());
    }

    @Override
    public String first(SnapshotSource source, String versions) {
        return versions;
    }

    @Override
    public String next(SnapshotSource source, TableName table, List<String> recorded, String changes) {
        return changes;
    }

    /** A result's types have no sizes or parts, so those are checked once the rows are staged. */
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
}
