package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.TableName;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataTestsTest extends SampleProject {
    private void declare(String tests) {
        model("orders", "select 1");
        model("customers", "select 1");
        write("models/schema.yml", "models: [{name: orders, columns: [{name: id, data_tests: [" + tests + "]}]}]");
    }

    private CompiledTest compileTest(String name, RunContext run) {
        Project project = load();
        return project.compileTest(node(project, name), run);
    }

    @Test
    void foldsEverySettingIntoTheVerdict() {
        declare("{not_null: {config: {where: id > 0, limit: 10, warn_if: '> 1', error_if: '> 5'}}}");

        assertThat(squeeze(compileTest("not_null_orders_id", run()).verdictSql()))
                .isEqualTo(
                        "select cast(coalesce(count(*), 0) as bigint) as failures, coalesce(count(*), 0) > 1 as should_warn,"
                                + " coalesce(count(*), 0) > 5 as should_error from ( select * from ( select id from"
                                + " (select * from db.orders where id > 0) dbt_subquery where id is null ) limit 10 ) dbt_internal_test");
    }

    @Test
    void aWarningNeverBecomesAnError() {
        declare("{unique: {severity: warn}}");

        assertThat(compileTest("unique_orders_id", run()).verdictSql()).contains("false as should_error");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{accepted_values: {values: [a, 1]}}",
                "{accepted_values: {arguments: {values: [a, 1]}}}",
                "{test_name: accepted_values, values: [a, 1]}"
            })
    void readsEachWayOfWritingArguments(String test) {
        declare(test);

        assertThat(compile("accepted_values_orders_id__a__1")).endsWith("not in ('a','1')");
    }

    @Test
    void aTestDependsOnItsSubjectFirstAndReadsStandIns() {
        declare("{relationships: {name: known, to: ref('customers'), field: id}}");
        Map<TableName, TableName> standIns = Map.of(new TableName("db", "orders"), new TableName("db", "staged"));

        assertThat(node("known").dependsOn()).containsExactly("model.shop.orders", "model.shop.customers");
        assertThat(compile("known", run(false, standIns, null)))
                .contains("db.staged", "db.customers")
                .doesNotContain("db.orders");
    }

    @Test
    void aProjectDefinesItsOwnGenericTests() {
        declare("{above: {floor: \"{{ var('floor', 3) }}\", name: high}}");
        write("tests/generic/above.sql", """
                {% test above(model, column_name, floor) %}{{ config(severity='warn') }}
                select * from {{ model }} where {{ column_name }} <= {{ floor + 1 }}
                {% endtest %}""");

        assertThat(squeeze(compileTest("high", run()).verdictSql())).contains("false as should_error", "where id <= 4");
    }

    @Test
    void aSingularTestMayEndInASemicolon() {
        write("tests/empty.sql", "select 1; -- done");

        assertThat(squeeze(compileTest("empty", run()).sampleSql())).isEqualTo("select * from ( select 1 ) limit 5");
    }

    @Test
    void aSourcesTestIsNamedAsInDbt() {
        write(
                "models/sources.yml",
                "sources: [{name: raw, tables: [{name: log, columns: [{name: id, tests: [not_null]}]}]}]");

        assertThat(compile("source_not_null_raw_log_id")).isEqualTo("select id from raw.log where id is null");
    }

    @Test
    void anUnknownTestIsRefusedWithASuggestion() {
        declare("uniqe");

        assertThat(node("uniqe_orders_id").refusal()).contains("models/schema.yml", "Did you mean 'unique'?");
    }
}
