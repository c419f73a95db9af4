package io.partita.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.IndirectSelection;
import io.partita.artifact.Artifact;
import io.partita.artifact.Deferral;
import io.partita.artifact.EarlierState;
import io.partita.artifact.ManifestJson;
import io.partita.artifact.StateMethods;
import io.partita.base.TableName;
import io.partita.project.Choice;
import io.partita.project.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Production has written its manifest, and a pull request is compared with it under another target. */
class StateTest extends SampleProject {
    private final Map<String, Object> files = new HashMap<>();
    private ObjectNode manifest;

    @BeforeEach
    void runInProduction() {
        write("profiles.yml", """
                shop:
                  target: "{{ env_var('TARGET') }}"
                  outputs:
                    prod: {type: athena, schema: db}
                    ci: {type: athena, schema: pr}
                """);
        write("dbt_project.yml", PROJECT_FILE + """
                models:
                  +materialized: "{{ 'table' if target.name == 'prod' else 'view' }}"
                  shop: {b: {+persist_docs: {relation: true}, +meta: {level: 1}}}
                """);
        write("seeds/s.csv", "id\n1\n");
        write("macros/m.sql", """
                {% macro outer() %}{{ adapter.dispatch('inner')() }}{% endmacro %}
                {% macro default__inner() %}41{% endmacro %}
                {% macro athena__concat(fields) %}'own'{% endmacro %}
                {% macro unused() %}7{% endmacro %}
                """);
        model("a", "select 1 id\nfrom {{ ref('s') }}");
        model("b", "select {{ outer() }} from {{ ref('a') }}");
        model("c", "select {{ dbt.concat(['x']) }} id from {{ source('raw', 'src') }}");
        model("d_v1", "{{ config(s3_data_dir='s3://lake/' ~ target.name) }} select 1 n");
        write("models/schema.yml", """
                sources: [{name: raw, tables: [{name: src, identifier: first}]}]
                models:
                  - {name: a, description: Not stored, columns: [{name: id, data_tests: [{unique: {name: t, severity: warn}}]}]}
                  - {name: b, description: Is stored, config: {tags: [daily], alias: bee}}
                  - {name: c, config: {contract: {enforced: true}}, columns: [{name: id, data_type: varchar(3)}]}
                  - {name: d, config: {contract: {enforced: true}}, columns: [{name: n, data_type: int}], versions: [{v: 1}]}
                """);
        environment.put("TARGET", "prod");
        manifest = ManifestJson.of(load().manifest(), new Artifact.Origin("id", NOW, NOW, Map.of()));
        files.put("manifest.json", manifest);
        environment.put("TARGET", "ci");
    }

    private EarlierState state() {
        return new EarlierState(
                "prod",
                name -> Optional.ofNullable(files.get(name))
                        .map(file -> file.toString().getBytes(UTF_8)));
    }

    private String selected(String select) {
        Project project = load();
        Choice choice = new Choice(
                List.of(select),
                List.of(),
                null,
                IndirectSelection.EMPTY,
                new StateMethods(project, state(), log::add));
        return project.select(project.selection(choice)).stream()
                .map(Node::name)
                .sorted()
                .collect(joining(" "));
    }

