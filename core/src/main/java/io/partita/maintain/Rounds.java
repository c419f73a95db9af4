package io.partita.maintain;

import io.partita.base.PartitaException;
import io.partita.problem.Problem;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a statement while Athena says that more runs are needed. Its two limits keep an execution within Step
 * Functions' 25,000 history events, and let go of the lock that the table's other runs wait for.
 */
record Rounds(
        Clock clock,
        Remarks remarks,
        LiveStatements statements,
        WorkingFile<Rounds.Progress> stored,
        String name,
        MaintenanceStatement statement) {
    /** No round starts later than this after the beginning. */
    static final Duration LONGEST = Duration.ofMinutes(30);

    private static final int MOST = 40;

    enum Status {
        UNDER_WAY,
        FINISHED,
        UNFINISHED,
        FAILED
    }

    /** Stored, since a replay must not go through the earlier rounds again. */
    record Progress(
            Instant begunAt,
            int ended,
            Status status,
            @Nullable Problem failure) {}

    boolean hasBegun() {
        return stored.find().isPresent();
    }

    /**
     * Runs a VACUUM with another age than the table's own, and puts that back even after a failure.
     *
     * @param setAge gives the moment for which the age was worked out, from which the time is counted
     */
    void runWith(VacuumAge age, Supplier<Instant> setAge) {
        try {
            if (!hasBegun()) {
                Instant at = setAge.get();
                save(new Progress(at, 0, isLate(at) ? Status.UNFINISHED : Status.UNDER_WAY, null));
            }
            run();
        } catch (PartitaException failure) {
            save(new Progress(clock.now(), 0, Status.FAILED, Problem.of(failure)));
        }
        age.restore();
    }

    /** Returns when no round is left to run. */
    void run() {
        Progress now = stored.find().orElseGet(() -> save(new Progress(clock.now(), 0, Status.UNDER_WAY, null)));
        while (now.status() == Status.UNDER_WAY) {
            int round = now.ended() + 1;
            boolean finished = statements.finishes(
                    statement.table().database(),
                    name + "_" + round,
                    statement.sql(),
                    now.begunAt().plus(LONGEST));
            Status otherwise = round >= MOST || isLate(now.begunAt()) ? Status.UNFINISHED : Status.UNDER_WAY;
            now = save(new Progress(now.begunAt(), round, finished ? Status.FINISHED : otherwise, null));
        }
    }

    void report() {
        Progress progress = stored.get();
        if (progress.failure() != null) {
            throw progress.failure().toException();
        }
        if (progress.status() == Status.UNFINISHED) {
            remarks.warn(
                    "%s has more to do on %s, but one maintenance stops at %d runs or %d minutes. The next one goes on from there"
                            .formatted(statement.verb(), statement.table(), MOST, LONGEST.toMinutes()));
        }
    }

    private boolean isLate(Instant begunAt) {
        return clock.now().isAfter(begunAt.plus(LONGEST));
    }

    private Progress save(Progress next) {
        stored.put(next);

        return next;
    }
}
