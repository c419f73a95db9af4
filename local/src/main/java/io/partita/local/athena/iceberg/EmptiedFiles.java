package io.partita.local.athena.iceberg;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.DeleteFiles;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * The Trino of Athena's day removed a data file whose rows a statement had all deleted, in a second snapshot. Today's
 * does not, so that is done here.
 */
public final class EmptiedFiles {
    private EmptiedFiles() {}

    /** Commits the removal of the files that the current snapshot has emptied, if there are any. */
    public static void remove(IcebergTable table) {
        Snapshot current = table.metadata().currentSnapshot();
        if (current == null) {
            return;
        }
        Set<String> newDeletes = Streams.stream(SnapshotChanges.builderFor(table.table())
                        .snapshot(current)
                        .build()
                        .addedDeleteFiles())
                .map(DeleteFile::location)
                .collect(Collectors.toSet());
        if (newDeletes.isEmpty()) {
            return;
        }
        List<DataFile> emptied = IcebergTable.readAll(table.table().newScan().planFiles()).stream()
                .filter(task -> task.deletes().stream()
                        .anyMatch(deletes -> newDeletes.contains(deletes.location()) && empties(deletes, task)))
                .map(FileScanTask::file)
                .toList();
        if (!emptied.isEmpty()) {
            DeleteFiles removal = table.table().newDelete();
            emptied.forEach(removal::deleteFile);
            removal.commit();
        }
    }

    private static boolean empties(DeleteFile deletes, FileScanTask task) {
        return deletes.recordCount() == task.file().recordCount()
                && task.file().location().equals(ContentFileUtil.referencedDataFileLocation(deletes));
    }
}
