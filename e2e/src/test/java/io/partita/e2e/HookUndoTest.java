package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What hooks do to their model's own table is taken back with the run. */
class HookUndoTest extends ShopTest {
    private static final String SELECT =
            "select {{ var('n') }} / {{ var('gate', 1) }} as v, 2 as k union all select {{ var('n') }}, 1";
    private static final String MARK = "insert into {{ this }} values (9, 9), (8, 1)";

    static Stream<Arguments> tables() {
        return Stream.of(
                Arguments.of("", "alter table {{ this.render_hive() }} drop partition (k = 2)"),
                Arguments.of(ICEBERG, "delete from {{ this }} where k = 2"));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void aFailureAndARollbackBringBackWhatHooksChanged(String type, String delete) {
        String hooks = ", pre_hook=\"{% if is_incremental() %}" + delete
                + "{% endif %}\", post_hook=\"{% if var('n') > 1 %}" + MARK + "{% endif %}\"";
        shop.model(type + APPEND + BY_K + hooks, SELECT).run(1);

        assertThat(shop.fails("run", "--vars", "{n: 2, gate: 0}").node("m").error())
                .containsIgnoringCase("zero");
        assertThat(rows()).containsExactly("1 1", "2 1");

        shop.write("tests/never.sql", "select * from {{ ref('m') }}").fails("build", "--vars", "{n: 2}");
        assertThat(rows()).as("after a failed test").containsExactly("1 1", "2 1");

        shop.run(2);
        assertThat(rows()).containsExactly("1 1", "1 2", "1 8", "2 2", "9 9");

        shop.succeeds("rollback", "m", "--vars", "{n: 0}");
        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void aPreHookMayNotDropItsIcebergTable() {
        shop.model(ICEBERG + TABLE + ", pre_hook='drop table if exists {{ this.render_hive() }}'", SELECT)
                .run(1);

        assertThat(shop.error(2)).contains("deletes its files at once");
        assertThat(rows()).containsExactly("1 1", "2 1");
    }
}
