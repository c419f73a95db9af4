package io.partita.maintain;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.replay.StepContext;
import io.partita.spi.ObjectStore;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a statement while Athena says that more runs are needed. Its two limits keep an execution within Step
 * Functions' 25,000 history events, and let go of the lock that the table's other runs wait for.
 */
final class Rounds {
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
            @Nullable String failure) {}

    private final StepContext context;
    private final ObjectStore store;
    private final String name;
    private final MaintenanceStatement statement;
    private final S3Path path;
    private @Nullable Progress progress;

    Rounds(StepContext context, String name, MaintenanceStatement statement) {
        this.context = context;
        this.store = context.services().store();
        this.name = name;
        this.statement = statement;
        this.path = context.workspace().path(name + ".json");
        this.progress = store.findJson(path, Progress.class).orElse(null);
    }

    boolean hasBegun() {
        return progress != null;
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
            save(new Progress(
                    context.services().clock().now(), 0, Status.FAILED, String.valueOf(failure.getMessage())));
        }
        age.restore();
    }

    /** Returns when no round is left to run. */
    void run() {
        Progress now = progress == null
                ? save(new Progress(context.services().clock().now(), 0, Status.UNDER_WAY, null))
                : progress;
        while (now.status() == Status.UNDER_WAY) {
            int round = now.ended() + 1;
            boolean finished = Statements.finishes(
                    context.queries(),
                    statement.table().database(),
                    name + "_" + round,
                    statement.sql(),
                    now.begunAt().plus(LONGEST));
            Status otherwise = round >= MOST || isLate(now.begunAt()) ? Status.UNFINISHED : Status.UNDER_WAY;
            now = save(new Progress(now.begunAt(), round, finished ? Status.FINISHED : otherwise, null));
        }
    }

    void report() {
        if (progress != null && progress.failure() != null) {
            throw new PartitaException(progress.failure());
        }
        if (progress != null && progress.status() == Status.UNFINISHED) {
            context.warn(
                    "%s has more to do on %s, but one maintenance stops at %d runs or %d minutes. The next one goes on from there"
                            .formatted(statement.verb(), statement.table(), MOST, LONGEST.toMinutes()));
        }
    }

    private boolean isLate(Instant begunAt) {
        return context.services().clock().now().isAfter(begunAt.plus(LONGEST));
    }

    private Progress save(Progress next) {
        store.writeJson(path, next);
        progress = next;
        return next;
    }
}
