package io.partita.iceberg;

import static io.partita.catalog.KeyMatch.ofSource;
import static io.partita.catalog.KeyMatch.ofTarget;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.catalog.KeyMatch;
import io.partita.project.IcebergConfig;
import io.partita.project.MergeConfig;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** The statements of a merge. */
public final class MergeSql {
    private static final Pattern PLACEHOLDER = Pattern.compile("_new_|_old_");

    private final MergeConfig config;
    private final List<String> columns;
    private final Map<String, NestedField> fields;

    private final List<String> tieBreakers;
    private final List<String> keysWithNulls;

    /** Writes those of the table's columns that are named, which the new rows must have. */
    public MergeSql(IcebergConfig config, Schema table, List<String> columns, List<String> keysWithNulls) {
        this.keysWithNulls = keysWithNulls;
        this.config = requireNonNull(config.merge());
        this.columns = columns;
        this.fields = IcebergTypes.byName(table.asStruct());
        this.tieBreakers = tieBreakers(config, columns);
    }

    /** Some of the keys that identify no one row, each followed by its rows, and by the number of all such keys. */
    public static String badKeys(IcebergConfig config, List<String> columns, TableName rows, int examples) {
        List<String> keys = requireNonNull(config.merge()).keys();
        List<String> identity = Stream.concat(keys.stream(), tieBreakers(config, columns).stream())
                .toList();
        return """
                SELECT %s, count(*) AS partita_rows, count(*) OVER () AS partita_keys
                FROM %s
                GROUP BY %s
                HAVING %s
                ORDER BY partita_rows DESC
                LIMIT %s""".formatted(
                        Sql.identifiers(keys),
                        rows.quoted(),
                        Sql.identifiers(identity),
                        KeyMatch.isBad(Lists.transform(keys, Sql::identifier)),
                        examples);
    }

    /** The columns that tell rows of one key apart. They may be NULL. */
    private static List<String> tieBreakers(IcebergConfig config, List<String> columns) {
        return config.snapshot() == null ? List.of() : config.snapshot().keyColumns(columns);
    }

    /**
     * Only the source is filtered to a batch, because a row's old version may lie in any partition.
     *
     * @param source a table, or a query in parentheses
     */
    public String merge(TableName table, String source) {
        StringBuilder sql = new StringBuilder(
                "MERGE INTO %s AS target\nUSING %s AS src\nON %s".formatted(table.quoted(), source, matching()));
        if (config.deleteCondition() != null) {
            sql.append("\nWHEN MATCHED%s THEN DELETE".formatted(and(config.deleteCondition())));
        }
        String assignments = columns.stream()
                .filter(config::updates)
                .map(column -> Sql.identifier(column) + " = " + updated(column))
                .collect(joining(",\n  "));
        if (!assignments.isEmpty()) {
            sql.append("\nWHEN MATCHED%s THEN UPDATE SET\n  %s".formatted(and(config.updateCondition()), assignments));
        }
        String values = columns.stream().map(KeyMatch::ofSource).collect(joining(", "));
        return sql.append("\nWHEN NOT MATCHED%s THEN INSERT (%s) VALUES (%s)"
                        .formatted(and(config.insertCondition()), Sql.identifiers(columns), values))
                .toString();
    }

    /** Whether an update leaves a column with the new row's value, so that the new row alone tells its partition. */
    public boolean takesFromSource(String column) {
        return config.keys().contains(column) || updated(column).equals(ofSource(column));
    }

    /**
     * The new rows, each with a figure of the row that the merge will write for it.
     *
     * @param figure gives the figure's SQL from that of the columns
     */
    public String withFigureOfOutcome(
            TableName table, String query, Function<UnaryOperator<String>, String> figure, String name) {
        String keys = config.keys().stream().map(KeyMatch::ofSource).collect(joining(", "));
        return """
                SELECT src.*, coalesce(target.partita_figure, %1$s) AS %2$s
                FROM %3$s AS src LEFT JOIN (
                  SELECT %4$s, min(%5$s) AS partita_figure
                  FROM %3$s AS src JOIN %6$s AS target ON %7$s
                  GROUP BY %4$s) AS target ON %8$s""".formatted(
                        figure.apply(KeyMatch::ofSource),
                        name,
                        Sql.subquery(query),
                        keys,
                        figure.apply(this::updated),
                        table.quoted(),
                        matching(),
                        sameKeys());
    }

    private String matching() {
        Stream<String> ties =
                tieBreakers.stream().map(column -> ofTarget(column) + " IS NOT DISTINCT FROM " + ofSource(column));
        return sameKeys()
                + Stream.concat(ties, config.predicates().stream())
                        .map(MergeSql::and)
                        .collect(joining());
    }

    private String sameKeys() {
        return config.keys().stream()
                .map(key -> keysWithNulls.contains(key)
                        ? KeyMatch.of(
                                ofTarget(key),
                                ofSource(key),
                                IcebergTypes.inQueries(
                                        requireNonNull(fields.get(key)).type()))
                        : ofTarget(key) + " = " + ofSource(key))
                .collect(joining(" AND "));
    }

    /** A matched row's value after its update. The rules are dbt-athena's. */
    private String updated(String column) {
        String fresh = ofSource(column);
        String old = ofTarget(column);
        if (!config.updates(column)) {
            return old;
        }
        String rule = config.ruleFor(column);
        return switch (rule) {
            case MergeConfig.REPLACE -> fresh;
            case "coalesce" -> "coalesce(%s, %s)".formatted(fresh, old);
            case "sum" ->
                requireNonNull(fields.get(column)).type().isMapType()
                        ? "map_zip_with(coalesce(%s, map()), coalesce(%s, map()), (k, a, b) -> coalesce(a, 0) + coalesce(b, 0))"
                                .formatted(fresh, old)
                        : "(%s + %s)".formatted(fresh, old);
            case "append" -> "(%s || %s)".formatted(fresh, old);
            case "append_distinct" -> "array_distinct(%s || %s)".formatted(fresh, old);
            default ->
                Sql.subquery(PLACEHOLDER
                        .matcher(rule)
                        .replaceAll(
                                found -> Matcher.quoteReplacement(found.group().equals("_new_") ? fresh : old)));
        };
    }

    private static String and(@Nullable String condition) {
        return condition == null ? "" : " AND " + Sql.subquery(condition);
    }
}
