package io.partita.compile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HookOrderTest extends SampleProject {
    @Test
    void hooksOutsideTheTransactionAreTheFirstBeforeTheModelAndTheLastAfterIt() {
        model("m", """
                {{ config(pre_hook=['c', before_begin('a'), {'sql': 'b', 'transaction': false}, 'd'],
                          post_hook=[after_commit('z'), 'x', in_transaction('y')]) }}""");
        Project project = load();

        assertThat(project.preHooks(node(project, "m"), run())).containsExactly("a", "b", "c", "d");
        assertThat(project.postHooks(node(project, "m"), run())).containsExactly("x", "y", "z");
    }
}
