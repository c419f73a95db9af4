package io.partita.local.athena.iceberg;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.iceberg.MetadataFiles;
import io.partita.local.athena.query.AthenaCatalog;
import io.partita.local.athena.query.QueryContext;
import io.partita.local.athena.query.QueryFailure;
import io.partita.spi.ObjectStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import software.amazon.awssdk.services.glue.model.ConcurrentModificationException;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Reads and moves the pointer that Glue holds to a table's metadata file. */
final class GlueOperations extends BaseMetastoreTableOperations {
    private final AthenaCatalog catalog;
    private final TableName name;
    private final ObjectStore store;
    private final MetadataFiles files;

    GlueOperations(QueryContext context, TableName name) {
        this.catalog = context.catalog();
        this.name = name;
        this.store = context.files();
        this.files = new MetadataFiles(store);
    }

    @Override
    protected String tableName() {
        return name.toString();
    }

    @Override
    public FileIO io() {
        return files;
    }

    @Override
    protected void doRefresh() {
        String location = catalog.require(name).parameters().get(METADATA_LOCATION_PROP);
        if (location == null) {
            throw new QueryFailure("ICEBERG_INVALID_METADATA", "Table " + name + " has no " + METADATA_LOCATION_PROP);
        }
        refreshFromMetadataLocation(location, 0);
    }

    /** Registers a new table, and says whether its name was free. */
    boolean create(TableMetadata metadata) {
        String location = writeNewMetadata(metadata, 0);
        files.flush();
        TableInput.Builder entry = TableInput.builder()
                .name(name.table())
                .parameters(Map.of(TABLE_TYPE_PROP, "ICEBERG", METADATA_LOCATION_PROP, location));
        IcebergEntry.describe(entry, metadata);
        boolean created = false;
        try {
            created = catalog.create(name, entry.build());
            return created;
        } finally {
            if (!created) {
                store.delete(List.of(S3Path.parse(location)));
            }
        }
    }

    @Override
    protected void doCommit(TableMetadata base, TableMetadata metadata) {
        Table entry = catalog.require(name);
        if (!base.metadataFileLocation().equals(entry.parameters().get(METADATA_LOCATION_PROP))) {
            throw new CommitFailedException("Another writer has changed %s", name);
        }
        Map<String, String> parameters = new HashMap<>(entry.parameters());
        parameters.put(PREVIOUS_METADATA_LOCATION_PROP, base.metadataFileLocation());
        parameters.put(METADATA_LOCATION_PROP, writeNewMetadata(metadata, currentVersion() + 1));
        files.flush();
        try {
            catalog.update(entry, input -> IcebergEntry.describe(input.parameters(parameters), metadata));
        } catch (ConcurrentModificationException e) {
            throw new CommitFailedException(e, "Another writer has changed %s", name);
        }
    }
}
