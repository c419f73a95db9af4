package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.ICEBERG;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.TableName;
import io.partita.sweep.Mishap;
import io.partita.sweep.Testbed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rollbacks of whole runs: of a Hive table that appends, its Iceberg child, and that one's child. */
class RunRollbackTest {
    /** {@code -Dstride=1} tries every position. */
    private static final int STRIDE = Integer.getInteger("stride", 7);

    private final Simulation bed = new Simulation().stoppingInEachExecution();

    RunRollbackTest() {
        bed.model(
                "materialized='incremental', incremental_strategy='append', partitioned_by=['k']",
                "select {{ var('n') }} as v, k from unnest(array[0]) t(k)");
        bed.write(
                "models/child.sql",
                "{{ config(materialized='table', table_type='iceberg') }} select v, k from {{ ref('m') }}");
        bed.write(
                "models/leaf.sql",
                "{{ config(materialized='table') }} select v + {{ var('n') }} as v, k from {{ ref('child') }}");
    }

    private String build(int n, String... select) {
        return bed.succeeds(with(Command.BUILD, n).with(RunOption.SELECT, List.of(select)))
                .report()
                .run();
    }

    private static RunRequest with(Command command, int n) {
        return RunRequest.of(command).with(RunOption.VARS, Map.of("n", n));
    }

    private static RunRequest rollback(@Nullable String run, String... select) {
        return with(Command.ROLLBACK, 0).with(RunOption.RUN, run).with(RunOption.SELECT, List.of(select));
    }

    private List<List<String>> rows() {
        return Stream.of("m", "child", "leaf")
                .map(table -> bed.sql("select v from " + table + " order by v"))
                .toList();
    }

    private List<String> tables() {
        return bed.catalog().tables(bed.table().database(), "").keySet().stream()
                .map(TableName::table)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"STOP, last", "OUTAGE_AFTER, last", "LOST_REPLY, last", "OUTAGE_BEFORE, name", "OUTAGE_AFTER, selector"
    })
    void repeatingARollbackThatWentWrongUndoesNothingTwice(Mishap.Kind kind, String way) {
        build(1);
        List<List<String>> before = rows();
        int stride = kind == Mishap.Kind.STOP ? 1 : STRIDE;
        for (int position = 0; ; position += stride) {
            String run = build(2);
            RunRequest request =
                    way.equals("selector") ? rollback(null, "m+") : rollback(way.equals("name") ? run : way);

            Testbed.Suffered suffered = bed.run(request, new Mishap(kind, position));
            if (!suffered.ended().succeeded()) {
                assertThat(kind).as("%s", suffered.ended()).isNotEqualTo(Mishap.Kind.LOST_REPLY);
                bed.succeeds(request);
            }

            assertThat(rows()).as("after %s at %s", kind, position).isEqualTo(before);
            if (!suffered.struck()) {
                assertThat(position).isGreaterThan(10);
                return;
            }
        }
    }

    @Test
    void lastGoesBackRunByRunAndPassesOverThoseThatChangedNothing() {
        build(1);
        List<List<String>> first = rows();
        String second = build(2);
        bed.succeeds(with(Command.HISTORY, 3));
        assertThat(bed.run(RunRequest.of(Command.BUILD)).succeeded()).isFalse();

        List<NodeReport> undone = bed.succeeds(rollback("last")).report().models();

        assertThat(undone).extracting(NodeReport::name).containsExactly("check", "leaf", "child", "m");
        assertThat(undone).extracting(NodeReport::startedAt).isSorted();
        assertThat(undone).allMatch(node -> node.message().endsWith(second));
        assertThat(bed.succeeds(rollback(second)).report().warnings()).anyMatch(warning -> warning.contains("already"));
        assertThat(rows()).isEqualTo(first);

        bed.succeeds(rollback("last"));
        assertThat(tables()).isEmpty();
        assertThat(bed.run(rollback("last")).output()).contains("No run is left to roll back");
        assertThat(bed.run(rollback("nope")).output()).contains("No run named 'nope'");
    }

    @Test
    void nothingIsUndoneUnlessAllCanBe() {
        build(1);
        String second = build(2);
        String third = build(3, "child");
        bed.sql("insert into m (v, k) values (9, 9)");
        List<List<String>> before = rows();

        assertThat(bed.run(rollback(second)).report().models().getFirst().error())
                .contains(
                        "2 of 3 tables",
                        "child has been changed since by the run " + third,
                        "someone else has written");
        assertThat(bed.run(rollback(null, "m+")).succeeded()).isFalse();
        assertThat(bed.run(rollback(null, "leaf", "tag:nope")).output())
                .contains("No model or seed matches [tag:nope]");
        assertThat(rows()).isEqualTo(before);

        bed.succeeds(rollback("last"));
        bed.succeeds(rollback(second).with(RunOption.EXCLUDE, "m"));
        assertThat(rows()).containsExactly(List.of("1", "2", "9"), List.of("1"), List.of("2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ICEBERG})
    void theCheckFindsAWriteOfOthersBetweenTwoChangesOfOneTable(String type) {
        bed.model(
                type + APPEND + BY_K + ", post_hook='insert into {{ this }} (v, k) values (5, 5)'",
                "select {{ var('n') }} as v, k from unnest(array[0]) t(k)");
        build(1);
        Runnable rival = () -> {
            bed.letPass(Duration.ofSeconds(2));
            bed.sql("insert into m (v, k) values (9, 0)");
        };
        String second = bed.onEntering("run-hooks", rival, () -> build(2));
        List<List<String>> before = rows();

        assertThat(bed.run(rollback(second)).report().models().getFirst().error())
                .contains("1 of 3 tables", "someone else");
        assertThat(rows()).isEqualTo(before);
    }

    @Test
    void excludingOneTableLeavesOutNoneThatHasBecomeEphemeral() {
        build(1);
        build(2);
        bed.write("models/child.sql", "{{ config(materialized='ephemeral') }} select v, k from {{ ref('m') }}");

        bed.succeeds(rollback("last").with(RunOption.EXCLUDE, "m"));

        assertThat(rows()).containsExactly(List.of("1", "2"), List.of("1"), List.of("2"));
    }

    @Test
    void seedsPeriodsAndTablesThatTheProjectNoLongerHasAreUndoneToo() {
        build(1);
        List<List<String>> before = rows();
        bed.write("seeds/codes.csv", "id\n1\n");
        bed.write("models/gone.sql", "{{ config(materialized='table') }} select 1 as v from unnest(array[0]) t(k)");
        bed.write(
                "models/days.sql",
                "{{ config(materialized='incremental', incremental_strategy='microbatch', begin='2024-01-01', batch_size='day'"
                        + ", event_time=\"date_add('day', k, date '2024-01-01')\", partitioned_by=['k']) }}"
                        + "select 1 as v, k from unnest(array[{{ model.batch.event_time_start.day - 1 if execute else 0 }}]) t(k)");
        bed.succeeds(with(Command.BUILD, 2)
                .with(RunOption.EVENT_TIME_START, "2024-01-01")
                .with(RunOption.EVENT_TIME_END, "2024-01-04"));
        build(2, "gone");
        assertThat(tables()).hasSize(6);
        bed.write("models/gone.sql", "{{ config(enabled=false) }} select 1 as v from unnest(array[0]) t(k)");

        assertThat(bed.succeeds(rollback("last")).report().models())
                .extracting(NodeReport::name)
                .containsExactly("check", "gone");
        bed.succeeds(rollback("last"));

        assertThat(tables()).containsExactlyInAnyOrder("m", "child", "leaf");
        assertThat(rows()).isEqualTo(before);
    }
}
