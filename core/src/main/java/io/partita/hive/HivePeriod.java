package io.partita.hive;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.replay.QuerySession;
import io.partita.spi.TableDefinition;
import io.partita.table.BatchPlan;
import io.partita.table.Job;
import io.partita.table.OwnPeriod;
import io.partita.table.PublishTerms;
import io.partita.table.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the overwrite of a Hive table replace one period's rows and no others. A partition can only be replaced whole, so
 * where it also holds other periods, the rows are staged a second time together with those.
 */
public record HivePeriod(QuerySession queries) {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    /** @param restages whether the CTAS must run again, on the job's new SELECT */
    record Confined(Job job, boolean restages) {}

    /** A job that has no period, or whose rows have been staged the second time, stays as it is. */
    Confined confine(Job job, TableName staged, List<Column> columns, TableDefinition target) {
        OwnPeriod period = job.period();
        if (period == null
                || !queries.once("first-pass", TableName.class, () -> staged).equals(staged)) {
            return new Confined(job, false);
        }
        period.requireColumn(job, columns);
        PeriodSql sql = new PeriodSql(job, period, staged, target.partitionKeys());
        List<List<@Nullable String>> unusual =
                queries.query("period", sql.survey(), BatchPlan.MAX_PARTITIONS).rows();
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
        Job emptying = job.with(new PublishTerms(null, emptied, null));
        if (emptied.size() == unusual.size()) {
            return new Confined(emptying, false);
        }
        queries.startOver(Staging.CTAS);
        queries.startOver(Staging.SPILL);
        List<String> names = Column.names(target.allColumns());
        return new Confined(
                emptying.with(new Job.Select(sql.withOtherPeriods(names, Column.names(columns)), null, names)), true);
    }

    private static long count(List<@Nullable String> row, int column) {
        return Long.parseLong(requireNonNull(row.get(column)));
    }
}