    private void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertThat(text).contains(from);
        write(file, text.replace(from, to));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            models/a.sql      | select 1       | select 2       | body                   | a
            seeds/s.csv       | 1              | 2              | body                   | s
            dbt_project.yml   | level: 1       | level: 2       | configs                | b
            dbt_project.yml   | 'table'        | 'incremental'  | configs                | a b c d
            models/schema.yml | severity: warn | severity: error| configs                | t
            models/schema.yml | Is stored      | Still stored   | persisted_descriptions | b
            models/schema.yml | alias: bee     | alias: be      | relation               | b
            models/schema.yml | varchar(3)     | varchar(9)     | contract               | c
            macros/m.sql      | 41             | 42             | macros                 | b
            macros/m.sql      | athena__concat | no_longer_used | macros                 | c
            macros/m.sql      | 7              | 8              | macros                 | ``
            models/schema.yml | Not stored     | Other words    | persisted_descriptions | ``
            models/schema.yml | daily          | hourly         | configs                | ``
            """)
    void findsEachKindOfChange(String file, String from, String to, String kind, String expected) throws IOException {
        edit(file, from, to);

        assertThat(selected("state:modified")).isEqualTo(expected);
        assertThat(selected("state:modified." + kind)).isEqualTo(expected);
        assertThat(log).isEmpty();
    }

    @Test
    void tellsNewFromOldAndFollowsAChangedSource() throws IOException {
        model("e", "select 1");
        edit("models/schema.yml", "first", "second");

        assertThat(selected("state:new")).isEqualTo("e");
        assertThat(selected("state:old,state:unmodified")).isEqualTo("a b c d s t");
        assertThat(selected("state:modified+")).isEqualTo("c e");
    }

    @Test
    void whatDbtWritesOtherwiseIsNoChange() {
        manifest.withObject("/macros/macro.dbt.test_unique").put("macro_sql", "dbt's own");
        manifest.withObject("/macros/macro.dbt_athena.athena__x").put("package_name", "dbt_athena");
        manifest.withArray("/nodes/model.shop.a/depends_on/macros").add("macro.dbt_athena.athena__x");
        manifest.withObject("/nodes/model.shop.a").put("raw_code", "select 1 id\r\nfrom {{ ref('s') }}");
        manifest.withObject("/nodes/seed.shop.s/checksum").put("name", "path").put("checksum", "seeds/s.csv");

        assertThat(selected("state:modified")).isEmpty();
    }

    @Test
    void breakingAContractWarnsAndIsAnErrorForAVersion() throws IOException {
        edit("models/schema.yml", "varchar(3)", "bigint");
        assertThat(selected("state:modified")).isEqualTo("c");
        assertThat(log).singleElement().asString().contains("models/c.sql", "'id' went from varchar(3) to bigint");

        edit("models/schema.yml", "name: n,", "name: m,");
        assertThatThrownBy(() -> selected("state:modified"))
                .hasMessageContainingAll("the column 'n' is gone", "add a new one");
    }

    @Test
    void selectsByResultAndByFreshness() {
        files.put("run_results.json", """
                {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/run-results/v6.json"}, "results": [
                  {"unique_id": "model.shop.a", "status": "error"}, {"unique_id": "model.shop.b", "status": "skipped"},
                  {"unique_id": "model.shop.c", "status": "partial success"}]}""");
        String sources = """
                {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/sources/v3.json"},
                 "results": [{"unique_id": "source.shop.raw.src", "max_loaded_at": "%s"}]}""";
        files.put("sources.json", sources.formatted("2024-01-01T12:00:00+00:00"));
        files.put(EarlierState.CURRENT_SOURCES, sources.formatted("2024-01-01T13:00:00+01:00"));

        assertThat(selected("result:error")).isEqualTo("a c");
        assertThat(selected("result:skipped")).isEqualTo("b");
        assertThat(selected("source_status:fresher+")).isEmpty();
        files.put(EarlierState.CURRENT_SOURCES, sources.formatted("2024-01-01T12:00:01Z"));
        assertThat(selected("source_status:fresher+")).isEqualTo("c");
    }

    @Test
    void aStateThatCannotBeUsedIsNamed() {
        assertThatThrownBy(() -> selected("state:modifed")).hasMessageContaining("Did you mean 'modified'?");
        assertThatThrownBy(() -> selected("result:error")).hasMessageContaining("'prod' has no run_results.json");
        files.put("manifest.json", manifest.toString().substring(0, 500));
        assertThatThrownBy(() -> selected("state:new")).hasMessageContaining("prod/manifest.json is not whole JSON");
        files.put("manifest.json", "{}");
        assertThatThrownBy(() -> selected("state:new"))
                .hasMessageContaining("prod/manifest.json is not a manifest.json");
    }

    @Test
    void defersWhatIsNeitherBuiltNorThere() {
        model("e", "select 1");
        Project project = load();
        List<Node> built = List.of(node(project, "c"), node(project, "d"));

        assertThat(Deferral.around(built, project, state(), _ -> List.of(new TableName("pr", "s"))))
                .containsExactlyInAnyOrder(
                        new Deferral(new TableName("pr", "a"), new TableName("db", "a")),
                        new Deferral(new TableName("pr", "bee"), new TableName("db", "bee")));
    }
}
