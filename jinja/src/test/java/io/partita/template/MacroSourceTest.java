package io.partita.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.partita.template.MacroSource.Kind;
import io.partita.template.value.Undefined;
import java.util.List;
import org.junit.jupiter.api.Test;

class MacroSourceTest {
    @Test
    void listsEveryKindWithItsPlace() {
        List<MacroSource> definitions = Template.parse("m.sql", """
                {% macro a(x: Dict[str, int], y=1,) %}{% macro inner() %}{% endmacro %}{% endmacro %}
                {% test b(model) %}{% endtest %}
                {% data_test c(model) %}{% enddata_test %}
                {% materialization d, adapter='athena', supported_languages=['sql'] %}{% endmaterialization %}
                {% snapshot e %}{% endsnapshot %}
                {% docs f %}Not Jinja: {{ {% enddocs %}
                """).macros();

        assertThat(definitions)
                .extracting(MacroSource::kind, MacroSource::name, MacroSource::line)
                .containsExactly(
                        tuple(Kind.MACRO, "a", 1),
                        tuple(Kind.TEST, "b", 2),
                        tuple(Kind.DATA_TEST, "c", 3),
                        tuple(Kind.MATERIALIZATION, "d", 4),
                        tuple(Kind.SNAPSHOT, "e", 5),
                        tuple(Kind.DOCS, "f", 6));
    }

    @Test
    void keepsItsSourceText() {
        MacroSource definition = Template.parse("m.sql", "x {%- macro a(b) -%} body {%- endmacro -%} y")
                .macros()
                .getFirst();

        assertThat(definition.source()).isEqualTo("{%- macro a(b) -%} body {%- endmacro -%}");
        assertThat(definition.body()).isEqualTo(" body ");
    }

    @Test
    void returnGivesAValueInsteadOfTheText() {
        Globals macros = macros("{% macro m() %}text{% for x in [1, 2] %}{{ return([x]) }}{% endfor %}{% endmacro %}");

        assertThat(Template.parse("a.sql", "{{ m() }}").evaluate(macros)).isEqualTo(List.of(1L));
    }

    @Test
    void returnInACallBlockEndsTheMacroThatRunsIt() {
        Globals macros = macros("{% macro wrap() %}[{{ caller() }}]{% endmacro %}");

        assertThat(Template.parse("a.sql", "{% call wrap() %}{{ return('r') }}{% endcall %}")
                        .render(macros))
                .isEqualTo("r");
    }

    @Test
    void returnOutsideAMacroIsRefused() {
        assertThatThrownBy(() -> Template.parse("a.sql", "\n{{ return(1) }}").render(macros("")))
                .hasMessage("a.sql:2: return() can only be used inside a macro");
    }

    @Test
    void failureShowsTheChainOfCalls() {
        Globals macros =
                macros("{% macro outer() %}{{ inner() }}{% endmacro %}\n{% macro inner() %}{{ 1 / 0 }}{% endmacro %}");

        assertThatThrownBy(() -> Template.parse("a.sql", "\n\n{{ outer() }}").render(macros))
                .hasMessage("""
                m.sql:2: division by zero
                  in inner, called from m.sql:1
                  in outer, called from a.sql:3""");
    }

    @Test
    void recursionThroughTheHostMeetsTheDepthLimit() {
        Globals macros = macros("{% macro m() %}{{ m() }}{% endmacro %}");

        assertThatThrownBy(() -> Template.parse("a.sql", "{{ m() }}").render(macros))
                .hasMessageContaining("limit of 200 levels");
    }

    private static Globals macros(String source) {
        List<MacroSource> definitions = Template.parse("m.sql", source).macros();
        return new Globals() {
            @Override
            public Object lookup(String name) {
                return definitions.stream()
                        .filter(definition -> definition.name().equals(name))
                        .<Object>map(definition -> definition.bind(this))
                        .findFirst()
                        .orElse(Undefined.ABSENT);
            }
        };
    }
}
