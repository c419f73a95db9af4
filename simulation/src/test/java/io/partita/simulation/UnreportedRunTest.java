package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.EXPIRING;
import static io.partita.sweep.Configs.ICEBERG;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change that was never reported as a success is undone by the next run, unless repeating it is harmless. */
class UnreportedRunTest extends ModelTest {
    private static String hookFailingAt(int n) {
        return ", post_hook=\"{{ 'nonsense' if var('n') == " + n + " }}\"";
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ICEBERG})
    void anAppendWhosePostHookFailedIsSupersededBeneathAnotherWritersRows(String type) {
        stack.model(type + APPEND + BY_K + hookFailingAt(2) + EXPIRING, TWO_ROWS);
        run(1);
        error(2);
        stack.sql("insert into m (v, k) values (9, 3)");

        assertThat(run(5).warnings()).anyMatch(warning -> warning.contains("never reported success"));
        assertThat(rows()).containsExactly("1 1", "2 1", "3 9", "5 5", "6 5");
    }

    @Test
    void aPlainMergeStaysAndRunsAgainEvenUnderItsRunKey() {
        stack.model(
                ICEBERG + "materialized='incremental', incremental_strategy='merge', unique_key='k'" + hookFailingAt(1),
                TWO_ROWS);
        error(keyed(1, "a"));

        run(keyed(2, "a"));

        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
    }

    @Test
    void aRunKeyDoesNotSkipATableThatATrialHasReplaced() {
        stack.model(TABLE, TWO_ROWS);
        run(keyed(1, "a"));
        run(request(7).with(RunOption.EMPTY, true));

        run(keyed(1, "a"));

        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void aRunKeySkipsOnlyTheTableThatItWasPublishedTo() {
        stack.model(APPEND, TWO_ROWS);
        run(keyed(1, "a"));
        dropTable();

        run(keyed(1, "a"));

        assertThat(run(keyed(1, "a")).status()).isEqualTo(NodeReport.Status.SKIPPED);
        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void aFirstAppendWhosePostHookFailedIsNotAppendedAgain() {
        stack.model(APPEND + hookFailingAt(1), TWO_ROWS);
        error(1);
        stack.model(APPEND + ", post_hook='select k from {{ this }}'", TWO_ROWS);

        run(1);

        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void whatCannotBeUndoneFailsOneRunAndThenStands() {
        stack.model(ICEBERG + APPEND + hookFailingAt(1), TWO_ROWS);
        error(1);
        stack.sql("delete from m where k = 1");

        assertThat(error(5)).contains("cannot be undone", "--full-refresh");

        run(5);
        assertThat(rows()).containsExactly("2 1", "5 5", "6 5");
    }
}
