package io.partita.snapshot;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.catalog.KeyMatch;
import io.partita.project.NodeConfig;
import io.partita.project.SnapshotConfig;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The SELECT of a dbt snapshot, and what is derived from each of its rows. Types are those of a query's result, which
 * have neither sizes nor parts.
 *
 * @param timeType the type of a version's time
 * @param table the settings of the snapshot's table
 */
public record SnapshotSource(
        SnapshotConfig config,
        String select,
        List<Column> columns,
        String timeType,
        NodeConfig table,
        SnapshotFormat format) {
    static final String ID = "partita_id";
    static final String TIME = "partita_updated_at";

    /** A query that reads nothing, and whose result {@link #of} takes. */
    public static String probe(SnapshotConfig config, String select, SnapshotFormat format) {
        return "SELECT *, %s AS %s FROM %s LIMIT 0".formatted(time(config, format), TIME, Sql.subquery(select));
    }

    public static SnapshotSource of(
            SnapshotConfig config, String select, NodeConfig table, SnapshotFormat format, QueryResult probed) {
        List<Column> columns = IntStream.range(0, probed.names().size() - 1)
                .mapToObj(index -> new Column(
                        probed.names().get(index).toLowerCase(Locale.ROOT),
                        probed.types().get(index)))
                .toList();
        return new SnapshotSource(config, select, columns, probed.types().getLast(), table, format);
    }

    /**
     * Some of the keys that identify no one row, each followed by its rows, and by the number of all such keys. If there
     * is none but a row has no time, the result is not empty, and that number is 0.
     */
    public String doubtfulKeys(int examples) {
        List<String> keys = keyNames();
        String bad = KeyMatch.isBad(keys);
        return """
                SELECT %1$s, partita_rows, partita_keys FROM (
                  SELECT %1$s, count(*) AS partita_rows, %2$s AS partita_bad, count_if(%2$s) OVER () AS partita_keys
                  FROM (%3$s)
                  GROUP BY %1$s
                  HAVING %2$s OR bool_or(%4$s IS NULL))
                WHERE partita_bad OR partita_keys = 0
                ORDER BY partita_rows DESC
                LIMIT %5$s""".formatted(String.join(", ", keys), bad, rows(), TIME, examples);
    }

    public List<String> names() {
        return Column.names(columns);
    }

    /**
     * The rows as the table stores them, each with its id, time and keys. The keys come from the converted values,
     * since that is all that the table's side of a comparison has.
     */
    public String rows() {
        String stored = columns.stream()
                .map(column -> {
                    String name = Sql.identifier(column.name());
                    // Hive keeps empty text in the partition of NULL.
                    boolean emptied = column.type().equals("varchar")
                            && table.storage().partitionedBy().contains(column.name());
                    return (emptied ? "nullif(" + name + ", '')" : storable(name, column.type())) + " AS " + name;
                })
                .collect(joining(", "));
        String time = time(config, format);
        String id = config.macros() instanceof SnapshotConfig.Macros own
                ? asId(own.id())
                : hash(Stream.concat(config.keys().stream().map(Sql::subquery), Stream.of(time)));
        return "SELECT *, %s FROM (SELECT %s, %s AS %s, %s AS %s FROM %s)"
                .formatted(keys(), stored, id, ID, storable(time, timeType), TIME, Sql.subquery(select));
    }

    /** The names of a version's columns. */
    public List<String> withAdded() {
        return Stream.concat(names().stream(), config.addedColumns().stream()).toList();
    }

    List<String> keyNames() {
        return IntStream.rangeClosed(1, config.keys().size())
                .mapToObj(number -> "partita_key_" + number)
                .toList();
    }

    /** The items of a SELECT list that give {@link #keyNames}. */
    public String keys() {
        return IntStream.range(0, config.keys().size())
                .mapToObj(index -> Sql.subquery(config.keys().get(index)) + " AS "
                        + keyNames().get(index))
                .collect(joining(", "));
    }

    /** The time of the query, in a type that can share a column with the versions' times. NULL if those are no times. */
    String now() {
        String now = config.macros() instanceof SnapshotConfig.Macros own ? Sql.subquery(own.now()) : clock(format);
        return switch (timeType) {
            case "date", "varchar" -> "CAST(%s AS %s)".formatted(now, timeType);
            case "timestamp", "timestamp with time zone" -> now;
            default -> config.hardDeletes() == SnapshotConfig.HardDeletes.IGNORE ? "NULL" : now;
        };
    }

    /** The id that dbt-athena gives a version, so that either of the two can continue the other's table. */
    static String hash(Stream<String> parts) {
        return parts.map(part -> "coalesce(CAST(" + part + " AS varchar), '')")
                .collect(joining(" || '|' || ", "to_hex(md5(to_utf8(", ")))"));
    }

    static String asId(String sql) {
        return "CAST(" + Sql.subquery(sql) + " AS varchar)";
    }

    /** The time of the query, to as many digits as the table keeps. */
    static String clock(SnapshotFormat format) {
        return "CAST(now() AS timestamp(%s))".formatted(format.kind().timeDigits());
    }

    private static String time(SnapshotConfig config, SnapshotFormat format) {
        return config.updatedAt() == null ? clock(format) : Sql.subquery(config.updatedAt());
    }

    private String storable(String value, String type) {
        String stored = format.storedType(type);
        return stored.equals(type) ? value : "CAST(%s AS %s)".formatted(value, stored);
    }
}
