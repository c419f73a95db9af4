package io.partita.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.spi.Layout;
import io.partita.spi.TableDefinition;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A microbatch model ends up with all its periods, whatever came before the run that succeeds. */
class MissingPeriodsTest extends ModelTest {
    private static final RunRequest RETRY = RunRequest.of(Command.RETRY);
    private static final int NONE = -1;

    /** Five days up to today, with k from 0 to 4, of which one may fail. */
    private void microbatch(int failing) {
        LocalDate begin =
                LocalDate.ofInstant(stack.aws.clock.now(), ZoneOffset.UTC).minusDays(4);
        stack.model(
                "materialized='incremental', incremental_strategy='microbatch', batch_size='day', concurrent_batches=false"
                        + ", begin='%s', event_time=\"date_add('day', k, date '%1$s')\", partitioned_by=['k']"
                                .formatted(begin),
                """
                {%% set k = model.batch.event_time_start.date().toordinal() - modules.datetime.date(%d, %d, %d).toordinal() if execute else 9 %%}
                {%% if k == %d %%}{{ exceptions.raise_compiler_error('broken') }}{%% endif %%}
                select {{ var('n') }} as v, k from unnest(array[{{ k }}]) t(k)
                """.formatted(begin.getYear(), begin.getMonthValue(), begin.getDayOfMonth(), failing));
    }

    private static List<String> allDays(int n) {
        return List.of("0 " + n, "1 " + n, "2 " + n, "3 " + n, "4 " + n);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aRebuildThatIsRetriedTwiceKeepsWhatItsFirstTryBuilt(int failing) {
        stack.model("materialized='table', partitioned_by=['k']", "select 1 as v, k from unnest(array[7]) t(k)");
        run(1);
        microbatch(failing);
        assertThat(stack.run(request(2).with(RunOption.FULL_REFRESH, true)).succeeded())
                .isFalse();
        assertThat(stack.run(RETRY).succeeded()).isFalse();

        microbatch(NONE);
        run(RETRY);

        assertThat(rows()).isEqualTo(allDays(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aViewSuchAsACloneGivesWayToAllPeriods(boolean afterATrial) {
        microbatch(NONE);
        run(1);
        Layout columns = stack.catalog().get(stack.table()).layout();
        dropTable();
        stack.catalog()
                .createIfAbsent(
                        stack.table(),
                        new TableDefinition("VIRTUAL_VIEW", null, null, columns, List.of(), Map.of(), "", "", null));
        if (afterATrial) {
            run(request(1).with(RunOption.EMPTY, true));
        }

        run(2);

        assertThat(rows()).isEqualTo(allDays(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aRetryBuildsAgainThePeriodsOfTheTriesThatWereRolledBack(int rollbacks) {
        stack.model("materialized='table', partitioned_by=['k']", "select 1 as v, k from unnest(array[7]) t(k)");
        run(1);
        microbatch(2);
        error(request(2).with(RunOption.FULL_REFRESH, true));
        microbatch(4);
        error(RETRY);
        for (int done = 0; done < rollbacks; done++) {
            run(rollback());
        }

        microbatch(NONE);
        run(RETRY);

        assertThat(rows()).isEqualTo(allDays(2));
    }

    @Test
    void whatARunHadMadeGoodIsMissingAgainOnceThatIsRolledBack() {
        microbatch(1);
        error(1);
        microbatch(NONE);
        run(2);
        run(rollback());

        run(1);

        assertThat(rows()).isEqualTo(allDays(1));
    }

    @Test
    void aRetryStartsAtTheBeginningIfARollbackHasRemovedTheTable() {
        microbatch(2);
        assertThat(stack.run(request(1)).succeeded()).isFalse();
        microbatch(NONE);
        run(rollback());

        run(RETRY);

        assertThat(rows()).isEqualTo(allDays(1));
    }

    @Test
    void theNextRunBuildsThePeriodsThatAFailedOneLeft() {
        microbatch(1);
        assertThat(stack.run(request(1)).succeeded()).isFalse();
        microbatch(NONE);

        run(2);

        assertThat(rows()).containsExactly("0 1", "1 2", "2 2", "3 2", "4 2");
    }
}
