package io.partita.node;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.journal.Journal;
import io.partita.journal.TableJournal;
import io.partita.replay.StepContext;
import io.partita.replay.Suspended;
import io.partita.spi.Executions;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Waits for a table's lock, and takes it from an execution that can no longer be at work. */
public final class TableLock {
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    /** Each wait costs history events. */
    private static final int MOST_WAITS = 600;

    private TableLock() {}

    /**
     * The journal, once the lock is ours. Empty for a recovery that finds a live holder, who recovers the table anyway.
     *
     * @throws Suspended while another execution holds it
     */
    static Optional<Journal> acquire(StepContext context) {
        Executions executions = context.services().executions();
        Duration takeover = context.services().settings().takeover();
        TableJournal access = context.journal();
        Journal journal = access.tryLock((holder, writtenAt) -> isAbandoned(
                executions.find(holder),
                writtenAt,
                takeover,
                context.services().clock().now()));
        if (access.isHeld(journal)) {
            return Optional.of(journal);
        }
        String holder = requireNonNull(journal.lockedBy());
        if (context.step().assignment().recovery()
                && executions
                        .find(holder)
                        .filter(execution -> execution.endedAt() == null)
                        .isPresent()) {
            return Optional.empty();
        }
        Instant deadline = context.step().execution().startedAt().plus(LONGEST_WAIT);
        if (context.waits() >= MOST_WAITS || context.services().clock().now().isAfter(deadline)) {
            throw new PartitaException(
                    "%s is still locked by the execution %s. Run again when that has ended, or stop it"
                            .formatted(context.task().table(), holder));
        }
        throw new Suspended();
    }

    /**
     * Stopping an execution does not stop its Lambdas, so its lock stands until they must have timed out. One that Step
     * Functions does not know is long forgotten or has only just begun, which the time of its last write tells apart.
     */
    static boolean isAbandoned(
            Optional<Executions.Execution> holder, Instant writtenAt, Duration takeover, Instant now) {
        Instant end = holder.isPresent() ? holder.get().endedAt() : writtenAt;
        return end != null && !now.isBefore(end.plus(takeover));
    }
}
