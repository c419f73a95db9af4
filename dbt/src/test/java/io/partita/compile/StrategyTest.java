package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.PartitaException;
import io.partita.project.Constraint;
import io.partita.project.Node;
import io.partita.project.Strategy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings under which a run would lose or double rows are refused, and their harmless neighbours are not. */
class StrategyTest extends SampleProject {
    private static final String OVERWRITE =
            "{{ config(materialized='incremental', incremental_strategy='insert_overwrite') }}\n";

    private Node configured(String arguments) {
        String spelt = arguments.replace("ICEBERG", "table_type='iceberg'").replace("AS ", "incremental_strategy=");
        model("m", "{{ config(materialized='incremental', " + spelt + ") }} select 1");
        return node("m");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ICEBERG, partitioned_by=['bucket(id, 4)']                            | must name its 'incremental_strategy'
            ICEBERG, partitioned_by='d'                                          | must name its 'incremental_strategy'
            unique_key='id'                                                      | 'unique_key' is set, but this model appends
            AS 'append', unique_key=['id', 'd'], partitioned_by='d'              | 'unique_key' is set, but this model appends
            AS 'insert_overwrite', unique_key='id'                               | 'unique_key' is set, but this model appends
            ICEBERG, AS 'append', unique_key='id'                                | 'unique_key' is set, but this model appends
            unique_key=['id', 'd'], partitioned_by='d'                           | would lose the rows
            ICEBERG, delete_condition='src.gone'                                 | 'delete_condition' is set
            AS 'append', insert_condition='src.is_new'                           | 'insert_condition' is set
            partitioned_by='d', merge_update_columns=['v']                       | 'merge_update_columns' is set
            partition_by={'field': 'd'}                                          | Write 'partitioned_by'
            ICEBERG, strategy='merge'                                            | Write 'incremental_strategy'
            incremental_stategy='append', partitioned_by='d'                     | Write 'incremental_strategy'
            AS 'append', unique_keys=['id']                                      | Write 'unique_key'
            event_time='t', begin='2024-01-01', batch_size='day'                 | incremental_strategy='microbatch'
            """)
    void refusesWhatWouldLoseOrDoubleRows(String arguments, String message) {
        assertThat(configured(arguments).refusal()).contains("models/m.sql", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ICEBERG                                                                          | APPEND
            partitioned_by='d'                                                               | INSERT_OVERWRITE
            unique_key=none, merge_update_columns=[], delete_condition=''                    | APPEND
            unique_key='D', partitioned_by='d'                                               | INSERT_OVERWRITE
            AS 'insert_overwrite', unique_key=['id', 'd'], partitioned_by='d'                | INSERT_OVERWRITE
            ICEBERG, AS 'insert_overwrite', unique_key=['id', 't'], partitioned_by='day(t)'  | INSERT_OVERWRITE
            AS 'append', partition_by={'field': 'd'}                                         | APPEND
            partitioned_by='d', partition_by={'field': 'd'}, partitions_limit=5              | INSERT_OVERWRITE
            """)
    void acceptsWhatKeepsEachRowOnce(String arguments, Strategy strategy) {
        Node node = configured(arguments);

        assertThat(node.refusal()).isNull();
        assertThat(node.config().strategy()).isEqualTo(strategy);
        assertThat(node.config().constraints()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AS 'insert_overwrite'", "ICEBERG, AS 'insert_overwrite'"})
    void aKeyThatCanMoveBetweenPartitionsIsTestedBeforeAnOverwrite(String arguments) {
        assertThat(configured(arguments + ", unique_key='id', partitioned_by='d'")
                        .config()
                        .constraints())
                .singleElement()
                .matches(constraint -> constraint.kind() == Constraint.Kind.UNIQUE
                        && constraint.columns().equals(List.of("id")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 1",
                "select '{{ this }}' -- {{ this }}",
                "select {{ adapter.get_columns_in_relation(this) | length }}",
                "with m as (select 1) select * from m"
            })
    void anOverwriteWithoutPartitionsMayOnlyBuildItsTableAfresh(String sql) {
        model("m", OVERWRITE + sql);
        String first = compile("m");
        warehouse.addTable("m");

        assertThatThrownBy(() -> compile("m"))
                .isInstanceOf(PartitaException.class)
                .hasMessageContainingAll("models/m.sql", "partitioned_by", "incremental_strategy='append'");
        assertThat(compile("m", run(true, Map.of(), null))).isEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select max(id) from {{ this }}",
                "select max(id) from {{ this.schema }}.{{ this.identifier }}",
                "{% do run_query('select max(id) from ' ~ this) %} select 1"
            })
    void anOverwriteWithoutPartitionsAppendsIfItReadsItsOwnTable(String sql) {
        model("m", OVERWRITE + sql);
        warehouse.addTable("m");

        assertThat(compile("m")).startsWith("select");
        assertThat(node("m").config().strategy()).isEqualTo(Strategy.APPEND);
    }

    @Test
    void theDefaultStrategyAppendsWithoutReadingItsOwnTable() {
        warehouse.addTable("m");

        assertThat(render("{{ config(materialized='incremental') }} select 1")).isEqualTo("select 1");
    }
}
