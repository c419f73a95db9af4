package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import io.partita.base.S3Path;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The ways of writing an Iceberg table. */
class IcebergTest extends ShopTest {
    private static final String MERGE_BY_ID = ICEBERG + MERGE + ", unique_key='id'";

    @Test
    void aTableIsRebuiltByOneQueryAndRolledBack() {
        shop.model(ICEBERG + TABLE + BY_K, TWO_ROWS);

        assertThat(shop.run(1))
                .extracting(NodeReport::queries, NodeReport::rows, NodeReport::partitionsCreated)
                .containsExactly(1, 2L, 2);
        shop.run(2);
        assertThat(shop.table().isIceberg()).isTrue();
        assertThat(rows()).containsExactly("2 2", "3 2");

        shop.succeeds("rollback", "m", "--vars", "{n: 0}");
        assertThat(rows()).containsExactly("1 1", "2 1");
        assertThat(shop.tables()).containsExactly("m");
    }

    @Test
    void anOverwriteDropsWholeFilesInOneSnapshot() {
        shop.model(ICEBERG + OVERWRITE, TWO_ROWS);
        shop.run(1);

        assertThat(shop.run(2))
                .extracting(NodeReport::partitionsCreated, NodeReport::partitionsReplaced)
                .containsExactly(1, 1);
        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
        assertThat(shop.sql("select operation from \"m$snapshots\" order by committed_at"))
                .containsExactly("append", "overwrite");
        assertThat(shop.sql("select distinct content from \"m$files\"")).containsExactly("0");

        shop.succeeds("rollback", "m", "--vars", "{n: 0}");
        assertThat(rows()).containsExactly("1 1", "2 1");
        shop.succeeds("rollback", "m", "--vars", "{n: 0}");
        assertThat(shop.tables()).isEmpty();
    }

    @Test
    void aMergeFollowsItsConditionsAndRules() {
        String config = ICEBERG + MERGE + """
                , unique_key=['order', '"Group"'], delete_condition="src.op = 'gone' -- why",
                update_condition='src.n > 0', insert_condition="src.op = 'put' or src.op = 'add'",
                incremental_predicates=['target.n < 50 or target.n is null'], merge_exclude_columns=['since'],
                merge_update_columns_default_rule='coalesce',
                merge_update_columns_rules={'N': 'sum', 'tags': 'append_distinct', 'seen': 'sum', 'top': 'greatest(_new_, _old_)'}""";
        String select = """
                select id as "order", 'g' as "group", n, note, {{ var('n') }} as since, array[note] as tags,
                  map(array['a'], array[n]) as seen, n as top %s
                from (values %s) t(id, n, note, op)""";
        shop.model(config, select.formatted("", "(1, 5, 'a', ''), (2, 5, 'b', ''), (3, 5, 'c', ''), (4, 99, 'd', '')"));
        shop.run(1);

        shop.model(config, select.formatted(", op", """
                (1, 2, null, 'put'), (2, 0, 'x', 'put'), (3, 1, 'x', 'gone'), (4, 1, 'x', 'skip'), (5, 1, 'e', 'add'), (6, 1, 'f', 'gone')"""));
        assertThat(shop.run(2).rows()).isEqualTo(3);

        assertThat(shop.sql("select \"order\", n, note, since, cardinality(tags), seen['a'], top from m order by 1"))
                .containsExactly("1 7 a 1 2 7 5", "2 5 b 1 1 5 5", "4 99 d 1 1 99 99", "5 1 e 2 1 1 1");
    }

    @Test
    void duplicateAndNullKeysFailBeforeAnyChange() {
        String bad = "select * from (values (1, 'a'), (7, 'b'), (7, 'c'), (null, 'd')) t(id, v)";
        shop.model(MERGE_BY_ID, bad);
        assertThat(shop.error(0)).contains("id=7 (2 rows)", "id=NULL (1 row)", "2 in all");
        assertThat(shop.tables()).isEmpty();

        shop.model(MERGE_BY_ID, "select 1 as id, 'old' as v").run();
        TableDefinition before = shop.table();
        shop.model(MERGE_BY_ID, bad);
        assertThat(shop.error(0)).contains("id=7 (2 rows)");
        shop.model(MERGE_BY_ID, "select 1 as key, 'old' as v");
        assertThat(shop.error(0)).contains("unique_key names id", "key, v");
        assertThat(shop.table()).isEqualTo(before);
    }

