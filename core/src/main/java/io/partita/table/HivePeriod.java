package io.partita.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.hive.HiveTypes;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the overwrite of a Hive table replace one period's rows and no others. A partition can only be replaced whole, so
 * where it also holds other periods, the rows are staged a second time together with those.
 */
final class HivePeriod {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    /** The staging table of the first pass. */
    private record FirstPass(TableName table) {}

    private final Job job;
    private final OwnPeriod period;
    private final TableName fresh;
    private final List<Column> keys;

    private HivePeriod(Job job, OwnPeriod period, TableName fresh, TableDefinition target) {
        this.job = job;
        this.period = period;
        this.fresh = fresh;
        this.keys = target.partitionKeys();
    }

    /** Whether the CTAS must run again, on the query that this has then given the job. */
    static boolean restages(
            StepContext context, Job job, TableName staged, List<Column> columns, TableDefinition target) {
        OwnPeriod period = OwnPeriod.of(context).orElse(null);
        if (period == null
                || context.workspace()
                        .find(FirstPass.class)
                        .filter(first -> !first.table.equals(staged))
                        .isPresent()) {
            return false;
        }
        period.requireColumn(job, columns);
        return new HivePeriod(job, period, staged, target).restage(context, columns, target);
    }

    private boolean restage(StepContext context, List<Column> columns, TableDefinition target) {
        QuerySession queries = context.queries();
        List<List<@Nullable String>> unusual = queries.result(
                        queries.complete("period", _ -> survey()), PlanBatches.MAX_PARTITIONS)
                .rows();
        long strays = 0;
        List<List<String>> emptied = new ArrayList<>();
        for (List<@Nullable String> row : unusual) {
            strays += count(row, 0);
            if (count(row, 1) == 0) {
                emptied.add(IntStream.range(2, row.size())
                        .mapToObj(key -> requireNonNullElse(row.get(key), NULL_PARTITION))
                        .toList());
            }
        }
        period.requireNoStrays(job, strays);
        context.workspace().save(new PublishTerms(null, emptied, null));
        if (emptied.size() == unusual.size()) {
            return false;
        }
        List<String> names = Column.names(target.allColumns());
        context.workspace().save(new FirstPass(fresh));
        context.workspace().save(new CtasTmp.ColumnOrder(names));
        context.workspace().save(job.withSql(withOtherPeriods(names, Column.names(columns))));
        queries.startOver(CtasTmp.QUERY);
        queries.startOver(Spill.QUERY);
        return true;
    }

    /** The partitions that a plain overwrite would get wrong: how many stray rows, how many of other periods, and the values. */
    private String survey() {
        return """
                SELECT strays, count(old.partita_old), %s
                FROM (SELECT %s, 1 AS partita_old FROM %s WHERE %s) AS old RIGHT JOIN (%s) AS touched ON %s
                GROUP BY %s, strays, written
                HAVING strays > 0 OR count(old.partita_old) > 0 OR NOT written""".formatted(
                        eachKey(index -> "CAST(touched.partita_%s AS varchar)".formatted(index), ", "),
                        Sql.identifiers(Column.names(keys)),
                        job.table().quoted(),
                        period.outside(),
                        touched(),
                        samePartition(),
                        eachKey(index -> "touched.partita_" + index, ", "));
    }

    private String withOtherPeriods(List<String> names, List<String> selected) {
        List<String> live = Column.names(job.extended().orElseThrow().allColumns());
        return """
                SELECT %s FROM %s
                UNION ALL
                SELECT %s FROM (SELECT * FROM %s WHERE %s) AS old JOIN (%s) AS touched ON %s""".formatted(
                        selectList(names, selected, ""),
                        fresh.quoted(),
                        selectList(names, live, "old."),
                        job.table().quoted(),
                        period.outside(),
                        touched(),
                        samePartition());
    }

    /** The partitions that the period's rows go to, or are in now. Hive keeps empty text in the partition of NULL. */
    private String touched() {
        String numbered = eachKey(index -> "partita_" + index, ", ");
        return """
                SELECT %1$s, bool_or(written) AS written, count_if(stray) AS strays
                FROM (SELECT %2$s, true, %3$s FROM %4$s UNION ALL SELECT %5$s, false, false FROM %6$s WHERE %7$s) AS t(%1$s, written, stray)
                GROUP BY %1$s""".formatted(
                        numbered,
                        eachKey(
                                index -> (HiveTypes.isText(keys.get(index).type()) ? "nullif(%s, '')" : "%s")
                                        .formatted(key(index)),
                                ", "),
                        period.outside(),
                        fresh.quoted(),
                        Sql.identifiers(Column.names(keys)),
                        job.table().quoted(),
                        period.inside());
    }

    private String samePartition() {
        return eachKey(index -> "old.%s IS NOT DISTINCT FROM touched.partita_%s".formatted(key(index), index), " AND ");
    }

    private String key(int index) {
        return Sql.identifier(keys.get(index).name());
    }

    private String eachKey(IntFunction<String> sql, String separator) {
        return IntStream.range(0, keys.size()).mapToObj(sql).collect(joining(separator));
    }

    private static String selectList(List<String> wanted, List<String> present, String qualifier) {
        return wanted.stream()
                .map(name ->
                        present.contains(name) ? qualifier + Sql.identifier(name) : "NULL AS " + Sql.identifier(name))
                .collect(joining(", "));
    }

    private static long count(List<@Nullable String> row, int column) {
        return Long.parseLong(requireNonNull(row.get(column)));
    }
}
