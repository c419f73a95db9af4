package io.partita.e2e;

import static io.partita.e2e.TestStack.STORE;

import io.partita.base.S3Path;
import io.partita.iceberg.Draft;
import io.partita.iceberg.MetadataFiles;
import io.partita.spi.TableDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableMetadata;

/** What a query of an Iceberg table that is partitioned by an integer would read, from its manifests. */
record IcebergFiles(Set<S3Path> paths, Map<Integer, Long> rowsByKey) {
    static IcebergFiles of(TableDefinition entry) {
        MetadataFiles io = new MetadataFiles(STORE);
        TableMetadata table = io.of(entry);
        IcebergFiles found = new IcebergFiles(new HashSet<>(), new HashMap<>());
        for (FileScanTask task : new Draft(table, io, S3Path.parse(table.location()))
                .table()
                .newScan()
                .planFiles()) {
            found.add(task.file(), 1);
            task.deletes().forEach(deletes -> found.add(deletes, -1));
        }
        return found;
    }

    private void add(ContentFile<?> file, int sign) {
        paths.add(S3Path.parse(file.location()));
        rowsByKey.merge(file.partition().get(0, Integer.class), sign * file.recordCount(), Long::sum);
    }
}