    @Test
    void hiddenPartitionsPastAHundredAreOneCommitInWhichRowsMayMove() {
        shop.model(MERGE_BY_ID + ", partitioned_by=['day(at)', 'bucket(name, 3)']", """
                select i as id, 'n' || cast(i as varchar) as name, {{ var('n') }} as v,
                  date_add('day', i % 40 + {{ var('n') }}, timestamp '2024-01-01 10:00:00.123456') as "at"
                from unnest(sequence({{ var('n') }}, {{ var('n') }} + 299)) t(i)""");
        NodeReport created = shop.run(0);
        NodeReport merged = shop.run(50);

        assertThat(List.of(created.batches(), merged.batches())).containsOnly(2);
        assertThat(
                        shop.sql(
                                "select v, count(*), count(distinct id), cast(min(\"at\") as varchar) from m group by 1 order by 1"))
                .containsExactly("0 50 50 2024-01-01 10:00:00.123456", "50 300 300 2024-02-20 10:00:00.123456");
        assertThat(shop.sql(
                        "select count(*) from \"m$snapshots\" where element_at(summary, 'added-records') is not null"))
                .containsExactly("2");
    }

    @Test
    void aMergeThatKeepsThePartitionColumnIsBatchedByWhereItWrites() {
        String config = MERGE_BY_ID + BY_K + ", merge_update_columns=['v'], partitions_limit=3";
        shop.model(config, "select i as id, i as k, 1 as v from unnest(sequence(1, 4)) t(i)")
                .run();
        shop.model(config, "select i as id, 0 as k, 2 as v from unnest(sequence(1, 5)) t(i)");

        assertThat(shop.run().batches()).isEqualTo(2);
        assertThat(shop.sql("select count(*), count(distinct k), min(v) from m"))
                .containsExactly("5 5 2");
    }

    @Test
    void typesThatIcebergLacksAreWidened() {
        shop.model(ICEBERG + APPEND + ", partitioned_by=['hour(at)'], force_batch=(var('n') == 1)", """
                select timestamp '2024-01-01 10:00:00' as "at", cast(row(1, 'a') as row("timestamp" smallint, c char(1))) as "tinyint"
                """);
        shop.run(1);
        shop.run(2);

        assertThat(shop.sql("select typeof(\"at\"), \"tinyint\".\"timestamp\", typeof(\"tinyint\".c) from m"))
                .containsExactly("timestamp(6) 1 varchar", "timestamp(6) 1 varchar");
    }

    @Test
    void aTableWithNoRowsIsWrittenAndRolledBack() {
        shop.model(ICEBERG + OVERWRITE, TWO_ROWS + " where {{ var('n') }} > 1").run(1);
        shop.run(2);

        shop.succeeds("rollback", "m", "--vars", "{n: 0}");

        assertThat(rows()).isEmpty();
    }

    @Test
    void testsSeeTheTableAsItWouldBeAndAFailureLeavesNoTrace() {
        shop.model(ICEBERG + APPEND, TWO_ROWS)
                .write("models/m.yml", "models: [{name: m, columns: [{name: k, data_tests: [unique]}]}]");
        shop.succeeds("build", "--vars", "{n: 1}");
        Set<S3Path> files = shop.files();

        assertThat(shop.fails("build", "--vars", "{n: 2}").node("m").error()).contains("unique_m_k");
        assertThat(shop.files()).isEqualTo(files);
        shop.succeeds("build", "--vars", "{n: 3}");
        assertThat(rows()).containsExactly("1 1", "2 1", "3 3", "4 3");
    }

    @Test
    void aTableThatSomeoneElseBuiltIsTakenOverUnlessItsPartitioningDiffers() {
        shop.sql("""
                create table m with (table_type = 'ICEBERG', is_external = false, location = '%s', partitioning = array['bucket(k, 4)'])
                as select 0 as v, 0 as k""".formatted(shop.dataDir.resolve(shop.database).resolve("m").folderUri()));
        shop.model(ICEBERG + APPEND + BY_K, TWO_ROWS);
        assertThat(shop.error(1)).contains("[bucket(k, 4)]", "[k]", "--full-refresh");

        shop.model(ICEBERG + APPEND + ", partitioned_by=['bucket(4, k)']", TWO_ROWS)
                .run(1);
        shop.sql("insert into m values (9, 9)");
        assertThat(rows()).containsExactly("0 0", "1 1", "2 1", "9 9");
        assertThat(shop.fails("rollback", "m", "--vars", "{n: 0}").node("m").error())
                .contains("someone else has written");
    }
}
