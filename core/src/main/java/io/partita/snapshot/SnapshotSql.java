package io.partita.snapshot;

import static io.partita.catalog.KeyMatch.ofSource;
import static io.partita.catalog.KeyMatch.ofTarget;
import static io.partita.snapshot.SnapshotSource.ID;
import static io.partita.snapshot.SnapshotSource.TIME;
import static java.util.stream.Collectors.joining;

import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.catalog.KeyMatch;
import io.partita.project.SnapshotConfig;
import io.partita.project.SnapshotConfig.Detection;
import io.partita.project.SnapshotConfig.HardDeletes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that a run of a dbt snapshot writes. In the SQL, {@code src} is a source row and {@code target} a version. */
public final class SnapshotSql {
    private static final String GONE = "src." + ID + " IS NULL";

    private final SnapshotSource source;
    private final SnapshotConfig config;

    public SnapshotSql(SnapshotSource source) {
        this.source = source;
        this.config = source.config();
    }

    /** The whole of a new table. */
    public String firstVersions() {
        List<String> values =
                new ArrayList<>(source.names().stream().map(KeyMatch::ofSource).toList());
        String id = unique("src." + ID, "false", keyText(key -> "src." + key));
        values.addAll(List.of(id, "src." + TIME, "src." + TIME, openEnd(), "'False'"));
        return "SELECT %s\nFROM (%s) AS src".formatted(named(values), source.rows());
    }

    /**
     * The rows to merge by id: one for each version that ends, of which only the end is used, and one for each that
     * begins. The source is read once, so both are of the same moment.
     *
     * <p>A table from elsewhere may have several current versions of a key. Each can end, but only the latest decides
     * whether another begins.
     *
     * @param recorded the table's columns
     * @param undated whether a row of the source has no time
     */
    public String changes(TableName table, List<String> recorded, boolean undated, List<String> keyTypes) {
        String id = Sql.identifier(config.names().scdId());
        String taken = "%1$s IN (SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL)".formatted(id, table.quoted());
        String selected = source.withAdded().stream()
                .map(Sql::identifier)
                .map(column ->
                        column.equals(id) ? ifCloses(id, unique(id, taken, "partita_key")) + " AS " + id : column)
                .collect(joining(", "));
        List<String> identity = new ArrayList<>(config.keyColumns(recorded));
        identity.add(config.names().scdId());
        return """
                SELECT %1$s FROM (
                SELECT %2$s, partita_closes, %16$s AS partita_key
                FROM (%3$s) AS src
                %4$s JOIN (
                  SELECT *,
                    row_number() OVER (PARTITION BY %5$s ORDER BY %6$s DESC) AS partita_rank,
                    row_number() OVER (PARTITION BY %7$s) AS partita_copy
                  FROM (SELECT *, %8$s FROM %9$s AS target WHERE %10$s)) AS target ON %11$s
                LEFT JOIN (
                  SELECT %5$s, max(%17$s) AS partita_end
                  FROM (SELECT *, %8$s FROM %9$s AS target WHERE NOT coalesce(%10$s, false))
                  GROUP BY %5$s) AS past ON %18$s
                CROSS JOIN (VALUES true, false) AS partita_step (partita_closes)
                WHERE CASE WHEN %12$s THEN NOT (%13$s) WHEN target.partita_rank IS NULL THEN true ELSE %13$s OR %14$s END
                  AND if(partita_closes, target.partita_copy = 1, coalesce(target.partita_rank, 1) = 1%15$s))""".formatted(
                        selected,
                        named(changedValues(recorded)),
                        source.rows(),
                        config.hardDeletes() == HardDeletes.IGNORE ? "LEFT" : "FULL",
                        String.join(", ", source.keyNames()),
                        Sql.identifier(config.names().validFrom()),
                        Sql.identifiers(identity),
                        source.keys(),
                        table.quoted(),
                        config.targetIsCurrent(),
                        sameKeys("target", keyTypes),
                        GONE,
                        isDeletion(),
                        differs(recorded, undated),
                        config.recordsDeletions() ? "" : " AND NOT (" + GONE + ")",
                        keyText(key -> "coalesce(src.%1$s, target.%1$s)".formatted(key)),
                        Sql.identifier(config.names().validTo()),
                        sameKeys("past", keyTypes));
    }

    private List<String> changedValues(List<String> recorded) {
        List<String> values = new ArrayList<>();
        List<String> keyColumns = config.keyColumns(recorded);
        for (String column : source.names()) {
            String value = config.recordsDeletions() && recorded.contains(column)
                    ? ifGone(ofTarget(column), ofSource(column))
                    : ofSource(column);
            values.add(keyColumns.contains(column) ? ifCloses(ofTarget(column), value) : value);
        }
        String oldId = ofTarget(config.names().scdId());
        String deletionId = config.macros() instanceof SnapshotConfig.Macros own
                ? SnapshotSource.asId(own.deletionId())
                : SnapshotSource.hash(Stream.of(oldId, SnapshotSource.clock(source.format())));
        String newId = ifGone(deletionId, "src." + ID);
        String time = config.hardDeletes() == HardDeletes.IGNORE ? "src." + TIME : ifGone(source.now(), "src." + TIME);
        String end = ifGone(ofTarget(config.names().validTo()), openEnd());
        values.addAll(
                List.of(ifCloses(oldId, newId), time, start(), ifCloses(start(), end), ifGone("'True'", "'False'")));
        return values;
    }

