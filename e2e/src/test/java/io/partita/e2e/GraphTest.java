package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphTest extends ShopTest {
    @Test
    void seedsViewsEphemeralsAndTablesAreBuiltInOrder() {
        shop.write("seeds/orders.csv", "\uFEFFid;zip;day\r\n1;00501;2024-01-01\r\n\r\n2;;2024-01-02\r\n")
                .write("models/staged.sql", "select * from {{ ref('orders') }}")
                .model("recent", "materialized='ephemeral'", "select * from {{ ref('staged') }}")
                .model(TABLE + ", partitioned_by=['day']", "select * from {{ ref('recent') }}")
                .succeeds("build");

        assertThat(shop.sql("select id, zip, day, typeof(day) from m order by id"))
                .containsExactly("1 00501 2024-01-01 date", "2 null 2024-01-02 date");
        assertThat(shop.tables()).containsExactly("m", "orders", "staged");
    }

    @Test
    void aSeedGetsTheTypesThatItsKindOfTableStores() {
        String csv = "k,seen,code,inferred\n1,2024-01-02 03:04:05.678901,ab,2024-01-09 00:00:00\n";
        Shop.Ended ended = shop.project("""
                        seeds:
                          shop:
                            m: {+table_type: iceberg, +column_types: {k: tinyint, seen: timestamp, code: char(2)}}
                            coarse: {+column_types: {seen: timestamp(1)}}
                            fine: {+column_types: {seen: timestamp(6)}}
                        """)
                .write("seeds/m.csv", csv)
                .write("seeds/coarse.csv", csv)
                .write("seeds/fine.csv", csv)
                .fails("seed");

        assertThat(ended.node("fine").error()).contains("seeds/fine.csv", "'seen'", "table_type='iceberg'");
        assertThat(shop.sql("select k, cast(seen as varchar), code, day(inferred) from m"))
                .containsExactly("1 2024-01-02 03:04:05.678901 ab 9");
        assertThat(shop.table().isIceberg()).isTrue();
        assertThat(shop.sql("select cast(seen as varchar) from coarse")).containsExactly("2024-01-02 03:04:05.600");
    }

    @Test
    void hooksAndTemplateQueriesRunOnceAndInOrder() {
        String note =
                "insert into {{ source('raw', 'audit') }} select count(*), '%s' from {{ source('raw', 'audit') }}";
        shop.source("audit", "select bigint '0' as n, cast('made' as varchar) as note")
                .project("on-run-start: \"%s\"\non-run-end: \"%s\""
                        .formatted(note.formatted("start"), note.formatted("end")))
                .model(
                        TABLE
                                + ", pre_hook=\"%s\", post_hook=[\"%s\", \"%s\"]"
                                        .formatted(
                                                note.formatted("pre"), note.formatted("post"), note.formatted("post")),
                        """
                        {% set found = run_query("select note from " ~ source('raw', 'audit') ~ " where n = 1") %}
                        select '{{ found.columns[0].values()[0] if execute }}' as v, count(*) as k from {{ source('raw', 'audit') }}""")
                .run();

        assertThat(shop.sql("select note from audit order by n"))
                .containsExactly("made", "start", "pre", "post", "post", "end");
        assertThat(rows()).containsExactly("3 start");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "view"})
    void aBrokenContractStopsTheModel(String materialized) {
        String config = "materialized='" + materialized + "', contract={'enforced': true}";
        shop.write(
                        "models/m.yml",
                        "models: [{name: m, columns: [{name: k, data_type: integer}, {name: v, data_type: string}]}]")
                .model(config, "select 'a' as v, 1 as k")
                .run();

        assertThat(shop.model(config, "select 2 as v, 1 as k").error(0)).contains("contract", "v is int");
        assertThat(rows()).containsExactly("1 a");
    }

    @Test
    void aBackfillReplacesJustItsPeriods() {
        shop.model(
                        "events",
                        TABLE + ", event_time='day'",
                        "select {{ var('n') }} as v, date_add('day', i, date '2024-01-01') as day from unnest(sequence(0, 3)) t(i)")
                .model(
                        "materialized='incremental', incremental_strategy='microbatch', event_time='k', batch_size='day', begin='2024-01-01'"
                                + BY_K,
                        "select v, day as k from {{ ref('events') }}");

        shop.succeeds(Shop.runArguments(1, "--event-time-start", "2024-01-01", "--event-time-end", "2024-01-04"));
        shop.succeeds(Shop.runArguments(2, "--event-time-start", "2024-01-02", "--event-time-end", "2024-01-03"));

        assertThat(rows()).containsExactly("2024-01-01 1", "2024-01-02 2", "2024-01-03 1");
    }
}
