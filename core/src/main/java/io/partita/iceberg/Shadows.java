package io.partita.iceberg;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/**
 * A shadow is a staging table that starts from another table's metadata, but writes to a folder of its own. Athena
 * writes to it as to any table, and nobody reads it. That folder holds all the files that it leaves. The Glue entry and
 * the metadata that are passed here belong to the other table.
 */
public record Shadows(MetadataFiles files, Catalog catalog, TableDefinition entry, TableMetadata base) {
    /** These would send files elsewhere, or have a commit delete the live table's metadata. */
    static final Set<String> NOT_INHERITED = Set.of(
            TableProperties.WRITE_DATA_LOCATION,
            TableProperties.WRITE_METADATA_LOCATION,
            "write.object-storage.path",
            "write.folder-storage.path",
            TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED);

    /** Registers a shadow that holds the table's rows. */
    public void withRows(TableName name, S3Path folder) {
        register(name, folder, base.currentSnapshot());
    }

    /** Registers a shadow with the table's columns, field ids and partitioning, and no rows. */
    public void empty(TableName name, S3Path folder) {
        register(name, folder, null);
    }

    private void register(TableName name, S3Path folder, @Nullable Snapshot kept) {
        TableMetadata shadow = TableMetadata.buildFrom(base)
                .removeSnapshots(base.snapshots().stream()
                        .filter(snapshot -> !snapshot.equals(kept))
                        .toList())
                .setLocation(folder.toString())
                .removeProperties(NOT_INHERITED)
                .build();
        S3Path file = GlueEntry.metadataFile(shadow, 0, folder.toString());
        files.write(file, shadow);
        catalog.createIfAbsent(name, GlueEntry.pointing(entry, shadow, file).at(folder));
    }
}
