package io.partita.hive;

import static io.partita.catalog.KeyMatch.ofSource;
import static io.partita.catalog.KeyMatch.ofTarget;
import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import io.partita.base.TableName;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.SchemaChange;
import io.partita.project.GlueSpelling;
import io.partita.project.SnapshotConfig;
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
import java.util.stream.Stream;

/** Hive cannot update a row, so each run selects all of a snapshot's versions, as a merge would have left them. */
final class HiveSnapshot implements SnapshotFormat {
    private static final Set<String> FLOATING = Set.of("real", "float", "double");
    private static final String NO_ID = "fail('A current version of the snapshot has no id, so it cannot be ended')";

    @Override
    public TableKind kind() {
        return TableKind.HIVE;
    }

    /** Hive keeps fewer digits than a source may have. The CTAS converts such a value, once it has checked it. */
    @Override
    public String storedType(String type) {
        return type;
    }

    @Override
    public List<String> requireContinuable(TableName name, TableDefinition live, SnapshotSource source) {
        if (live.kind() != kind()) {
            throw LiveSnapshot.refusal(
                    "%s is %s, and the snapshot a Hive one"
                            .formatted(name, live.kind().inWords()),
                    "Set table_type='%s'".formatted(live.kind().name().toLowerCase(Locale.ROOT)));
        }
        Map<String, Column> columns = SchemaChange.byName(live.allColumns());
        LiveSnapshot.requireAdded(name, source, columns.keySet(), "add them with ALTER TABLE");
        LiveSnapshot.requireTypes(
                name,
                source,
                given -> Optional.ofNullable(columns.get(given.name()))
                        .map(Column::type)
                        .filter(stored -> !sharesAColumn(given.type(), stored))
                        .map(HiveTypes::inQueries));
        return List.copyOf(columns.keySet());
    }

    @Override
    public String first(SnapshotSource source, String versions) {
        return "SELECT %s\nFROM %s"
                .formatted(Sql.identifiers(keysLast(source, source.withAdded())), Sql.subquery(versions));
    }

    /** The changes are named once, as Athena would run them again for each mention. */
    @Override
    public String next(SnapshotSource source, TableName table, List<String> recorded, String changes) {
        SnapshotConfig config = source.config();
        String id = config.names().scdId();
        List<String> columns = Stream.concat(recorded.stream(), source.withAdded().stream())
                .distinct()
                .toList();
        String values = keysLast(source, columns).stream()
                .map(column -> value(source, column, recorded.contains(column)) + " AS " + Sql.identifier(column))
                .collect(joining(",\n  "));
        String ties = config.keyColumns(recorded).stream()
                .filter(source.names()::contains)
                .map(column -> " AND " + ofTarget(column) + " IS NOT DISTINCT FROM " + ofSource(column))
                .collect(joining());
        return """
                SELECT %s
                FROM (SELECT *, true AS partita_old FROM %s) AS target
                FULL JOIN (SELECT *, true AS partita_new FROM (%s)) AS src
                ON %s = %s%s AND %s""".formatted(
                        values,
                        table.quoted(),
                        changes,
                        ofTarget(id),
                        ofSource(id),
                        ties,
                        Sql.subquery(config.targetIsCurrent()));
    }

    private static String value(SnapshotSource source, String column, boolean recorded) {
        SnapshotConfig.Names names = source.config().names();
        if (!source.withAdded().contains(column)) {
            return ofTarget(column);
        }
        if (column.equals(names.validTo())) {
            return "if(src.partita_new, %s, %s)".formatted(ofSource(column), ofTarget(column));
        }
        String fresh =
                column.equals(names.scdId()) ? "coalesce(%s, %s)".formatted(ofSource(column), NO_ID) : ofSource(column);
        return "if(target.partita_old, %s, %s)".formatted(recorded ? ofTarget(column) : "NULL", fresh);
    }

    private static List<String> keysLast(SnapshotSource source, List<String> columns) {
        List<String> keys = source.table().storage().partitionedBy();
        return Stream.concat(
                        columns.stream().filter(column -> !keys.contains(column)),
                        keys.stream().filter(columns::contains))
                .toList();
    }

    /**
     * Old and new versions share the wider of their two types, unless that is a floating type, which would round exact
     * numbers. Athena checks nested types.
     */
    private static boolean sharesAColumn(String resultType, String stored) {
        SqlType type = SqlType.parse(stored);
        return !type.isScalar()
                || resultType.equals("unknown")
                || (HiveTypes.converts(GlueSpelling.of(resultType), stored)
                        && (!FLOATING.contains(resultType) || FLOATING.contains(type.kind())));
    }
}
