package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.Json;
import io.partita.project.IcebergConfig;
import io.partita.project.MergeConfig;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.project.PartitionTerm;
import io.partita.project.PartitionTerm.Transform;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergConfigTest extends SampleProject {
    private Node configured(String arguments) {
        model("m", "{{ config(materialized='incremental', table_type='iceberg', " + arguments + ") }} select 1");
        return node("m");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Region               | IDENTITY | region | 0  | region
            "Sold At"            | IDENTITY | sold at | 0 | "sold at"
            YEAR( at )           | YEAR     | at     | 0  | year(at)
            month(`at`)          | MONTH    | at     | 0  | month(at)
            day ("a,b")          | DAY      | a,b    | 0  | day("a,b")
            hour(at)             | HOUR     | at     | 0  | hour(at)
            bucket(id, 16)       | BUCKET   | id     | 16 | bucket(id, 16)
            bucket(16,id)        | BUCKET   | id     | 16 | bucket(id, 16)
            truncate(name , 2)   | TRUNCATE | name   | 2  | truncate(name, 2)
            """)
    void readsAPartitionTermAndSpellsItForACtas(
            String written, Transform transform, String column, int width, String spelled) {
        assertThat(configured("incremental_strategy='append', partitioned_by=['" + written + "']")
                        .config()
                        .iceberg()
                        .partitioning())
                .singleElement()
                .isEqualTo(new PartitionTerm(transform, column, width))
                .hasToString(spelled);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a, b", "day()", "day(a, 2)", "day(month(a))", "bucket(a)", "bucket(a, 99999999999)"})
    void refusesAMalformedPartitionTerm(String written) {
        assertThat(configured("partitioned_by=['" + written + "']").refusal())
                .contains("models/m.sql", "'partitioned_by' has '" + written + "'");
    }

    @Test
    void readsEveryKeyAndSurvivesJson() {
        Node node = configured("""
                incremental_strategy='merge', unique_key=['Id', '"Order"'], partitioned_by=['bucket(id, 4)'],
                format='avro', write_compression='GZIP', incremental_predicates=['target.n > 0'],
                insert_condition='src.a', update_condition='src.b', delete_condition='src.c',
                merge_exclude_columns=['Since'], merge_update_columns_rules={'N': 'sum'},
                merge_update_columns_default_rule='coalesce', meta={'renamed_columns': {'Old': 'New'}}""");

        assertThat(node.warnings()).isEmpty();
        assertThat(node.config().iceberg())
                .isEqualTo(new IcebergConfig(
                        List.of(new PartitionTerm(Transform.BUCKET, "id", 4)),
                        new MergeConfig(
                                List.of("id", "order"),
                                List.of("target.n > 0"),
                                "src.a",
                                "src.b",
                                "src.c",
                                List.of(),
                                List.of("since"),
                                Map.of("n", "sum"),
                                "coalesce"),
                        Map.of("old", "new"),
                        null));
        assertThat(Json.read(Json.text(node.config()), NodeConfig.class)).isEqualTo(node.config());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bucketed_by=['id']                             | 'bucketed_by' has no effect on an Iceberg table. Put bucket(
            field_delimiter=';'                            | 'field_delimiter' has no effect on an Iceberg table
            check_cols='all'                               | only a snapshot uses it
            """)
    void warnsOfAKeyWithoutEffect(String arguments, String warning) {
        assertThat(configured(arguments).warnings()).singleElement().asString().contains("models/m.sql", warning);
    }

    @Test
    void warnsThatAHiveTableRenamesNothing() {
        model("m", "{{ config(materialized='table', meta={'renamed_columns': {'a': 'b'}}) }} select 1");

        assertThat(node("m").warnings()).singleElement().asString().contains("'meta.renamed_columns' has no effect");
    }
}
