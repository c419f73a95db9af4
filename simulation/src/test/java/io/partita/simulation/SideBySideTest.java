package io.partita.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.api.StackSettings;
import io.partita.spi.QueryStatus;
import io.partita.sweep.Mishap;
import io.partita.sweep.Testbed;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes and periods that run at the same time. */
class SideBySideTest {
    private static final int DAYS = 3;

    /** {@code -Dstride=1} tries every position. */
    private static final int STRIDE = Integer.getInteger("stride", 19);

    private Simulation bed = new Simulation();

    /** A row's day is its v modulo 3, and all days share their partitions. */
    private void microbatch(String config) {
        bed.model(
                config
                        + "materialized='incremental', incremental_strategy='microbatch', begin='2024-01-01', batch_size='day'"
                        + ", event_time=\"date_add('day', v % 3, date '2024-01-01')\", partitioned_by=['k']",
                "select {{ var('n') * 3 + (model.batch.event_time_start.day - 1 if execute else 0) }} as v, k from unnest(array[0, 1]) t(k)");
    }

    private static RunRequest backfill(int n) {
        return Testbed.request(Command.RUN, n, false, "2024-01-01", "2024-01-0" + (DAYS + 1));
    }

    private static List<String> rowsOf(int n) {
        return IntStream.range(0, 2 * DAYS)
                .mapToObj(row -> row / DAYS + " " + (n * 3 + row % DAYS))
                .toList();
    }

    private void table(String name, String config, int partitions, String comment) {
        bed.write(
                "models/" + name + ".sql",
                "{{ config(materialized='table', partitioned_by=['k']%s) }} {%% set _ = %s %%} select 1 as v, k from unnest(array%s) t(k)"
                        .formatted(
                                config,
                                comment,
                                IntStream.range(0, partitions).boxed().toList()));
    }

    private long mostQueriesAtOnce(Instant since) {
        List<QueryStatus> all = bed.aws.queries.since(since);
        return all.stream()
                .map(QueryStatus::submittedAt)
                .mapToLong(time -> all.stream()
                        .filter(query -> !query.submittedAt().isAfter(time)
                                && query.endedAt().isAfter(time))
                        .count())
                .max()
                .orElse(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "table_type='iceberg', "})
    void periodsOverlapInTheirQueriesAndOneRollbackUndoesThemAll(String format) {
        microbatch(format);
        bed.succeeds(backfill(1));
        Instant start = bed.aws.clock.now();

        bed.succeeds(backfill(2));

        assertThat(mostQueriesAtOnce(start)).isEqualTo(DAYS);
        assertThat(bed.rows()).isEqualTo(rowsOf(2));
        assertThat(bed.stagingTables()).isEmpty();
        bed.succeeds(Testbed.request(Command.ROLLBACK, 0));
        assertThat(bed.rows()).isEqualTo(rowsOf(1));
    }

    @ParameterizedTest
    @CsvSource({
        "false, OUTAGE_AFTER",
        "false, LOST_REPLY",
        "false, STOP",
        "false, QUERY_FAILS",
        "true, OUTAGE_BEFORE",
        "true, STOP"
    })
    void noMishapOfOnePeriodLosesOrDoublesARow(boolean iceberg, Mishap.Kind kind) {
        for (int position = STRIDE / 2 * (kind == Mishap.Kind.QUERY_FAILS ? 0 : 1); ; position += STRIDE) {
            bed = new Simulation();
            microbatch(iceberg ? "table_type='iceberg', " : "");
            bed.succeeds(backfill(1));

            Testbed.Suffered suffered = bed.run(backfill(2), new Mishap(kind, position));
            if (!suffered.struck()) {
                assertThat(position).as("some mishap has struck").isGreaterThanOrEqualTo(STRIDE);
                return;
            }
            int n = suffered.ended().succeeded() ? 2 : 3;
            if (n == 3) {
                assertThat(kind).as("%s", suffered.ended()).isNotIn(Mishap.Kind.LOST_REPLY, Mishap.Kind.QUERY_FAILS);
                bed.succeeds(backfill(3));
            }
            assertThat(bed.rows()).as("after %s at %s", kind, position).isEqualTo(rowsOf(n));
            bed.succeeds(backfill(4));
            assertThat(bed.stagingTables()).as("after %s at %s", kind, position).isEmpty();
        }
    }

    @Test
    void twoTablesInBatchesUseAllTheSlotsAndNoMore() {
        table("a", ", force_batch=true, partitions_limit=1", 20, "0");
        table("b", ", force_batch=true, partitions_limit=1", 20, "0");

        bed.succeeds(RunRequest.of(Command.RUN));

        assertThat(mostQueriesAtOnce(Instant.EPOCH)).isEqualTo(StackSettings.DEFAULT_MAX_QUERIES);
    }

    @Test
    void failingFastCancelsWhatIsBeingWrittenAndStartsNothingMore() {
        table("a_slow", ", force_batch=true", 2, "0");
        table("b_bad", "", 1, "exceptions.raise_compiler_error('no') if execute else 0");
        table("c_later", "", 1, "0");

        Testbed.Ended ended =
                bed.run(RunRequest.of(Command.RUN).with(RunOption.THREADS, 2).with(RunOption.FAIL_FAST, true));

        assertThat(ended.report().models().stream().collect(Collectors.toMap(NodeReport::name, NodeReport::status)))
                .isEqualTo(Map.of(
                        "a_slow",
                        NodeReport.Status.SKIPPED,
                        "b_bad",
                        NodeReport.Status.ERROR,
                        "c_later",
                        NodeReport.Status.SKIPPED));
        assertThat(bed.aws.queries.since(Instant.EPOCH))
                .isNotEmpty()
                .allMatch(query -> query.sql().contains("a_slow"));
        assertThat(bed.catalog().tables(bed.table().database(), "")).isEmpty();
        assertThat(bed.stagingTables()).isEmpty();
    }
}
