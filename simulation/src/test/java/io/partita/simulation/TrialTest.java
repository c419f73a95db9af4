package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.sweep.Mishap;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a custom materialization or the adapter does in a trial, or on top of one, never makes a later run miss rows. */
class TrialTest extends ModelTest {
    private static final String CUSTOM = "materialized='log'";

    TrialTest() {
        stack.write("macros/own.sql", """
                {%% materialization log, adapter='athena' %%}
                  {%% call statement('main') %%}
                    {%% if load_relation(this) %%} insert into {{ this }} (v, k) {{ sql }}
                    {%% else %%} create table {{ this }} with (external_location='%s{{ var('n') }}') as {{ sql }} {%% endif %%}
                  {%% endcall %%}
                  {{ run_hooks(post_hooks) }}
                  {{ return({'relations': [this]}) }}
                {%% endmaterialization %%}
                {%% materialization wrapped, adapter='athena' %%}
                  {{ return(dbt.materialization_incremental_athena()) }}
                {%% endmaterialization %%}
                {%% macro trim_m() %%}{%% do adapter.clean_up_partitions(ref('m'), 'k = 1') %%}{%% endmacro %%}
                """.formatted(stack.root().resolve("data/shop-db/m/own")));
    }

    private static RunRequest trial(int n) {
        return request(n).with(RunOption.EMPTY, true);
    }

    @Test
    void aRefusedRollbackNamesTheCustomMaterialization() {
        stack.model(CUSTOM, TWO_ROWS);
        for (int n : List.of(1, 2)) {
            run(n);
            assertThat(error(rollback())).contains("custom materialization").doesNotContain("retain_hours");
        }
    }

    private static RunRequest trimming() {
        return RunRequest.of(Command.RUN_OPERATION)
                .with(RunOption.MACRO, "trim_m")
                .with(RunOption.VARS, Map.of("n", 0));
    }

    @Test
    void aTableThatACustomMaterializationMadeInATrialIsDroppedByTheNextRun() {
        stack.model(CUSTOM + ", post_hook=\"{{ 'nonsense' if var('n') == 8 }}\"", TWO_ROWS);
        run(trial(7));
        error(trial(8));
        assertThat(rows()).containsExactly("8 8", "9 8");

        assertThat(run(1).warnings()).anyMatch(warning -> warning.contains("was a trial"));
        run(2);

        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
        assertThat(stack.files()).allMatch(file -> file.parent().name().equals("own1"));
    }

    @Test
    void suchATableIsDroppedWhereverTheTrialWasStopped() {
        stack.model(CUSTOM, TWO_ROWS);
        for (int position = 0;
                stack.run(trial(7), new Mishap(Mishap.Kind.STOP, position)).struck();
                position++) {
            run(1);
            assertThat(rows()).as("after a stop at %s", position).containsExactly("1 1", "2 1");
            dropTable();
            stack.store().delete(List.copyOf(stack.files()));
        }
        assertThat(rows()).containsExactly("7 7", "8 7");
    }

    @Test
    void itStaysIfSomeoneElseHasWrittenToItAndTheNextRunSaysSo() {
        stack.model(CUSTOM, TWO_ROWS);
        run(trial(7));
        stack.letPass(Duration.ofSeconds(5));
        stack.sql("insert into m (v, k) values (9, 9)");

        assertThat(error(1)).contains("in a trial", "someone else has written");
        assertThat(rows()).containsExactly("7 7", "8 7", "9 9");
    }

    @Test
    void aTrialLeavesAloneWhatACustomMaterializationHasBuiltBefore() {
        stack.model(CUSTOM, TWO_ROWS);
        run(1);

        assertThat(error(trial(7))).contains("A trial must not change shop-db.m", "--exclude");
        run(2);

        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
    }

    @Test
    void aTrialOfOneThatCallsDbtsOwnIsUndoneWithWhatItsHooksAskedOfTheAdapter() {
        stack.model(
                "materialized='wrapped', incremental_strategy='append'" + BY_K
                        + ", post_hook=\"{% do adapter.clean_up_partitions(this, 'k = 1') if var('n') == 7 %}\"",
                TWO_ROWS);
        run(1);
        run(trial(7));
        assertThat(rows()).containsExactly("2 1", "7 7", "8 7");

        run(2);

        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
    }

    @Test
    void theAdapterChangesNoTableThatATrialIsYetToBeUndoneIn() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);
        run(trial(7));

        assertThat(error(trimming())).contains("holds the rows of the trial");
        run(2);
        run(trimming());

        assertThat(rows()).containsExactly("2 1", "2 2", "3 2");
    }

    @Test
    void norAnotherModelsTableInATrial() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);
        stack.write(
                "models/other.sql",
                "{{ config(" + TABLE + ", post_hook='{{ trim_m() }}') }} select k from unnest(array[1]) t(k)");

        assertThat(error(trial(7).with(RunOption.SELECT, "other"))).contains("A trial must not change shop-db.m");
        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void aModelThatHasBeenMadeIncrementalDoesNotBuildOnItsTrialAsATable() {
        stack.model("materialized='table'", TWO_ROWS);
        run(trial(7));
        stack.model("materialized='incremental', incremental_strategy='append'", TWO_ROWS);

        assertThat(error(1)).contains("--empty or --sample", "--full-refresh");

        run(request(1).with(RunOption.FULL_REFRESH, true));
        run(2);
        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
    }
}
