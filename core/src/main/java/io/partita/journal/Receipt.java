package io.partita.journal;

import io.partita.api.RunReport;
import io.partita.base.S3Path;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says whether the command line that started a run got to report its end. It and a later run, which may take it for dead,
 * both write conditionally, so they never disagree. A run that no command line started has no receipt.
 */
public final class Receipt {
    /** How often a waiting command line shows that it is alive. */
    public static final Duration HEARTBEAT = Duration.ofSeconds(4);

    private static final Duration LONGEST_SILENCE = HEARTBEAT.multipliedBy(5);
    private static final int FORMAT_VERSION = 1;

    private enum Status {
        AWAITED,
        DELIVERED,
        ABANDONED
    }

    /** The time makes each heartbeat a new version of the object. */
    private record Stored(int formatVersion, Status status, Instant at) {}

    /** What has become of a command line. */
    public enum Fate {
        /** It has reported, or was still alive at the time in question. */
        PRESENT,
        GONE,
        /** It has not been heard of since, but not for long enough to tell. */
        SILENT
    }

    private final ObjectStore store;
    private final Clock clock;
    private final S3Path path;
    private final SharedFile<Stored> file;

    public Receipt(ObjectStore store, Clock clock, String bucket, String run) {
        this.store = store;
        this.path = RunReport.locationOf(bucket, run).parent().resolve("receipt.json");
        this.clock = clock;
        this.file = SharedFile.versioned(
                store,
                path,
                Stored.class,
                Stored::formatVersion,
                new Stored(FORMAT_VERSION, Status.DELIVERED, Instant.EPOCH));
    }

    /** Must come before the run is started. */
    public void await() {
        store.writeJson(path, stamped(Status.AWAITED));
    }

    public void heartbeat() {
        settle(_ -> Status.AWAITED);
    }

    /** False if a later run has already taken the command line for dead. */
    public boolean deliver() {
        return settle(_ -> Status.DELIVERED) != Status.ABANDONED;
    }

    public void abandon() {
        settle(_ -> Status.ABANDONED);
    }

    /** Whether the command line was gone by some time, so that a run which started then may be its rerun. */
    public Fate fateAt(Instant then) {
        AtomicReference<Fate> fate = new AtomicReference<>(Fate.PRESENT);
        Status status = settle(heardAt -> {
            fate.set(fateOf(heardAt, then, clock.now()));
            return fate.get() == Fate.GONE ? Status.ABANDONED : null;
        });
        return switch (status) {
            case AWAITED -> fate.get();
            case DELIVERED -> Fate.PRESENT;
            case ABANDONED -> Fate.GONE;
        };
    }

    static Fate fateOf(Instant heardAt, Instant then, Instant now) {
        if (heardAt.isAfter(then)) {
            return Fate.PRESENT;
        }
        return now.isAfter(heardAt.plus(LONGEST_SILENCE)) ? Fate.GONE : Fate.SILENT;
    }

    /** Moves on a receipt that is still awaited, by when it was last written, and gives its status. Null leaves it. */
    private Status settle(Function<Instant, @Nullable Status> next) {
        return file.update((stored, heardAt) -> {
                    Status wanted = stored.status() == Status.AWAITED ? next.apply(heardAt) : null;
                    return wanted == null ? stored : stamped(wanted);
                })
                .status();
    }

    private Stored stamped(Status status) {
        return new Stored(FORMAT_VERSION, status, clock.now());
    }
}
