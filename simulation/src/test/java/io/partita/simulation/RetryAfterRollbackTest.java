package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.ICEBERG;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.api.RunRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A retry builds again what has been rolled back since, and nothing else: {@code m} appends, and its child had failed. */
class RetryAfterRollbackTest extends ModelTest {
    private static final RunRequest RETRY = RunRequest.of(Command.RETRY);

    RetryAfterRollbackTest() {
        stack.model(ICEBERG + APPEND, "select {{ var('n') }} as v, k from unnest(array[0]) t(k)");
        stack.write("tests/none.sql", "select v from {{ ref('m') }} where v = 99");
        // The fake engine cannot run dbt's own query of a test.
        stack.write("macros/test.sql", """
                {% materialization test, adapter='athena' %}
                  {% call statement('main', fetch_result=true) %}
                    select count(*) as failures, 0 as should_warn, 0 as should_error from ({{ sql }}) t
                  {% endcall %}
                {% endmaterialization %}
                """);
        child("v, k");
        stack.succeeds(build(1));
        child("nonsense");
    }

    private static RunRequest build(int n) {
        return request(n).as(Command.BUILD).with(RunOption.SELECT, null);
    }

    private void child(String columns) {
        stack.write("models/child.sql", "{{ config(" + TABLE + ") }} select " + columns + " from {{ ref('m') }}");
    }

    private String fails(RunRequest request) {
        RunReport report = stack.run(request).report();
        assertThat(report.succeeded()).isFalse();
        return report.run();
    }

    private List<String> retried(RunRequest retry) {
        child("v, k");
        return stack.succeeds(retry).report().models().stream()
                .map(NodeReport::name)
                .toList();
    }

    private List<String> childRows() {
        return stack.sql("select v from child order by v");
    }

    @ParameterizedTest
    @CsvSource({"0,", "1,", "2,", "0, monday", "1, monday"})
    void theParentIsBuiltAndTestedAgainHoweverManyRetriesCameBetween(int retries, String key) {
        fails(build(2).with(RunOption.RUN_KEY, key));
        for (int done = 0; done < retries; done++) {
            fails(RETRY);
        }
        stack.succeeds(rollback().with(RunOption.SELECT, null).with(RunOption.RUN, "last"));

        assertThat(retried(RETRY)).containsExactly("m", "none", "child");
        assertThat(childRows()).containsExactly("1", "2");
    }

    @Test
    void aRetryThatHasMadeTheRollbackGoodIsNotRepeated() {
        fails(build(2));
        run(rollback());
        fails(RETRY);

        assertThat(retried(RETRY)).containsExactly("child");
        assertThat(childRows()).containsExactly("1", "2");
    }

    @Test
    void theRollbackOfAnotherRunDoublesNothing() {
        String failed = fails(build(2));
        run(3);
        run(rollback());

        assertThat(retried(RETRY.with(RunOption.STATE, "run:" + failed))).containsExactly("child");
        assertThat(childRows()).containsExactly("1", "2");
    }

    @Test
    void norDoesAParentThatAnotherRunHasBuiltSinceItsRollback() {
        String failed = fails(build(2));
        run(rollback());
        run(2);

        assertThat(retried(RETRY.with(RunOption.STATE, "run:" + failed))).containsExactly("child");
        assertThat(childRows()).containsExactly("1", "2");
    }

    @Test
    void aReusedParentCountsOnTheRunThatBuiltIt() {
        stack.model(TABLE, "select {{ var('n') }} as v, k from unnest(array[0]) t(k)");
        run(request(2).with(RunOption.REUSE, true));
        assertThat(stack.run(build(2).with(RunOption.REUSE, true))
                        .report()
                        .models()
                        .getFirst()
                        .status())
                .isEqualTo(NodeReport.Status.REUSED);
        run(rollback());

        retried(RETRY);

        assertThat(childRows()).containsExactly("2");
    }
}
