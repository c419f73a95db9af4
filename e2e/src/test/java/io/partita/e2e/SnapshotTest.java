package io.partita.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import io.partita.spi.TableDefinition;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** dbt's snapshots. The one under test is {@code m}. */
class SnapshotTest extends ShopTest {
    private static final String BY_TIME = "strategy='timestamp', unique_key='id', updated_at='t'";

    private void define(String config, String select) {
        shop.write(
                "snapshots/m.sql",
                "{% snapshot m %}{{ config(" + ICEBERG + config + ") }}\n" + select + " -- end\n{% endsnapshot %}");
    }

    private NodeReport take(String config, String select) {
        define(config, select);
        return shop.succeeds("snapshot").node("m");
    }

    private String error(String config, String select) {
        define(config, select);
        return shop.fails("snapshot").node("m").error();
    }

    /** Rows of an id, a value and a day of January 2024, which becomes a timestamp in milliseconds. */
    private static String dated(String rows) {
        return "select id, v, date_add('day', d, timestamp '2023-12-31 00:00:00.000') as t from (values %s) x(id, v, d)"
                .formatted(rows);
    }

    private List<String> history() {
        return shop.sql("select id, v, day(dbt_valid_from), day(dbt_valid_to) from m order by 1, 3");
    }

    private static String md5(String text) throws NoSuchAlgorithmException {
        return HexFormat.of()
                .withUpperCase()
                .formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
    }

    @Test
    void theTimestampStrategyKeepsItsHistoryThroughAFullRefreshAndIsRolledBack() throws NoSuchAlgorithmException {
        assertThat(take(BY_TIME, dated("(1, 'a', 1), (2, 'b', 1), (3, 'c', 1)")).kind())
                .isEqualTo("snapshot");
        assertThat(shop.sql("select dbt_scd_id from m where id = 1")).containsExactly(md5("1|2024-01-01 00:00:00.000"));

        define(BY_TIME, dated("(1, 'new', 5), (2, 'same time', 1), (4, 'd', 2)"));
        assertThat(shop.succeeds("build", "--full-refresh").node("m").warnings())
                .singleElement()
                .asString()
                .contains("does not rebuild");
        assertThat(history()).containsExactly("1 a 1 5", "1 new 5 null", "2 b 1 null", "3 c 1 null", "4 d 2 null");
        assertThat(shop.succeeds("run").report().models()).isEmpty();

        shop.succeeds("rollback", "m");
        assertThat(history()).containsExactly("1 a 1 null", "2 b 1 null", "3 c 1 null");
    }

    @Test
    void theCheckStrategyRecordsNullsDeletionsReturnsAndNewColumns() {
        String config = """
                strategy='check', check_cols='all', unique_key=['id', '"group"'], hard_deletes='new_record',
                dbt_valid_to_current="date '9999-12-31'", snapshot_meta_column_names={'dbt_valid_to': 'Until'}""";
        String select = "select *, 'g' as \"group\" %s from (values %s) x(id, v)";
        take(config, select.formatted("", "(1, 'a'), (2, 'b'), (3, null), (4, 'd')"));
        take(config, select.formatted("", "(1, cast(null as varchar)), (3, null)"));
        take(config, select.formatted(", 7 as extra", "(1, null), (2, 'b'), (3, null)"));

        // The last figure says that each version ends where the next begins, and only the newest is current.
        assertThat(shop.sql("""
                        select id, v, extra, dbt_is_deleted, "until" = coalesce(
                          lead(dbt_valid_from) over (partition by id order by dbt_valid_from), date '9999-12-31')
                        from m order by id, dbt_valid_from"""))
                .containsExactly(
                        "1 a null False true",
                        "1 null null False true",
                        "1 null 7 False true",
                        "2 b null False true",
                        "2 b null True true",
                        "2 b 7 False true",
                        "3 null null False true",
                        "3 null 7 False true",
                        "4 d null False true",
                        "4 d null True true");
    }

