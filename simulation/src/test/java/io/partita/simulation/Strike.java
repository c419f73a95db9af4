package io.partita.simulation;

import io.partita.fake.Change;
import io.partita.fake.FakeQueryEngine;
import io.partita.spi.PassingFailure;
import io.partita.sweep.Mishap;
import java.util.HashSet;
import java.util.Set;

/** A mishap as it befalls one run on the fakes. */
final class Strike {
    private final Mishap mishap;
    private final FakeQueryEngine queries;
    private final Overlap overlap;
    private int passed;

    /** For lost replies in every function: how many calls the invocation on this thread may yet make unharmed. */
    private final ThreadLocal<Integer> spared = ThreadLocal.withInitial(() -> -1);

    private final Set<Object> invoked = new HashSet<>();

    Strike(Mishap mishap, FakeQueryEngine queries) {
        this.mishap = mishap;
        this.queries = queries;
        this.overlap = mishap.kind() == Mishap.Kind.OVERLAP ? new Overlap(mishap.position() % 2 == 0) : null;
    }

    /** @param step is equal for an invocation and its retries */
    void invoking(Object step) {
        if (mishap.kind() == Mishap.Kind.LOST_REPLIES) {
            spared.set(invoked.add(step) ? mishap.position() : -1);
        }
    }

    /** Null for any other kind of mishap. */
    Overlap overlap() {
        return overlap;
    }

    /** To be called after each change, once the fakes are free for other threads. */
    void changed() {
        if (overlap != null) {
            overlap.changed();
        }
    }

    /** To be called when the run is over. */
    void end() {
        if (overlap != null) {
            overlap.wake();
        }
    }

    boolean hasStruck() {
        return passed > Math.max(0, mishap.position());
    }

    /** Whether every change fails from now on. */
    boolean isOutage() {
        return hasStruck() && (mishap.kind() == Mishap.Kind.OUTAGE_BEFORE || mishap.kind() == Mishap.Kind.OUTAGE_AFTER);
    }

    /** To be told of each state once. */
    void entering(Machines.Execution execution) {
        if (mishap.kind() == Mishap.Kind.STOP && passed++ == mishap.position()) {
            if (mishap.position() % 2 == 0) {
                execution.stop();
            } else {
                execution.stopFromAbove();
            }
        }
    }

    void carryOut(Change change) {
        Mishap.Kind kind = mishap.kind();
        if (overlap != null && overlap.isInOlder()) {
            throw new AssertionError(
                    "The older invocation has called %s on %s".formatted(change.operation(), change.target()));
        }
        if (isOutage()) {
            throw failureOf(change);
        }
        if (kind == Mishap.Kind.LOST_REPLIES) {
            spared.set(spared.get() - 1);
            change.carryOut();
            if (spared.get() == -1) {
                passed = mishap.position() + 1;
                throw failureOf(change);
            }
            return;
        }
        if (!kind.canStrike(change.operation(), change.target())
                || (passed++ != mishap.position() && mishap.position() != Mishap.EVERYWHERE)) {
            change.carryOut();
            return;
        }
        switch (kind) {
            case OUTAGE_BEFORE -> throw failureOf(change);
            case OUTAGE_AFTER, LOST_REPLY -> {
                change.carryOut();
                throw failureOf(change);
            }
            case REPEATED_CALL -> {
                change.carryOut();
                change.carryOut();
            }
            case ITEM_ERROR -> {
                change.items().stream().skip(1).forEach(Runnable::run);
                throw failureOf(change);
            }
            case QUERY_FAILS -> {
                queries.failNext();
                change.carryOut();
            }
            case QUERY_IS_SLOW -> {
                queries.delayNext();
                change.carryOut();
            }
            case OVERLAP -> {
                change.carryOut();
                overlap.stall();
            }
            case STOP, RIVAL, LOST_REPLIES -> throw new AssertionError(kind + " is no failure of one call");
        }
    }

    private PassingFailure failureOf(Change change) {
        return new PassingFailure(change.operation() + " failed: " + mishap);
    }
}
