package io.partita.asl;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Tells an execution, or the iterations of a Map, to stop. It interrupts no thread, and cancelling never blocks. */
public final class Cancellation {
    private final CompletableFuture<Boolean> signal = new CompletableFuture<>();
    private final Set<Runnable> reactions = ConcurrentHashMap.newKeySet();

    /** Once this returns, all that depends on this cancellation has been told too. */
    public void cancel() {
        signal.complete(true);
        reactions.forEach(Runnable::run);
    }

    /** Does some work, and runs the reaction, perhaps more than once, if cancelled before the work is over. */
    <T> T during(Supplier<T> work, Runnable reaction) {
        reactions.add(reaction);
        try {
            if (signal.isDone()) {
                reaction.run();
            }
            return work.get();
        } finally {
            reactions.remove(reaction);
        }
    }

    /** @throws CancellationException if cancelled */
    void check() {
        if (signal.isDone()) {
            throw new CancellationException();
        }
    }

    public void sleep(Duration duration) {
        await(new CompletableFuture<>(), duration);
    }

    /** Waits for the work to end, well or badly, and says whether it did so in time. */
    boolean await(CompletableFuture<?> work, Duration limit) {

        try {
            CompletableFuture.anyOf(signal, work).get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException _) {
            // The caller reads the outcome from the work itself.
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            cancel();
        }
        check();
        return work.isDone();
    }
}