    /**
     * When one version of a key gives way to the next. That is the row's own time, as in dbt, unless it has none or the two
     * would overlap: then it is the time of the query. A key's first version has its row's time in any case.
     */
    private String start() {
        return """
                CASE WHEN target.partita_rank IS NULL THEN
                    if(past.partita_end IS NULL OR %1$s >= past.partita_end, %1$s, coalesce(%3$s, past.partita_end))
                  WHEN %1$s > %2$s OR (%2$s IS NULL AND %1$s IS NOT NULL) THEN %1$s
                  ELSE coalesce(greatest(%3$s, %2$s), %3$s, %2$s) END""".formatted("src." + TIME, ofTarget(config.names().validFrom()), source.now());
    }

    /**
     * A new version's id. It is dbt's unless that is taken: by a version that had the same time, or by another key whose
     * parts run together into the same text.
     */
    private String unique(String id, String taken, String keyText) {
        String shared = config.keys().size() == 1
                ? ""
                : " OR rank() OVER (PARTITION BY %s ORDER BY %s) > 1".formatted(id, keyText);
        return "if(%s%s, %s, %s)"
                .formatted(
                        taken,
                        shared,
                        SnapshotSource.hash(Stream.of(id, keyText, SnapshotSource.clock(source.format()))),
                        id);
    }

    /** Text that differs from key to key, as each part's length goes before it. */
    private String keyText(UnaryOperator<String> part) {
        return source.keyNames().stream()
                .map(key -> "CAST(%s AS varchar)".formatted(part.apply(key)))
                .map(text -> "coalesce(CAST(length(%1$s) AS varchar) || ':' || %1$s, '-')".formatted(text))
                .collect(joining(" || "));
    }

    /** Under the timestamp strategy, a row without a time is compared by its columns. */
    private String differs(List<String> recorded, boolean undated) {
        if (config.macros() instanceof SnapshotConfig.Macros own && own.changed() instanceof String changed) {
            return "coalesce(" + Sql.subquery(changed) + ", false)";
        }
        if (config.strategy() == Detection.CHECK) {
            return anyDiffers(config.checkColumns().isEmpty() ? source.names() : config.checkColumns(), recorded);
        }
        String known = ofTarget(config.names().updatedAt());
        return "if(src.%s IS NULL, %s, coalesce(%s < src.%s, true))"
                .formatted(TIME, undated ? anyDiffers(source.names(), recorded) : "false", known, TIME);
    }

    /** As in dbt, a checked column that the table lacks makes a new version of every row. */
    private static String anyDiffers(List<String> checked, List<String> recorded) {
        return recorded.containsAll(checked)
                ? checked.stream()
                        .map(column -> ofTarget(column) + " IS DISTINCT FROM " + ofSource(column))
                        .collect(joining(" OR "))
                : "true";
    }

    private String isDeletion() {
        return config.recordsDeletions()
                ? ofTarget(config.names().isDeleted()) + " IS NOT DISTINCT FROM 'True'"
                : "false";
    }

    private String sameKeys(String side, List<String> types) {
        List<String> keys = source.keyNames();
        return IntStream.range(0, keys.size())
                .mapToObj(index -> {
                    String old = side + "." + keys.get(index);
                    String fresh = "src." + keys.get(index);
                    return keys.size() == 1 ? old + " = " + fresh : KeyMatch.of(old, fresh, types.get(index));
                })
                .collect(joining(" AND "));
    }

    /** The end of a current version. The NULL is of the type of its start. */
    private String openEnd() {
        String none = "if(false, src." + TIME + ")";
        return config.validToCurrent() == null
                ? none
                : "coalesce(%s, %s)".formatted(none, Sql.subquery(config.validToCurrent()));
    }

    /** The last value, the mark of a deletion, is left out unless the snapshot has that column. */
    private String named(List<String> values) {
        List<String> columns = source.withAdded();
        return IntStream.range(0, columns.size())
                .mapToObj(index -> values.get(index) + " AS " + Sql.identifier(columns.get(index)))
                .collect(joining(",\n  "));
    }

    private static String ifGone(String then, String otherwise) {
        return "if(%s, %s, %s)".formatted(GONE, then, otherwise);
    }

    private static String ifCloses(String then, String otherwise) {
        return "if(partita_closes, %s, %s)".formatted(then, otherwise);
    }
}
