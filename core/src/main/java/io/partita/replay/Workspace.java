package io.partita.replay;

import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import io.partita.spi.PassingFailure;
import java.util.Optional;
import java.util.function.Supplier;

/** The names and files of one run. All derive from the run's name, so that whoever clears up can find them. */
public final class Workspace {
    private final ObjectStore store;
    private final String stagingDatabase;
    private final S3Path folder;
    private final String run;

    Workspace(ObjectStore store, String stagingDatabase, S3Path invocation, String run) {
        this.store = store;
        this.stagingDatabase = stagingDatabase;
        this.folder = invocation.resolve(run);
        this.run = run;
    }

    public static String stagingPrefix(String run) {
        return "run_" + run + "_";
    }

    public TableName stagingTable(String purpose) {
        return new TableName(stagingDatabase, stagingPrefix(run) + purpose);
    }

    public S3Path path(String name) {
        return folder.resolve(name);
    }

    /** Stores the run's one record of this type. */
    public void save(Record value) {
        store.writeJson(pathOf(value.getClass()), value);
    }

    public <T extends Record> T load(Class<T> type) {
        return store.readJson(pathOf(type), type);
    }

    public <T extends Record> Optional<T> find(Class<T> type) {
        return store.findJson(pathOf(type), type);
    }

    /** Works a value out once a run, and gives that to every replay. Of two invocations at once, the first to store it wins. */
    public <T extends Record> T once(String name, Class<T> type, Supplier<T> work) {
        S3Path path = path(name + ".json");
        return store.findJson(path, type).orElseGet(() -> {
            T value = work.get();
            return store.replace(path, null, Json.bytes(value))
                    ? value
                    : store.findJson(path, type).orElseThrow(() -> new PassingFailure(path + " is being written"));
        });
    }

    private S3Path pathOf(Class<?> type) {
        return path(type.getSimpleName() + ".json");
    }
}
