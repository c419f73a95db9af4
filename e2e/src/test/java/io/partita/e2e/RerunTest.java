package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.LocalNames;
import io.partita.aws.SystemClock;
import io.partita.journal.Claim;
import io.partita.journal.Receipt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** A change that was never reported as a success is undone by the next run, unless repeating it is harmless. */
class RerunTest extends ShopTest {
    @Test
    void aRunWhoseCommandLineWasGivenUpForDeadFailsThereAndIsSuperseded() {
        shop.model(APPEND, TWO_ROWS);
        Shop.Ended lost = TestStack.watchingStates(
                entry -> {
                    if (entry.state().equals("report-run")) {
                        new Receipt(
                                        TestStack.STORE,
                                        new SystemClock(),
                                        LocalNames.BUCKET,
                                        new Claim("", entry.executionArn()).projectRun())
                                .abandon();
                    }
                },
                () -> shop.partita(Shop.runArguments(1)));
        assertThat(lost.err()).contains("took it for dead");
        assertThat(lost.status()).isOne();

        shop.run(2);

        assertThat(rows()).containsExactly("2 2", "3 2");
    }

    @Test
    void aRollbackDoesNotUndoTheRunThatItWaitedFor() {
        shop.model(OVERWRITE, TWO_ROWS).run(1);
        CompletableFuture<Void> waiting = new CompletableFuture<>();
        AtomicReference<CompletableFuture<Shop.Ended>> rollback = new AtomicReference<>();

        TestStack.watchingWaits(
                entry -> {
                    if (entry.state().equals("prepare-publish")) {
                        rollback.set(CompletableFuture.supplyAsync(
                                () -> shop.partita("rollback", "m", "--vars", "{n: 0}"), Thread::startVirtualThread));
                        waiting.join();
                    } else if (entry.state().equals("render-model waits") && rollback.get() != null) {
                        waiting.complete(null);
                    }
                },
                () -> shop.run(2));

        assertThat(rollback.get().join().node("m").error()).contains("waited for the lock");
        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
    }
}
