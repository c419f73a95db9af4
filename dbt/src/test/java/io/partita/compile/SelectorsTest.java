package io.partita.compile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.api.IndirectSelection;
import io.partita.project.Choice;
import io.partita.project.Node;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorsTest extends SampleProject {
    @BeforeEach
    void writeModels() {
        model("a", "select 1");
        model("b", "{{ config(tags='manual', access='public') }} select * from {{ ref('a') }}");
        model("c", "select 1");
        write("tests/of_b.sql", "select * from {{ ref('b') }}");
        write("tests/of_ab.sql", "select * from {{ ref('a') }}, {{ ref('b') }}");
        write("tests/of_bc.sql", "select * from {{ ref('b') }}, {{ ref('c') }}");
    }

    private String selected(String select, String selector, IndirectSelection indirect) {
        Project project = load();
        Choice choice = new Choice(List.of(select), List.of(), selector, indirect, Choice.Past.NONE);
        return project.select(project.selection(choice)).stream()
                .map(Node::id)
                .map(id -> id.replaceFirst("\\w+\\.shop\\.", ""))
                .sorted()
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EAGER     | b   | b of_ab of_b of_bc
            BUILDABLE | b   | b of_ab of_b
            CAUTIOUS  | b   | b of_b
            CAUTIOUS  | b c | b c of_b of_bc
            EMPTY     | b   | b
            EMPTY     | b+  | b of_ab of_b of_bc
            """)
    void testsComeWithWhatTheyRead(IndirectSelection indirect, String select, String expected) {
        assertThat(selected(select, null, indirect)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +exposure:board      | a b
            1+exposure:shop.bo*  | b
            +metric:ratio        | c
            +saved_query:weekly  | c
            +semantic_model:sums | c
            access:public        | b
            version:old          | dim.v1
            version:latest       | dim.v2
            version:prerelease   | dim.v10
            version:none         | a b c
            id:model.shop.a      | a
            """)
    void hasDbtsMethods(String select, String expected) {
        List.of(1, 2, 10).forEach(version -> model("dim_v" + version, "select 1"));
        write("models/schema.yml", """
                models: [{name: dim, latest_version: 2, versions: [{v: 1}, {v: 2}, {v: 10}]}]
                exposures: [{name: board, type: dashboard, owner: {name: Bo}, depends_on: ["ref('b')"]}]
                semantic_models: [{name: sums, model: "ref('c')", measures: [{name: total, agg: sum}]}]
                metrics:
                  - {name: revenue, type: simple, type_params: {measure: {name: total, filter: "{{ Dimension('x') }}"}}}
                  - {name: ratio, type: ratio, type_params: {numerator: revenue, denominator: revenue}}
                saved_queries: [{name: weekly, query_params: {metrics: [ratio]}}]
                """);

        assertThat(selected(select, null, IndirectSelection.EMPTY)).isEqualTo(expected);
    }

    @Test
    void theDefaultSelectorStandsInForNoChoice() {
        write("selectors.yml", """
                selectors:
                  - name: usual
                    default: "{{ target.name == 'dev' }}"
                    definition:
                      union:
                        - {method: fqn, value: '*'}
                        - exclude: [{tag: manual}]
                  - name: careful
                    definition:
                      intersection:
                        - {method: fqn, value: b, parents: true, indirect_selection: empty, exclude: [c]}
                        - {method: selector, value: usual}
                """);

        assertThat(selected("", null, null)).isEqualTo("a c");
        assertThat(selected("", "careful", null)).isEqualTo("a");
        assertThat(selected("b", null, IndirectSelection.EMPTY)).isEqualTo("b");
        assertThat(selected(load(), List.of(), List.of("a")))
                .extracting(Node::name)
                .contains("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: y, definition: a}                                   | no selector named 'x' in selectors.yml
            {name: x, definition: {method: selector, value: x}}        | 'x' is defined by itself
            {name: x, definition: {method: tag, value: a, childs: 1}}  | selector 'x': 'childs' is not one of
            {name: x, definition: {union: [a], exclude: [b]}}          | any 'exclude' as an item of that list
            {name: x}                                                  | a definition is text
            {name: x, definition: a}, {name: x, definition: b}         | two selectors are named 'x'
            {name: x, definition: 'state:new'}                         | Name them with --state
            """)
    void aBadSelectorStopsOnlyTheRunsThatUseIt(String entries, String message) {
        write("selectors.yml", "selectors: [" + entries + "]");

        assertThatThrownBy(() -> selected("", "x", null)).hasMessageContaining(message);
        assertThat(selected("c", null, null)).isEqualTo("c of_bc");
    }
}
