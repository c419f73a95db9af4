package io.partita.journal;

import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import io.partita.spi.PassingFailure;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A JSON object that several writers change, each on condition that no other has meanwhile. */
public final class SharedFile<T> {
    private static final int WRITE_TRIES = 10;

    private record Version<T>(T value, @Nullable String tag, Instant writtenAt) {}

    private final ObjectStore store;
    private final S3Path path;
    private final T absent;
    private final Function<byte[], T> decode;

    /** The last that was read or written, on which a change is tried before anything is read again. */
    private volatile @Nullable Version<T> known;

    public SharedFile(ObjectStore store, S3Path path, T absent, Function<byte[], T> decode) {
        this.store = store;
        this.path = path;
        this.absent = absent;
        this.decode = decode;
    }

    /** A file that must have the same format version as the value that stands for its absence. */
    public static <T> SharedFile<T> versioned(
            ObjectStore store, S3Path path, Class<T> type, ToIntFunction<T> version, T absent) {
        return new SharedFile<>(store, path, absent, content -> {
            T stored = Json.read(content, type);
            TableJournal.requireVersion(path, version.applyAsInt(stored), version.applyAsInt(absent));
            return stored;
        });
    }

    public T read() {
        return fetch().value;
    }

    /** As it was last read or written through this instance. */
    public T lastSeen() {
        Version<T> last = known;
        return last == null ? read() : last.value;
    }

    /**
     * Applies a change, perhaps more than once, and gives the result. Nothing is written if it changes nothing.
     *
     * @param change is also told when the object was written: {@link Instant#MAX} for this instance's own write
     */
    public T update(BiFunction<T, Instant, T> change) {
        Version<T> guess = known;
        for (int tries = 0; tries < WRITE_TRIES; tries++, guess = null) {
            Version<T> current = guess == null ? fetch() : guess;
            T next = change.apply(current.value, current.writtenAt);
            if (next.equals(current.value) ? guess == null : write(current.tag, next)) {
                return next;
            }
        }
        throw new PassingFailure("Others kept changing " + path);
    }

    private boolean write(@Nullable String tag, T value) {
        Optional<String> written = store.writeIf(path, tag, Json.bytes(value));
        written.ifPresent(next -> known = new Version<>(value, next, Instant.MAX));
        return written.isPresent();
    }

    private Version<T> fetch() {
        Version<T> last = known;
        Version<T> found = store.find(path)
                .map(object -> new Version<>(
                        last != null && object.tag().equals(last.tag) ? last.value : decode.apply(object.content()),
                        object.tag(),
                        object.modifiedAt()))
                .orElse(new Version<>(absent, null, Instant.EPOCH));
        known = found;
        return found;
    }
}
