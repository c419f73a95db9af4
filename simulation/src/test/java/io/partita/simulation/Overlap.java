package io.partita.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.partita.asl.StateFailure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * An invocation that stalls, so that Step Functions gives up on it and retries its step. It then goes on as if nothing had
 * happened: in the middle of that retry, or once the whole run is over.
 */
final class Overlap {
    /** The first change of a retry is the one that fences the older invocation off. */
    private static final int CHANGES_BEFORE_WAKING = 2;

    private record Invocation(Object step, Thread thread, CompletableFuture<CompletableFuture<JsonNode>> result) {}

    private final boolean wakesEarly;
    private final Semaphore waking = new Semaphore(0);

    private volatile boolean due;
    private volatile Invocation current;
    private volatile Invocation older;
    private volatile Thread retry;
    private int changesOfRetry;
    private boolean woken;

    Overlap(boolean wakesEarly) {
        this.wakesEarly = wakesEarly;
    }

    /** The invocation stalls when the call that it is making returns. */
    void stall() {
        due = true;
    }

    boolean isInOlder() {
        return older != null && older.thread.equals(Thread.currentThread());
    }

    /** @param step is equal for an invocation and its retries */
    CompletableFuture<JsonNode> run(Object step, Supplier<CompletableFuture<JsonNode>> invocation) {
        if (older == null) {
            CompletableFuture<CompletableFuture<JsonNode>> result = new CompletableFuture<>();
            Thread.ofPlatform().daemon().start(() -> {
                current = new Invocation(step, Thread.currentThread(), result);
                result.complete(invocation.get());
            });
            return result.join();
        }
        if (!wakesEarly || !older.step.equals(step)) {
            return invocation.get();
        }
        retry = Thread.currentThread();
        CompletableFuture<JsonNode> result = invocation.get();
        wake();
        return result;
    }

    /** To be called after each change, by the thread that made it. */
    void changed() {
        if (due && older == null) {
            older = current;
            older.result.complete(
                    CompletableFuture.failedFuture(new StateFailure("Lambda.ServiceException", "No reply")));
            waking.acquireUninterruptibly();
        } else if (Thread.currentThread().equals(retry) && ++changesOfRetry == CHANGES_BEFORE_WAKING) {
            wake();
        }
    }

    /** Lets the older invocation run to its end. */
    void wake() {
        if (older != null && !woken) {
            woken = true;
            waking.release();
            Uninterruptibles.joinUninterruptibly(older.thread);
        }
    }
}
