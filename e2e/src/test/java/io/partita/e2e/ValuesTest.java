package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A value reaches its table as the model gave it, or the run is refused. */
class ValuesTest extends ShopTest {
    /** SQL that differs between the runs with n = 1 and n = 2. */
    private static String thenLater(String first, String later) {
        return "{%% if var('n') == 1 %%} %s {%% else %%} %s {%% endif %%}".formatted(first, later);
    }

    @Test
    void aValueThatItsColumnWouldChangeIsRefusedByAPlanAndByARun() {
        String select = thenLater("""
                select cast(1 as decimal(10, 1)) as d, real '1' as f, array[cast(row(1e0) as row(x double))] as nested,
                  1 as fits, date '2024-01-01' as k""", """
                select cast(2.499 as decimal(10, 3)) as d, 1e-1 as f, array[cast(row(9007199254740993) as row(x bigint))] as nested,
                  bigint '2' as fits, %s as k""");
        shop.model(APPEND + BY_K, select.replace("%s", "timestamp '2024-01-01 10:00:00.000'"))
                .model("ice", ICEBERG + APPEND, select.replace("%s", "date '2024-01-02'"))
                .run(1);

        Shop.Ended run = shop.fails(Shop.runArguments(2));
        Shop.Ended plan = shop.fails("plan", "--count", "--vars", "{n: 2}", "--select", "m");

        for (String name : List.of("m", "ice")) {
            assertThat(run.node(name).error())
                    .contains(
                            "d is decimal(10,3) in the model and decimal(10,1) in",
                            "d=2.499",
                            "f is double",
                            "nested is")
                    .doesNotContain("fits");
        }
        assertThat(run.node("m").error())
                .contains("k is timestamp")
                .isEqualTo(plan.node("m").error());
        assertThat(shop.sql("select d from m union all select d from ice")).containsExactly("1.0", "1.0");
    }

    @Test
    void textOutgrowsItsFirstLengthAtAnyDepthAndInAKeyAndIsRolledBack() {
        String text = thenLater("'ab'", "'abcdef'");
        shop.model(
                        APPEND + BY_K + ", on_schema_change='fail'",
                        "select %1$s as v, map(array[%1$s], array[array[%1$s]]) as nested, %1$s as k".formatted(text))
                .run(1);
        assertThat(shop.run(2).queries()).isOne();

        assertThat(shop.sql("select v, nested[k][1], k from m order by k"))
                .containsExactly("ab ab ab", "abcdef abcdef abcdef");

        shop.succeeds("rollback", "m");
        assertThat(shop.sql("select v, typeof(k) from m")).containsExactly("ab varchar(2)");
    }

    @Test
    void rowsStayInTheirBucketsWhenTheirTextChangesItsType() {
        String bucketed = APPEND + ", bucketed_by=['v'], bucket_count=7, on_schema_change='sync_all_columns'";
        shop.model(bucketed, "select %s as v".formatted(thenLater("'ab'", "cast('abcd' as varchar)")))
                .model("shrinks", bucketed, "select %s as v".formatted(thenLater("cast('ab' as varchar)", "'abcd'")))
                .run(1);
        shop.run(2);

        assertThat(
                        shop.sql(
                                "select v from (select v from m union all select v from shrinks) where v in ('ab', 'abcd') order by v"))
                .containsExactly("ab", "ab", "abcd", "abcd");
    }

    @Test
    void whatATableCannotHoldIsNamed() {
        String text = TABLE + ", format='textfile', field_delimiter=','";
        Shop.Ended run = shop.model(
                        "text",
                        text,
                        "select 'a' || chr(10) as broken, 'a,b' as split, '\\N' as marker, array[cast('' as varchar)] as lone, 'a;b' as fine")
                .model("micros", TABLE, "select timestamp '2024-01-01 00:00:00.123456' as t")
                .model("millis", TABLE, "select timestamp '2024-01-01 00:00:00.123000' as t")
                .model("wordy", TABLE + BY_K, "select 1 as v, rpad('a', 1100, 'b') as k")
                .fails("run");

        assertThat(run.node("text").error())
                .contains("line break", "broken=a\\n", "column split", "column marker", "column lone")
                .doesNotContain("fine");
        assertThat(run.node("micros").error()).contains("t is timestamp(6)", "t=2024-01-01 00:00:00.123456");
        assertThat(run.node("wordy").error()).contains("too long", "k=abbb", "(1100 characters)");
        assertThat(shop.tables()).containsExactly("millis");
        assertThat(shop.sql("select t from millis")).containsExactly("2024-01-01 00:00:00.123");
    }

    @Test
    void constraintsGateARunAndHoldForTheOldRowsWithTheNew() {
        shop.model(
                        ICEBERG + APPEND + ", contract={'enforced': true}",
                        thenLater(
                                        "select * from (values (1, 1), (2, null)) t(id, v)",
                                        "select * from (values (1, 5), (null, -1)) t(id, v)")
                                + " cross join (values timestamp '2024-01-01 00:00:00.000000 UTC') u(at)")
                .write("models/m.yml", """
                        models:
                          - name: m
                            constraints: [{type: check, name: positive, expression: v > 0}]
                            columns:
                              - {name: id, data_type: integer, constraints: [{type: primary_key}]}
                              - {name: v, data_type: integer}
                              - {name: at, data_type: timestamp(6) with time zone}
                        """);
        assertThat(shop.run(1).status()).isEqualTo(NodeReport.Status.SUCCESS);

        assertThat(shop.error(2))
                .contains(
                        "primary_key (id) has a NULL in 1 row",
                        "id=NULL, v=-1",
                        "primary_key (id) has a repeated value in 1 row",
                        "'positive', check (v > 0) is false in 1 row");
        assertThat(shop.sql("select id from m order by id")).containsExactly("1", "2");
    }

    @Test
    void anOverwriteThatWouldDoubleItsUniqueKeyIsRefusedAndAViewOfAZonedTimeIsRead() {
        shop.model(OVERWRITE + ", unique_key='v'", "select 1 as v, {{ var('n') }} as k")
                .model("zoned", "materialized='view'", "select timestamp '2024-01-01 00:00:00.000 UTC' as at")
                .run(1);

        assertThat(shop.error(2, "--select", "m")).contains("unique_key (v)", "repeated");
        assertThat(rows()).containsExactly("1 1");
        assertThat(shop.sql("select year(at) from zoned")).containsExactly("2024");
    }
}
