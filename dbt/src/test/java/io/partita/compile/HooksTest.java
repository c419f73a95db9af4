package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.project.Configs;
import io.partita.project.Node;
import java.util.List;
import org.junit.jupiter.api.Test;

class HooksTest extends SampleProject {
    @Test
    void hooksAddUpAndAreRenderedForTheRun() {
        write("dbt_project.yml", PROJECT_FILE + """
                models:
                  +post-hook: ["first {{ this }}", {sql: "{{ 'never' if false }}"}]
                """);
        model("audit", "select 1");
        model(
                "m",
                "{{ config(pre_hook='before ' ~ invocation_id, post_hook=after_commit(\"then {{ ref('audit') }}\")) }}");
        Project project = load();
        Node node = node(project, "m");

        assertThat(hooks(project, node, Configs.PRE_HOOK)).containsExactly("before run-1");
        assertThat(hooks(project, node, Configs.POST_HOOK))
                .map(SampleProject::squeeze)
                .containsExactly("first db.m", "then db.audit");
        assertThat(node.dependsOn()).containsExactly("model.shop.audit");
    }

    @Test
    void operationsKeepTheirOrderAndStayOutOfTheGraph() {
        write("dbt_project.yml", PROJECT_FILE + "on-run-start: [b, 'a {{ target.name }}']\non-run-end: z");
        Project project = load();

        assertThat(project.onRunStart())
                .map(node -> project.compile(node, run()))
                .containsExactly("b", "a dev");
        assertThat(project.onRunEnd()).containsExactly(project.node("operation.shop.shop-on-run-end-0"));
        assertThat(selected(project, List.of(), List.of())).isEmpty();
    }
}
