package io.partita.replay;

import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import java.util.Optional;

/** A working file that holds one value. A step that is handed a slot reads or writes that, and no other file. */
public record WorkingFile<T>(ObjectStore store, S3Path path, Class<T> type) {
    public T get() {
        return store.readJson(path, type);
    }

    public Optional<T> find() {
        return store.findJson(path, type);
    }

    public void put(T value) {
        store.writeJson(path, value);
    }
}
