package io.partita.e2e;

import static io.partita.e2e.TestStack.STACK;
import static io.partita.e2e.TestStack.withFaults;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.PastRun;
import io.partita.local.gateway.Fault;
import io.partita.spi.Parallel;
import io.partita.spi.QueryStatus;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RecoveryTest extends ShopTest {
    private static final String BATCHED = ", force_batch=true, partitions_limit=1";

    private static Fault onInsert(Fault.Mode mode) {
        return Fault.of("StartQueryExecution", mode).matching("INSERT INTO");
    }

    @Test
    void queriesThatFailInPassingAreRetriedAndTheirFilesAreNeverRead() {
        shop.model(APPEND + BY_K + BATCHED, TWO_ROWS);

        withFaults(
                () -> shop.run(1),
                Fault.of("StartQueryExecution", Fault.Mode.QUERY_FAILS).times(2),
                onInsert(Fault.Mode.QUERY_FAILS));

        assertThat(rows()).containsExactly("1 1", "2 1");
        assertThat(shop.files()).isEqualTo(shop.liveFiles());
    }

    @ParameterizedTest
    @EnumSource(names = {"LOST_REPLY", "THROTTLE"})
    void aQueryIsStartedOnceWhateverHappensToTheCall(Fault.Mode mode) {
        shop.model(APPEND + BY_K + BATCHED, TWO_ROWS);

        assertThat(withFaults(() -> shop.run(1), onInsert(mode).times(4)).queries())
                .isEqualTo(4);
        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void anItemThatFailsInsideASuccessfulReplyIsRetried() {
        shop.model(TABLE + BY_K, TWO_ROWS).run(1);

        withFaults(
                () -> {
                    shop.run(2);
                    return assertThat(STACK.gateway().faults().fired()).isEqualTo(6);
                },
                Stream.of("BatchCreatePartition", "BatchUpdatePartition", "BatchDeletePartition")
                        .map(operation ->
                                Fault.of(operation, Fault.Mode.ITEM_ERROR).times(2))
                        .toArray(Fault[]::new));

        assertThat(rows()).containsExactly("2 2", "3 2");
    }

    @Test
    void aRunStoppedWhilePublishingIsFinishedWithNoFurtherRun() {
        shop.model(OVERWRITE, TWO_ROWS).run(1);

        stopAt("batch-create-partitions", 2);

        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
    }

    @Test
    void aRunStoppedWhileStagingHasItsQueryCancelledAndItsFilesRemoved() {
        shop.model(OVERWRITE, """
                select count(*) as v, 1 as k from unnest(sequence(1, 10000)) a(x), unnest(sequence(1, 10000)) b(y), unnest(sequence(1, 10000)) c(z)
                where x + y + z > 0""");
        Instant start = Instant.now();

        stopAt("ctas-tmp waits", 1);

        assertThat(TestStack.ATHENA.since(start))
                .filteredOn(query -> !query.submittedAt().isBefore(start))
                .extracting(QueryStatus::state)
                .containsExactly(QueryStatus.State.CANCELLED);
        assertThat(shop.files()).isEmpty();
        assertThat(shop.succeeds("history", "m").node("m").history())
                .extracting(PastRun::state)
                .containsExactly("failed");
    }

    @Test
    void runsAtTheSameTimeTakeTurns() {
        shop.model(
                APPEND + BY_K,
                "select {% if is_incremental() %} max(v) + 1 as v, 1 as k from {{ this }} {% else %} 1 as v, 1 as k {% endif %}");

        Parallel.map(List.of(0, 0, 0), shop::run);

        assertThat(rows()).containsExactly("1 1", "1 2", "1 3");
    }

    private void stopAt(String state, int n) {
        AtomicBoolean first = new AtomicBoolean(true);
        Shop.Ended ended = TestStack.watchingWaits(
                entry -> {
                    if (entry.state().equals(state) && first.getAndSet(false)) {
                        STACK.deployment().stop(entry.parentArn());
                    }
                },
                () -> shop.partita(Shop.runArguments(n)));
        assertThat(ended.status()).isOne();
    }
}
