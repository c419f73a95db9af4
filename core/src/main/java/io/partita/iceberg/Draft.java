package io.partita.iceberg;

import io.partita.base.S3Path;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** A table whose commits change only its metadata in memory, so that any number of them can be published as one. */
public final class Draft implements TableOperations {
    private final MetadataFiles files;
    private final S3Path manifests;
    private TableMetadata metadata;

    /** New snapshots get their manifests in the given folder. */
    public Draft(TableMetadata metadata, MetadataFiles files, S3Path manifests) {
        this.metadata = metadata;
        this.files = files;
        this.manifests = manifests;
    }

    public Table table() {
        return new BaseTable(this, metadata.location());
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        metadata = next;
    }

    @Override
    public FileIO io() {
        return files;
    }

    @Override
    public String metadataFileLocation(String name) {
        return manifests.resolve(name).toString();
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), Map.of());
    }
}
