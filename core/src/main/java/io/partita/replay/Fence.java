package io.partita.replay;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.SharedFile;
import io.partita.problem.Failure;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a step's {@link Memory}, and lets only the newest invocation act. Step Functions may give up on an invocation
 * that is still running, and retry the step or go on to the next.
 *
 * <p>Invocations are ordered by the payload's turn and retries. Unless a new invocation knows that the last one has
 * ended, it writes its own rank into the memory and waits for one lease. Before each change, an invocation checks that
 * it is still the newest, unless it has checked within the last lease. So an older invocation can start no more calls,
 * though one that it has already sent may still arrive.
 */
public final class Fence {
    public static final Duration LEASE = Duration.ofMillis(200);

    public static final String FILE = "memory.json";

    private static final int FORMAT_VERSION = 1;

    /** Ends an invocation that has been fenced off. Nobody is waiting for its answer. */
    public static final class Overtaken extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Overtaken() {
            super("A later invocation has taken over, or the execution has ended", null, false, false);
        }
    }

    /**
     * The memory, and the invocation that wrote it.
     *
     * @param ended whether that does nothing more
     * @param answer what it answered, for a retry after the reply was lost
     */
    private record Stored(
            int formatVersion,
            int turn,
            int retries,
            boolean ended,
            @Nullable Payload answer,
            Memory memory) {}

    /**
     * What an invocation starts from.
     *
     * @param parent the execution's memory, which is another than a batch's own
     * @param answer set if the step has been done already
     */
    public record Found(
            Memory memory, Memory parent, @Nullable Payload answer) {}

    private final Clock clock;
    private final Payload input;
    private final SharedFile<Stored> own;
    private final @Nullable SharedFile<Stored> parent;
    private Instant leaseEnd = Instant.MIN;

    /** Batches run side by side, so each has a memory of its own. */
    public Fence(ObjectStore store, Clock clock, S3Path runFolder, String step, Payload input) {
        this.clock = clock;
        this.input = input;
        SharedFile<Stored> execution = file(store, memoryIn(runFolder));
        Payload.Batch batch = input.batch();
        this.own = batch == null
                ? execution
                : file(store, batchesIn(runFolder).resolve(step + "-" + batch.number() + ".json"));
        this.parent = batch == null ? null : execution;
    }

    /** Fences off all invocations of an execution that has ended. Stopping it does not stop them. */
    public static void close(ObjectStore store, S3Path runFolder) {
        store.writeJson(
                memoryIn(runFolder), new Stored(FORMAT_VERSION, Integer.MAX_VALUE, 0, true, null, Memory.BLANK));
    }

    public static List<Memory> ofBatches(ObjectStore store, S3Path runFolder) {
        return Parallel.map(
                store.list(batchesIn(runFolder)).toList(),
                batch -> file(store, batch.path()).read().memory);
    }

    /** To be called first, and once. */
    public synchronized Found enter() {
        Instant now = clock.now();
        Memory ofParent = checkParent();
        Stored entered = own.update(
                (found, _) -> isHandedOver(requireNoLater(found)) ? found : mine(false, null, memoryOf(found)));
        leaseEnd = now.plus(LEASE);
        Payload answer = entered.turn == input.turn() ? entered.answer : null;
        if (answer == null && entered.turn == input.turn() && entered.retries == input.retries()) {
            clock.sleep(LEASE);
        }
        Memory memory = memoryOf(entered);
        return new Found(memory, ofParent == null ? memory : ofParent, answer);
    }

    /** To be called before each change. */
    public synchronized void check() {
        Instant now = clock.now();
        if (!now.isBefore(leaseEnd)) {
            checkParent();
            requireNoLater(own.read());
            leaseEnd = now.plus(LEASE);
        }
    }

    public void save(Memory memory) {
        write(mine(false, null, memory));
    }

    /** Saves the memory as the invocation's last act, with its answer if the step is done. */
    public void leave(Memory memory, @Nullable Payload answer) {
        write(mine(true, answer, memory));
    }

    private void write(Stored next) {
        check();
        own.update((found, _) -> {
            requireNoLater(found);
            return next;
        });
    }

    /** Whether no older invocation can be at work unless it has been fenced off already. */
    private boolean isHandedOver(Stored found) {
        if (found.turn == input.turn()) {
            return found.answer != null || (found.ended && found.retries == input.retries() - 1);
        }
        boolean hasFailedByItself = input.failure() instanceof Failure failure
                && PartitaException.class.getName().equals(failure.error());
        return input.retries() == 0
                && (input.failure() == null
                        || (found.turn == input.turn() - 1
                                && (found.answer != null || (found.ended && hasFailedByItself))));
    }

    private Stored requireNoLater(Stored found) {
        if (found.turn > input.turn() || (found.turn == input.turn() && found.retries > input.retries())) {
            throw new Overtaken();
        }
        return found;
    }

    /** The batches have the turn of the step that follows them. */
    private @Nullable Memory checkParent() {
        Stored found = parent == null ? null : parent.read();
        if (found != null && found.turn >= input.turn()) {
            throw new Overtaken();
        }
        return found == null ? null : found.memory;
    }

    private Memory memoryOf(Stored found) {
        return found.turn == input.turn() ? found.memory : found.memory.withoutWait();
    }

    private Stored mine(boolean ended, @Nullable Payload answer, Memory memory) {
        return new Stored(FORMAT_VERSION, input.turn(), input.retries(), ended, answer, memory);
    }

    private static S3Path memoryIn(S3Path runFolder) {
        return runFolder.resolve(FILE);
    }

    private static S3Path batchesIn(S3Path runFolder) {
        return runFolder.resolve("memories");
    }

    private static SharedFile<Stored> file(ObjectStore store, S3Path path) {
        return SharedFile.versioned(
                store,
                path,
                Stored.class,
                Stored::formatVersion,
                new Stored(FORMAT_VERSION, 0, 0, true, null, Memory.BLANK));
    }
}
