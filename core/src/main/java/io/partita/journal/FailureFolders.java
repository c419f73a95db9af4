package io.partita.journal;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The folders that hold, or have held, a test's stored failures. No other is ever deleted on their behalf. */
public final class FailureFolders {
    private static final int FORMAT_VERSION = 1;

    /**
     * A folder that stays for a time, and beyond it for as long as a table points to it.
     *
     * @param run the one whose staging tables go with it
     */
    public record Kept(String run, S3Path folder, Instant since, Instant until) {}

    private record Stored(int formatVersion, List<Kept> folders) {}

    private final SharedFile<Stored> file;

    public FailureFolders(ObjectStore store, String bucket, TableName table) {
        S3Path path = new JournalFolders(bucket).of(table).resolve("failure-folders.json");
        this.file = SharedFile.versioned(
                store, path, Stored.class, Stored::formatVersion, new Stored(FORMAT_VERSION, List.of()));
    }

    public List<Kept> read() {
        return file.read().folders;
    }

    public void keep(Kept kept) {
        change(all -> Stream.concat(all.filter(other -> !other.folder.equals(kept.folder)), Stream.of(kept)));
    }

    /** Starts the retention of a table's location. One that is not on record was dbt's. */
    public void retire(String run, S3Path location, Instant now, Duration retention) {
        Kept holder = read().stream()
                .filter(kept -> kept.folder.contains(location))
                .findFirst()
                .orElse(new Kept(run, location, now, now));
        keep(new Kept(holder.run, holder.folder, now, now.plus(retention)));
    }

    public void forget(List<Kept> gone) {
        change(all -> all.filter(kept -> !gone.contains(kept)));
    }

    private void change(UnaryOperator<Stream<Kept>> change) {
        file.update((stored, _) ->
                new Stored(FORMAT_VERSION, change.apply(stored.folders.stream()).toList()));
    }
}
