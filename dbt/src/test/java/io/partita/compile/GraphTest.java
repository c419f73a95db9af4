package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.project.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphTest extends SampleProject {
    private void writeShop() {
        write("models/schema.yml", """
                sources: [{name: raw, tables: [{name: events}]}]
                models: [{name: b, columns: [{name: id, tests: [unique]}]}]
                """);
        write("seeds/codes.csv", "id\n1\n");
        model("staging/a", "{{ source('raw', 'events') }}");
        model("staging/b", "{{ config(tags='daily') }} {{ ref('a') }}");
        model("marts/c", "{{ config(materialized='table', tags='daily') }} {{ ref('b') }} {{ ref('codes') }}");
        model("marts/d", "{{ ref('c') }}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | ''                 | codes a b c d unique_b_id
            d a                      | ''                 | a d
            b                        | ''                 | b unique_b_id
            +c                       | b                  | codes a c
            1+d                      | ''                 | c d
            a+1                      | test_type:generic  | a b
            @b                       | resource_type:test | codes a b c d
            tag:daily,marts          | ''                 | c
            shop.marts.*             | ''                 | c d
            c*                       | ''                 | codes c
            models/marts/            | d.sql              | c
            path:seeds               | ''                 | codes
            source:raw+1             | ''                 | a
            config.materialized:table | ''                | c
            package:shop             | tag:daily+         | codes a
            test_name:unique         | ''                 | unique_b_id
            """)
    void selectsAsDbtDoes(String select, String exclude, String expected) {
        writeShop();

        assertThat(selected(load(), List.of(select), List.of(exclude)))
                .extracting(Node::name)
                .containsExactly(expected.split(" "));
    }

    @Test
    void namesTheSelectorsThatMatchNothing() {
        writeShop();

        assertThat(load().unmatched(List.of("a nope+", "tag:weekly"))).containsExactly("nope+", "tag:weekly");
    }

    @Test
    void refusesAnUnknownSelectorMethod() {
        assertThatThrownBy(() -> selected(load(), List.of("stat:modified"), List.of()))
                .hasMessageContaining("Did you mean 'state'?");
    }

    @Test
    void dependenciesLookThroughEphemeralModelsAndLeaveOutSources() {
        writeShop();
        model("e", "{{ config(materialized='ephemeral') }} {{ ref('codes') }} {{ source('raw', 'events') }}");
        model("f", "{{ ref('e') }}");

        assertThat(node("f").dependsOn()).containsExactly("seed.shop.codes");
        assertThat(load().sourceDatabases()).containsExactly("raw");
    }

    @Test
    void aLongChainLoadsInOrderAndCompilesOnManyThreads() {
        model("m0", "select 1");
        IntStream.range(1, 1000).forEach(index -> model("m" + index, "{{ ref('m" + (index - 1) + "') }}"));
        Project project = load();

        assertThat(selected(project, List.of("m1+"), List.of()).parallelStream()
                        .map(node -> squeeze(project.compile(node, run()))))
                .containsExactlyElementsOf(IntStream.range(0, 999)
                        .mapToObj(index -> "db.m" + index)
                        .toList());
    }

    @Test
    void aCycleNamesItsFiles() {
        model("a", "{{ ref('b') }}");
        model("b", "{{ ref('c') }}");
        model("c", "{{ ref('b') }}");

        assertProjectFails("cycle: models/b.sql -> models/c.sql -> models/b.sql");
    }

    @Test
    void anUnknownRefGetsItsLineAndASuggestion() {
        model("customers", "select 1");
        model("b", "\nselect *\nfrom {{ ref('custmers') }}");

        assertOneNodeFails("models/b.sql:3", "custmers", "Did you mean 'customers'?");
    }

    @Test
    void aDisabledModelTakesItsTestsWithItAndCannotBeReferredTo() {
        write("models/schema.yml", "models: [{name: a, columns: [{name: id, tests: [unique]}]}]");
        model("a", "{{ config(enabled=false) }}");
        assertThat(load().nodes()).isEmpty();

        model("b", "{{ ref('a') }}");
        assertOneNodeFails("models/b.sql", "disabled");
    }

    @Test
    void twoModelsMayShareNeitherANameNorATable() {
        model("a", "select 1");
        model("b", "{{ config(alias='A') }}");
        assertProjectFails("db.a", "models/a.sql", "models/b.sql");

        model("more/a", "select 1");
        assertProjectFails("models/more/a.sql", "also defined");
    }

    @Test
    void aRefFindsTheLatestVersionUnlessItNamesOne() {
        write("models/schema.yml", "models: [{name: dim, latest_version: 1, versions: [{v: 1}, {v: 2}]}]");
        model("dim_v1", "select 1");
        model("dim_v2", "select 2");

        assertThat(render("{{ ref('dim') }} {{ ref('dim', v=2) }}")).isEqualTo("db.dim_v1 db.dim_v2");
    }

    @Test
    void theChecksumFollowsWhatOnlyARunReaches() {
        write("macros/m.sql", "{% macro late() %}{{ var('floor') }}{% endmacro %}");
        model("m", "select 1 {% if is_incremental() %}{{ late() }}{% endif %}");
        Set<String> checksums = new HashSet<>(Set.of(node("m").checksum()));
        vars.put("floor", 2);
        checksums.add(node("m").checksum());
        write("macros/m.sql", "{% macro late() %}{{ var('floor') }} + 1{% endmacro %}");
        checksums.add(node("m").checksum());

        assertThat(checksums).hasSize(3);
    }

    @Test
    void theChecksumIgnoresHooksAndWhatTheModelDoesNotUse() {
        model("m", "select 1");
        String before = node("m").checksum();
        vars.put("other", 1);
        write("macros/m.sql", "{% macro other() %}{% endmacro %}");
        write("dbt_project.yml", PROJECT_FILE + "models: {+post-hook: select 2}");

        assertThat(node("m").checksum()).isEqualTo(before);
    }
}
