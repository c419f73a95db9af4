package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.ICEBERG;
import static io.partita.sweep.Configs.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.spi.TableDefinition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The changes of columns that {@code on_schema_change} refuses, in Hive and Iceberg tables. */
class SchemaPolicyTest extends ModelTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "fail | cast(2 as bigint) as a, 3 as extra | new: extra int; missing: b; a was int and is now bigint",
                "ignore | 2 as a | missing: b",
                "sync_all_columns | 'two' as a, 'y' as b | --full-refresh"
            })
    void aRefusalSaysWhyAndChangesNothing(String policy, String columns, String reasons) {
        String config = OVERWRITE + ", on_schema_change='" + policy + "'";
        stack.model(config, "select 1 as a, 'x' as b, k from unnest(array[1]) t(k)");
        run(0);
        stack.model(config, "select " + columns + ", k from unnest(array[1]) t(k)");

        assertThat(error(0)).contains(reasons.split("; ", -1));

        assertThat(stack.sql("select * from m")).containsExactly("1 x 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "ignore | '1' as id, 'a' as v | id was int and is now string",
                "ignore | 1 as id | missing: v; 'ignore'",
                "fail | cast(1 as bigint) as id, 2 as extra | widen id; add extra; drop v; 'fail'"
            })
    void soDoesOneForAnIcebergTable(String policy, String columns, String reasons) {
        String config = ICEBERG + APPEND + ", on_schema_change='" + policy + "'";
        stack.model(config, "select id, 'a' as v from unnest(array[1]) t(id)");
        run(0);
        TableDefinition before = stack.catalog().get(stack.table());
        stack.model(config, "select " + columns + " from unnest(array[1]) t(k)");

        assertThat(error(0)).contains(reasons.split("; ", -1));

        assertThat(stack.catalog().get(stack.table())).isEqualTo(before);
    }
}
