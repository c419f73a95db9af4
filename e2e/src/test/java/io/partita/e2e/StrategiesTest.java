package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrategiesTest extends ShopTest {
    @Test
    void noRowsStillMakeTheTableAndLaterChangeNothing() {
        Map<String, String> configs =
                Map.of("m", APPEND, "overwritten", OVERWRITE, "batched", OVERWRITE + ", force_batch=true");
        configs.forEach((name, config) -> shop.model(name, config, "select 1 as v, 7 as k where {{ var('n') }} = 1"));

        shop.run(0);
        assertThat(configs.keySet()).allSatisfy(name -> assertThat(rowsIn(name)).isEmpty());

        shop.run(1);
        shop.run(2);
        assertThat(configs.keySet()).allSatisfy(name -> assertThat(rowsIn(name)).containsExactly("7 1"));
    }

    @Test
    void aModelCanTurnFromViewToTableAndBack() {
        shop.model("materialized='view'", TWO_ROWS).run(1);
        assertThat(shop.table().isView()).isTrue();
        shop.model(OVERWRITE, TWO_ROWS).run(2);
        assertThat(rows()).containsExactly("2 2", "3 2");
        shop.model("materialized='view'" + BY_K, TWO_ROWS).run(3);
        assertThat(rows()).containsExactly("3 3", "4 3");

        shop.succeeds("rollback", "m");
        assertThat(rows()).containsExactly("2 2", "3 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", force_batch=true"})
    void aFileWithABomCrlfACommentAndASemicolonRuns(String batching) {
        shop.write(
                        "models/m.sql",
                        "\uFEFF{{ config(" + TABLE + BY_K + batching
                                + ") }}\r\nselect 7 as k,\r\n ';' as v -- it's; done\r\n; -- the end\r\n")
                .run();

        assertThat(rows()).containsExactly("7 ;");
    }
}