    @Test
    void aTableFromDbtIsContinuedEvenWithTwoCurrentVersionsOfAKey() {
        shop.sql("""
                create table m with (table_type = 'ICEBERG', is_external = false, location = '%s', partitioning = array['v']) as
                select *, to_hex(md5(to_utf8('k' || cast(id as varchar) || '|' || cast(t as varchar)))) as dbt_scd_id,
                  t as dbt_updated_at, t as dbt_valid_from, nullif(t, t) as dbt_valid_to
                from (select id, v, cast(t as timestamp(6)) as t from (%s))""".formatted(
                        shop.dataDir.resolve(shop.database).resolve("m").folderUri(),
                        dated("(1, 'a', 1), (1, 'a', 1), (1, 'b', 2), (2, 'c', 1), (3, 'd', 1)")));
        String config = """
                strategy='timestamp', unique_key="'k' || cast(id as varchar)", updated_at='t',
                invalidate_hard_deletes=true, partitioned_by=['v']""";

        take(
                config,
                "select id, v, cast(t as timestamp(6)) as t from (%s)".formatted(dated("(1, 'e', 3), (2, 'c', 1)")));
        assertThat(history())
                .startsWith("1 a 1 3", "1 a 1 3", "1 b 2 3", "1 e 3 null", "2 c 1 null")
                .hasSize(6);
        assertThat(shop.sql("select id from m where year(dbt_valid_to) > 2024")).containsExactly("3");
    }

    /** The last figure of each version says that it ends no later than the next begins, and no earlier than it began. */
    private List<String> versions(String table, String key) {
        return shop.sql("""
                select %2$s, v, dbt_valid_to is null, coalesce(dbt_valid_to between dbt_valid_from and coalesce(
                  lead(dbt_valid_from) over (partition by %2$s order by dbt_valid_from nulls first), dbt_valid_to), true)
                from %1$s order by %2$s, dbt_valid_from nulls first""".formatted(table, key));
    }

    @Test
    void aRowWithoutANewTimeStillHasOneCurrentVersionWhenItChangesOrReturns() {
        String select = "{% if var('n') == 1 %}"
                + dated("(1, 'undated', null), (2, 'undated', null), (3, 'gone', 1), (4, 'old', 1)")
                + "{% elif var('n') == 2 %}"
                + dated("(1, 'dated', 2), (2, 'changed', null), (4, 'same time', 1)")
                + "{% else %}"
                + dated("(1, 'dated', 2), (2, 'changed', null), (3, 'gone', 1), (4, 'later', 3)")
                + "{% endif %}";
        define(BY_TIME + ", hard_deletes='invalidate'", select);
        shop.write(
                "snapshots/checked.sql",
                "{% snapshot checked %}{{ config(" + ICEBERG
                        + "strategy='check', check_cols=['v'], unique_key='id', updated_at='t', hard_deletes='invalidate') }}"
                        + select + "{% endsnapshot %}");

        for (int n = 1; n <= 3; n++) {
            shop.succeeds("snapshot", "--vars", "{n: " + n + "}");
        }

        List<String> inBoth = List.of(
                "1 undated false true",
                "1 dated true true",
                "2 undated false true",
                "2 changed true true",
                "3 gone false true",
                "3 gone true true",
                "4 old false true");
        assertThat(versions("m", "id"))
                .startsWith(inBoth.toArray(String[]::new))
                .endsWith("4 later true true")
                .hasSize(8);
        assertThat(versions("checked", "id"))
                .startsWith(inBoth.toArray(String[]::new))
                .endsWith("4 same time false true", "4 later true true")
                .hasSize(9);
        assertThat(shop.sql("select count(distinct dbt_scd_id) from checked")).containsExactly("9");
    }

