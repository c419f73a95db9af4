package io.partita.compile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.QueryResult;
import io.partita.project.Node;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is too large or too deep is refused with its file and the limit, wherever in a project it stands. */
class ProjectLimitsTest extends SampleProject {
    private static final String DEEP = "(".repeat(20_000) + "1" + ")".repeat(20_000);
    private static final String DOUBLED =
            "{% set n = namespace(l=[1]) %}{% for i in range(40) %}{% set n.l = [n.l, n.l] %}{% endfor %}";

    @Test
    void deepSqlIsRefusedButNotBracketsInATextOrAComment() {
        assertThatThrownBy(() -> render("select " + DEEP)).hasMessageContainingAll("models/m.sql", "limit of 500");
        assertThatThrownBy(() -> render("{% do run_query('select " + DEEP + "') %}"))
                .hasMessageContainingAll("models/m.sql", "limit of 500");
        assertThatThrownBy(() -> render("{{ config(post_hook='select " + DEEP + "') }}"))
                .hasMessageContainingAll("models/m.sql (post-hook)", "limit of 500");
        assertThat(render("select '" + DEEP + "' -- " + DEEP)).startsWith("select");
    }

    @Test
    void aSelectorOfBracketsOrStarsSelectsNothing() {
        model("a".repeat(100), "select 1");

        assertThat(selected(load(), List.of(DEEP, "*a".repeat(50) + "b"), List.of()))
                .isEmpty();
    }

    @Test
    void aDeepTypeIsRefused() {
        model("m", "{{ config(materialized='table', contract={'enforced': true}) }} select 1 as a");
        write(
                "models/m.yml",
                "models: [{name: m, columns: [{name: a, data_type: " + DEEP.replace("(", "array(") + "}]}]");

        assertThat(node("m").refusal()).contains("models/m.sql", "limit of 100");
    }

    @Test
    void deepYamlIsRefused() {
        write("models/s.yml", "version: 2\nmodels: " + DEEP.replace('(', '[').replace(')', ']'));

        assertProjectFails("models/s.yml:2", "limit of 100 levels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"last: *a40", "? *a40\n: 1"})
    void yamlAliasesCountAsWhatTheyStandFor(String use) {
        String doubling = IntStream.range(0, 40)
                .mapToObj(level -> "a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(level + 1, level))
                .collect(joining());
        write("models/s.yml", "a0: &a0 [x]\n" + doubling + use);

        assertProjectFails("models/s.yml:", "limit of 1,000,000 keys and values");
    }

    @Test
    void aHugeYamlValueIsRefused() {
        write("models/s.yml", "version: " + "x".repeat(1_100_000));

        assertProjectFails("models/s.yml:1", "limit of 1,000,000 characters");
    }

    @Test
    void aListDoubledFortyTimesIsNoConfig() {
        model("m", DOUBLED + "{{ config(meta={'a': n.l}) }}");
        assertOneNodeFails("models/m.sql", "limit of 1,000,000 elements");

        model("m", "select 1");
        write("dbt_project.yml", PROJECT_FILE + "models:\n  +tags: \"" + DOUBLED + "{{ n.l }}\"");
        assertProjectFails("dbt_project.yml", "more than the limit of");
    }

    @ParameterizedTest
    @ValueSource(strings = {"adapter.get_relation(database, 'db', 't')", "log('x' * 999, info=true)"})
    void anEndlessLoopOverTheHostEnds(String call) {
        assertThatThrownBy(() -> render("{% for i in range(99999) if execute %}{% do " + call + " %}{% endfor %}"))
                .hasMessageContainingAll("models/m.sql", "20,000,000 steps");
    }

    @Test
    void theLargestResultCanBeReadByPosition() {
        warehouse.answer =
                () -> new QueryResult(List.of("n"), List.of("bigint"), Collections.nCopies(50_000, List.of("1")), 0);

        assertThat(render("""
                {% set found = run_query('select n') %}
                {% for i in range(50000) if execute %}{{ found.rows[i].n }}{{ found.columns[0].values()[i] }}{% endfor %}""")).hasSize(100_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{% for i in (1..40) %}{% assign a = a | append: a %}{% endfor %}",
                "{% for i in (1..40) %}{% capture a %}{{ a }}{{ a }}{% endcapture %}{% endfor %}",
                "{% for i in (1..40) %}{% assign a = a | replace: 'x', a %}{% endfor %}",
                "{% for i in (1..40) %}{% assign a = a | split: '' | join: a %}{% endfor %}",
                "{% assign a = a | split: '' %}{% for i in (1..40) %}{% assign a = a | concat: a %}{% endfor %}",
                "{% assign a = 1.5 %}{% for i in (1..40) %}{% assign a = a | times: a %}{% endfor %}",
                "{% for i in (1..14) %}{% assign a = a | append: a %}{% endfor %}{% for i in (1..9999) %}{{ a }}{% endfor %}",
                "{% for i in (1..16) %}{% assign a = a | append: a %}{% endfor %}{{ a | replace: 'x', '<' | strip_html }}",
                "{% for i in (1..99999) %}{% for j in (1..99999) %}{% endfor %}{% endfor %}",
                "{{ 1 | round: 2000000000 }}",
                "{{ 'now' | date: '%2000000000Y' }}"
            })
    void runawayLiquidIsRefused(String template) {
        assertThat(load("{% assign a = 'xx' %}" + template).refusal())
                .startsWith("loads/l.yml.liquid: ")
                .contains("more than the limit of");
    }

    @Test
    void deepLiquidIsRefused() {
        assertThat(load("{{ " + DEEP + " }}").refusal()).contains("loads/l.yml.liquid", "limit of 50 levels");
        assertThat(load("{% if a %}".repeat(20_000) + "{% endif %}".repeat(20_000))
                        .refusal())
                .contains("limit of 50 levels");
        assertThat(load("{% if " + "a or ".repeat(20_000) + "a %}{% endif %}").refusal())
                .contains("limit of 500 words");
    }

    @Test
    void liquidMayWriteAThousandColumns() {
        assertThat(load("""
                {% assign columns = '' %}
                {% for i in (1..1000) %}
                  {% capture column %}{name: column_{{ i }}, type: string},{% endcapture %}
                  {% assign columns = columns | append: column %}
                {% endfor %}
                in: {type: s3, bucket: lake, path_prefix: in/, parser: {type: csv, columns: [{{ columns }}]}}
                out: {type: athena, table: wide}
                """).refusal()).isNull();
    }

    private Node load(String template) {
        write("loads/l.yml.liquid", template);
        return node("l");
    }
}
