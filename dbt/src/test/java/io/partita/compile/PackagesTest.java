package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.project.FileFormat;
import io.partita.project.Materialization;
import io.partita.project.NodeConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PackagesTest extends SampleProject {
    @BeforeEach
    void installPackage() {
        write(
                "dbt_packages/tools/dbt_project.yml",
                "name: tools\nvars: {size: small}\nmodels: {tools: {+materialized: table}}");
        write("dbt_packages/tools/macros/greet.sql", """
                {% macro greet() %}{{ return(adapter.dispatch('greet', 'tools')()) }}{% endmacro %}
                {% macro default__greet() %}default{% endmacro %}
                {% macro athena__greet() %}athena{% endmacro %}
                """);
    }

    @Test
    void dispatchPrefersAthenaAndThenTheProject() {
        assertThat(render("{{ tools.greet() }}")).isEqualTo("athena");

        write("macros/own.sql", "{% macro default__greet() %}own{% endmacro %}");
        assertThat(compile("m")).isEqualTo("own");
    }

    @Test
    void dispatchFollowsTheConfiguredOrder() {
        write("dbt_project.yml", PROJECT_FILE + "dispatch: [{macro_namespace: dbt, search_order: [tools, dbt]}]");
        write("dbt_packages/tools/macros/types.sql", "{% macro athena__type_int() %}int8{% endmacro %}");

        assertThat(render("{{ dbt.type_int() }}")).isEqualTo("int8");
    }

    @Test
    void theProjectHasTheLastWordOnAPackagesModels() {
        write("dbt_project.yml", PROJECT_FILE + "vars: {tools: {size: large}}\nmodels: {tools: {+format: orc}}");
        write("dbt_packages/tools/models/calendar.sql", "{{ config(format='json') }}{{ var('size') }} {{ greet() }}");
        NodeConfig config = node("calendar").config();

        assertThat(config.materialized()).isEqualTo(Materialization.TABLE);
        assertThat(config.storage().format()).isEqualTo(FileFormat.ORC);
        assertThat(compile("calendar")).isEqualTo("large athena");
        assertThat(render("{{ ref('tools', 'calendar') }}")).isEqualTo("db.calendar");
    }

    @Test
    void aPackagesBrokenModelStopsOnlyItself() {
        write("dbt_packages/tools/models/broken.sql", "{% if %}");

        assertThat(node("broken").refusal()).contains("dbt_packages/tools/models/broken.sql:1");
    }

    @Test
    void aProjectMayWrapRef() {
        write(
                "macros/ref.sql",
                "{% macro ref(name) %}{{ return(builtins.ref(name).include(schema=false, database=false)) }}{% endmacro %}");
        model("a", "select 1");

        assertThat(render("{{ ref('a') }}")).isEqualTo("a");
        assertThat(node("m").dependsOn()).containsExactly("model.shop.a");
    }
}
