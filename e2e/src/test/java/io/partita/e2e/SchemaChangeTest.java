package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchemaChangeTest extends ShopTest {
    private void firstRun(String config, String policy) {
        shop.model(config + ", on_schema_change='" + policy + "'", "select 1 as a, 'x' as b, 1 as k")
                .run();
    }

    private Shop thenSelect(String config, String policy, String columns) {
        return shop.model(config + ", on_schema_change='" + policy + "'", "select " + columns);
    }

    @Test
    void ignoreLeavesANewColumnOutForGood() {
        firstRun(OVERWRITE, "ignore");
        NodeReport ignored = thenSelect(OVERWRITE, "ignore", "9 as extra, 'y' as b, bigint '2' as a, 2 as k")
                .run();
        thenSelect(OVERWRITE, "append_new_columns", "3 as a, 'z' as b, 9 as extra, 3 as k")
                .run();

        assertThat(ignored.warnings()).anyMatch(warning -> warning.contains("extra"));
        assertThat(shop.sql("select * from m order by k")).containsExactly("1 x null 1", "2 y null 2", "3 z 9 3");
    }

    @Test
    void appendedColumnsAreNullInOldRowsAndRollBack() {
        Map<String, String> storages = Map.of(
                "m",
                "",
                "partitioned",
                BY_K,
                "in_orc",
                BY_K + ", format='orc'",
                "bucketed",
                BY_K + ", bucketed_by=['a'], bucket_count=2, force_batch=true");
        storages.forEach((name, storage) -> shop.model(
                name,
                APPEND + storage + ", on_schema_change='append_new_columns'",
                "select {% if var('n') == 1 %} 1 as a, 'x' as b {% else %} 5 as extra, 2 as a {% endif %}, 1 as k"));
        shop.run(1);

        shop.run(2);
        assertThat(storages.keySet())
                .allSatisfy(name -> assertThat(shop.sql("select a, b, extra from " + name + " order by a"))
                        .containsExactly("1 x null", "2 null 5"));

        shop.succeeds("rollback", "--run", "last", "--vars", "{n: 0}");
        assertThat(storages.keySet())
                .allSatisfy(
                        name -> assertThat(shop.sql("select * from " + name)).containsExactly("1 x 1"));
    }

    @Test
    void syncDropsAddsReordersAndWidens() {
        firstRun(OVERWRITE, "sync_all_columns");
        thenSelect(OVERWRITE, "sync_all_columns", "true as c, bigint '5000000000' as a, 2 as k")
                .run();

        assertThat(shop.sql("select * from m order by k")).containsExactly("null 1 1", "true 5000000000 2");
    }

    @Test
    void syncRefusesToDropAColumnOfOrcFiles() {
        String config = OVERWRITE + ", format='orc'";
        firstRun(config, "sync_all_columns");

        assertThat(thenSelect(config, "sync_all_columns", "'y' as b, 2 as k").error(0))
                .contains("--full-refresh");
        assertThat(shop.sql("select * from m")).containsExactly("1 x 1");
    }

    @Test
    void aRebuildMayChangeAnyTypeAndRollBack() {
        shop.model(TABLE + BY_K, "select 1 as v, 1 as k").run();
        shop.model(TABLE + BY_K, "select array['a'] as v, 'one' as k").run();
        assertThat(rows()).containsExactly("one [a]");

        shop.succeeds("rollback", "m");
        assertThat(rows()).containsExactly("1 1");
    }
}