    @Test
    void keysThatRunTogetherStayApartEvenWhereDbtGaveThemOneId() throws NoSuchAlgorithmException {
        String select = """
                select a, b, v, date_add('day', d, timestamp '2023-12-31 00:00:00.000000') as t from (values %s) x(a, b, v, d)""";
        shop.sql("""
                create table m with (table_type = 'ICEBERG', is_external = false, location = '%s') as
                select *, to_hex(md5(to_utf8(a || '|' || b || '|' || cast(t as varchar)))) as dbt_scd_id,
                  t as dbt_updated_at, t as dbt_valid_from, nullif(t, t) as dbt_valid_to
                from (%s)""".formatted(
                        shop.dataDir.resolve(shop.database).resolve("m").folderUri(),
                        select.formatted("('x|y', 'z', 'old', 1), ('x', 'y|z', 'kept', 1)")));

        take(
                "strategy='timestamp', unique_key=['a', 'b'], updated_at='t'",
                select.formatted(
                        "('x|y', 'z', 'new', 2), ('x', 'y|z', 'kept', 1), ('p|q', 'r', 'one', 1), ('p', 'q|r', 'two', 1)"));

        assertThat(versions("m", "a"))
                .containsExactly(
                        "p two true true",
                        "p|q one true true",
                        "x kept true true",
                        "x|y old false true",
                        "x|y new true true");
        assertThat(shop.sql("select distinct dbt_scd_id from m where v in ('new', 'one', 'two')"))
                .hasSize(3)
                .contains(md5("x|y|z|2024-01-02 00:00:00.000000"), md5("p|q|r|2024-01-01 00:00:00.000000"));
    }

    @Test
    void aYamlSnapshotHasHooksTestsAndChildren() {
        shop.model("base", "materialized='ephemeral'", "select 1 as k, {{ var('n') }} as v")
                .model("latest", "", "select v from {{ ref('m') }} where dbt_valid_to is null")
                .write("snapshots/m.yml", """
                        snapshots:
                          - name: m
                            relation: ref('base')
                            config:
                              table_type: iceberg
                              strategy: check
                              check_cols: [V]
                              unique_key: k
                              pre_hook: create or replace view before as select 1 as x
                              post_hook: "create or replace view after as select k from {{ this }}"
                            columns: [{name: k, data_tests: [unique]}]
                        """)
                .succeeds("build", "--vars", "{n: 1}");
        assertThat(shop.tables()).containsExactly("after", "before", "latest", "m");

        Shop.Ended ended = shop.fails("build", "--vars", "{n: 2}");
        assertThat(ended.node("m").error()).contains("unique_m_k");
        assertThat(ended.node("latest").status()).isEqualTo(NodeReport.Status.SKIPPED);
        assertThat(shop.sql("select v from latest")).containsExactly("1");
    }

    @Test
    void whatCannotBeRecordedIsRefusedWithAWayOutThatKeepsTheHistory() {
        String good = dated("(1, 'a', 1)");
        take(BY_TIME, good);
        shop.sql("update m set v = 'b'");
        TableDefinition before = shop.table();

        assertThat(error(BY_TIME, dated("(7, 'a', 1), (7, 'b', 2), (null, 'c', 1)")))
                .contains("snapshots/m.sql", "id=7 (2 rows)", "id=NULL (1 row)", "2 in all");
        assertThat(error("strategy='check', unique_key='id', check_cols=['w']", good))
                .contains("check_cols names [w]", "[id, v, t]");
        assertThat(error(BY_TIME + ", hard_deletes='new_record'", good)).contains("[dbt_is_deleted]", "ALTER TABLE");
        assertThat(error(BY_TIME + ", partitioned_by=['v']", good)).contains("Change partitioned_by back");
        assertThat(error(BY_TIME, dated("(1, 2, 2)"))).contains("Cast it to varchar");
        assertThat(shop.fails("rollback", "m").node("m").error())
                .contains("someone else has written")
                .doesNotContain("refresh");
        assertThat(shop.table()).isEqualTo(before);
    }
}
