package io.partita.fake;

import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Iceberg's view of an object store. What the library writes, on threads of its own, waits for {@link #flush}. */
@SuppressWarnings("serial")
final class StoreIo implements FileIO {
    private final ObjectStore store;
    private final Map<String, InMemoryOutputFile> unwritten = new ConcurrentHashMap<>();

    StoreIo(ObjectStore store) {
        this.store = store;
    }

    void flush() {
        unwritten.forEach((path, file) -> store.write(S3Path.parse(path), file.toByteArray()));
        unwritten.clear();
    }

    @Override
    public InputFile newInputFile(String path) {
        InMemoryOutputFile own = unwritten.get(path);
        return new InMemoryInputFile(path, own == null ? store.read(S3Path.parse(path)) : own.toByteArray());
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return unwritten.computeIfAbsent(path, _ -> new InMemoryOutputFile(path));
    }

    @Override
    public void deleteFile(String path) {
        unwritten.remove(path);
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }
}
