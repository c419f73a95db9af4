package io.partita.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.S3Path;
import io.partita.fake.FakeAws;
import io.partita.sweep.Mishap;
import io.partita.sweep.Testbed;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A diff that goes wrong changes nothing and leaves nothing. Its tables are new, as the fake engine cannot compare two. */
class StoppedDiffTest {
    /** {@code -Dstride=1} tries every position. */
    private static final int STRIDE = Integer.getInteger("stride", 11);

    private static final RunRequest DIFF = RunRequest.of(Command.PLAN)
            .with(RunOption.DIFF, true)
            .with(RunOption.EVENT_TIME_START, "2024-01-01")
            .with(RunOption.EVENT_TIME_END, "2024-01-03");

    private final Simulation bed = new Simulation();

    StoppedDiffTest() {
        bed.model(
                "materialized='incremental', incremental_strategy='microbatch', begin='2024-01-01', batch_size='day', table_type='iceberg'"
                        + ", event_time=\"date_add('day', v, date '2024-01-01')\", partitioned_by=['k']",
                "select {{ model.batch.event_time_start.day - 1 if execute else 0 }} as v, k from unnest(array[0, 1]) t(k)");
        bed.write(
                "models/child.sql",
                "{{ config(materialized='table', partitioned_by=['k']) }} select v, k from {{ ref('m') }}");
    }

    private List<Object> left() {
        return Streams.<Object>concat(
                        bed.stagingTables().stream(),
                        bed.catalog().tables(bed.table().database(), "").keySet().stream(),
                        bed.files().stream(),
                        Stream.of("scratch", "journals")
                                .flatMap(folder -> bed.store().list(new S3Path(FakeAws.SETTINGS.bucket(), folder))))
                .toList();
    }

    @Test
    void eachPeriodAndEachChildBuildsOnWhatWasStagedBeforeIt() {
        assertThat(bed.succeeds(DIFF).report().models())
                .filteredOn(node -> node.table() != null)
                .map(node ->
                        node.plan().diff() == null ? null : node.plan().diff().rowsAfter())
                .containsExactly(null, 4L, 4L);
        assertThat(left()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"STOP", "OUTAGE_AFTER", "LOST_REPLY"})
    void nothingIsLeftBehind(Mishap.Kind kind) {
        for (int position = 0; ; position += kind == Mishap.Kind.STOP ? 1 : STRIDE) {
            Testbed.Suffered suffered = bed.run(DIFF, new Mishap(kind, position));
            if (kind == Mishap.Kind.OUTAGE_AFTER) {
                // The recovery has met the outage too.
                bed.letPass(FakeAws.SETTINGS.takeover());
                bed.succeeds(DIFF.with(RunOption.SELECT, "m").with(RunOption.EVENT_TIME_END, "2024-01-02"));
            } else if (kind == Mishap.Kind.LOST_REPLY) {
                assertThat(suffered.ended().succeeded())
                        .as("%s", suffered.ended())
                        .isTrue();
            }
            assertThat(left()).as("after %s at %s", kind, position).isEmpty();
            if (!suffered.struck()) {
                assertThat(position).isGreaterThan(10);
                return;
            }
        }
    }
}
