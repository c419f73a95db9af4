package io.partita.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Loads of one row for each partition k, with its value v. */
class LoadModesTest extends ModelTest {
    private void load(String rows, String out) {
        stack.store().write(stack.root().resolve("in"), rows.getBytes(UTF_8));
        stack.write("loads/m.yml", """
                in: {type: s3, bucket: lake, path_prefix: shop/in, parser: {columns: [{name: k, type: long}, {name: v, type: long}]}}
                out: {type: athena, table: m, %s, range_partitioning: {field: k, range: {start: 0, end: 99, interval: 1}}}
                """.formatted(out));
    }

    @Test
    void aNullInARequiredColumnIsABadRow() {
        load("1,1\n2,\n", "column_options: [{name: v, mode: REQUIRED}]");

        assertThat(error(0)).contains("line 2, column v", "REQUIRED");
    }

    @Test
    void theBackupOutlivesTheFilesThatItWasCopiedFrom() {
        stack.write("models/m.yml", "models: [{name: m, config: {meta: {retain_hours: 0}}}]");
        for (int generation = 1; generation <= 3; generation++) {
            load(generation + ",7\n", "mode: replace_backup, table_old: m_old");
            run(keyed(0, "load" + generation));
        }
        // What a load replaced stays until the next run has seen that it was reported.
        run(keyed(0, "load3"));

        assertThat(rows()).containsExactly("3 7");
        assertThat(stack.sql("select k from m_old")).containsExactly("2");
        assertThat(stack.files()).hasSize(2);
    }
}
