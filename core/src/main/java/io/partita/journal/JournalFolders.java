package io.partita.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;

/** Where the journals lie in a stack's bucket. */
public record JournalFolders(String bucket) {
    public S3Path of(String database) {
        return root().resolve(URLEncoder.encode(database, UTF_8));
    }

    public S3Path of(TableName table) {
        return of(table.database()).resolve(URLEncoder.encode(table.table(), UTF_8));
    }

    /** The tables that have a journal. */
    public List<TableName> tables(ObjectStore store) {
        return store.list(root())
                .map(ObjectStore.Listed::path)
                .filter(path -> path.key().matches("journals/[^/]+/[^/]+/journal\\.json"))
                .map(path -> new TableName(nameOf(path.parent().parent()), nameOf(path.parent())))
                .toList();
    }

    private S3Path root() {
        return new S3Path(bucket, "journals");
    }

    private static String nameOf(S3Path folder) {
        return URLDecoder.decode(folder.name(), UTF_8);
    }
}
