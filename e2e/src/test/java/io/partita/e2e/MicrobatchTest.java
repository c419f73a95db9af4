package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A period replaces its own rows and no others. Here k is the day of the month, and partitions are months. */
class MicrobatchTest extends ShopTest {
    private static final String MICROBATCH =
            "materialized='incremental', incremental_strategy='microbatch', event_time='t', batch_size='day', begin='2024-01-30'";
    private static final String BY_MONTH = MICROBATCH + ", partitioned_by=['mon']";
    private static final String DAYS = """
            select {{ var('n') }} as v, day(t) as k, t, month(t) as mon
            from (select timestamp '{{ model.batch.event_time_start.strftime('%Y-%m-%d') if execute }} 10:00:00.000000' as t0), lateral (select cast(t0 as TYPE) as t)
            where day(t) <> {{ var('without', 0) }}""";

    private void backfill(String vars, String from, String until) {
        shop.succeeds("run", "--vars", vars, "--event-time-start", from, "--event-time-end", until);
    }

    static Stream<Arguments> tables() {
        return Stream.of(
                Arguments.of(BY_MONTH, "timestamp(3)"),
                Arguments.of(ICEBERG + MICROBATCH + ", partitioned_by=['month(t)']", "timestamp(6)"));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void periodsShareAPartitionAndOneRollbackUndoesABackfill(String config, String type) {
        shop.model(config, DAYS.replace("TYPE", type));
        backfill("{n: 1}", "2024-01-30", "2024-02-02");
        assertThat(rows()).containsExactly("1 1", "30 1", "31 1");

        backfill("{n: 2, without: 1}", "2024-01-31", "2024-02-02");
        assertThat(rows()).containsExactly("30 1", "31 2");

        shop.succeeds("rollback", "m", "--vars", "{n: 0}");
        assertThat(rows()).containsExactly("1 1", "30 1", "31 1");
    }

    @Test
    void aPeriodIsDeletedFromAnIcebergFileThatHoldsOthersToo() {
        String config = ICEBERG + MICROBATCH + ", partitioned_by=['month(t)']";
        shop.model(
                        ICEBERG + TABLE + ", partitioned_by=['month(t)']",
                        "select 1 v, day(t) k, t, 1 mon from (values timestamp '2024-01-30 10:00:00.000000', timestamp '2024-01-31 10:00:00.000000') x(t)")
                .run(1);
        shop.model(config, DAYS.replace("TYPE", "timestamp(6)"));

        backfill("{n: 2}", "2024-01-31", "2024-02-01");

        assertThat(rows()).containsExactly("30 1", "31 2");
    }

    @Test
    void periodsThatRunSideBySideAreTestedInTheirOrderAndBeforeTheOnePostHook() {
        shop.source("log", "select bigint '0' as n")
                .model(
                        MICROBATCH
                                + ", partitioned_by=['k'], post_hook='insert into log select count(*) from {{ this }}'",
                        "select v, t, k from (" + DAYS.replace("TYPE", "timestamp(3)") + ")")
                .write(
                        "tests/no_gaps.sql",
                        "select 1 as gap from {{ ref('m') }} having count(*) <= date_diff('day', min(t), max(t))");

        shop.succeeds(
                "build", "--vars", "{n: 1}", "--event-time-start", "2024-01-10", "--event-time-end", "2024-01-14");

        assertThat(rows()).containsExactly("10 1", "11 1", "12 1", "13 1");
        assertThat(shop.sql("select n from log order by n")).containsExactly("0", "4");
    }

    @Test
    void rowsOutsideTheirPeriodAreRefused() {
        shop.model(
                BY_MONTH + ", force_batch=true",
                DAYS.replace("cast(t0 as TYPE)", "cast(t0 as timestamp(3)) - interval '1' day"));

        Shop.Ended ended =
                shop.fails(Shop.runArguments(1, "--event-time-start", "2024-01-30", "--event-time-end", "2024-02-01"));

        assertThat(ended.out()).contains("outside the period");
    }
}
