package io.partita.iceberg;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.partita.base.S3Path;
import io.partita.journal.Action;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;

/** The files that queries have added to shadows and removed from them, which can be applied to their table as one snapshot. */
public record FileChanges(
        List<DataFile> addedData,
        List<DataFile> removedData,
        List<DeleteFile> addedDeletes,
        List<DeleteFile> removedDeletes) {

    /** What has happened to a shadow that began as a table, or as an empty copy of it. One query may commit several snapshots. */
    public static FileChanges of(TableMetadata shadow, TableMetadata base, MetadataFiles files) {
        Table table = new Draft(shadow, files, S3Path.parse(shadow.location())).table();
        FileChanges chain = sum(Streams.stream(SnapshotUtil.currentAncestors(table))
                .takeWhile(snapshot -> base.snapshot(snapshot.snapshotId()) == null)
                .map(snapshot ->
                        SnapshotChanges.builderFor(table).snapshot(snapshot).build())
                .map(changes -> new FileChanges(
                        ImmutableList.copyOf(changes.addedDataFiles()),
                        ImmutableList.copyOf(changes.removedDataFiles()),
                        ImmutableList.copyOf(changes.addedDeleteFiles()),
                        ImmutableList.copyOf(changes.removedDeleteFiles())))
                .toList());
        // A file that one snapshot adds and another removes is no change.
        return new FileChanges(
                without(chain.addedData, chain.removedData),
                without(chain.removedData, chain.addedData),
                without(chain.addedDeletes, chain.removedDeletes),
                without(chain.removedDeletes, chain.addedDeletes));
    }

    /** Batches can be added up because no two of them touch the same row. */
    public static FileChanges sum(List<FileChanges> batches) {
        return new FileChanges(
                all(batches, FileChanges::addedData),
                all(batches, FileChanges::removedData),
                all(batches, FileChanges::addedDeletes),
                all(batches, FileChanges::removedDeletes));
    }

    public long addedRows() {
        return addedData.stream().mapToLong(DataFile::recordCount).sum();
    }

    public Stream<S3Path> addedPaths() {
        return Stream.<ContentFile<?>>concat(addedData.stream(), addedDeletes.stream())
                .map(file -> S3Path.parse(file.location()));
    }

    Stream<ContentFile<?>> files() {
        return Stream.of(addedData, removedData, addedDeletes).flatMap(List::stream);
    }

    /** Adds one snapshot, unless nothing has changed. An overwrite drops whole files, so it reads and rewrites no row. */
    public void applyTo(Table table, Action action) {
        if (files().findAny().isEmpty()) {
            return;
        }
        if (action == Action.OVERWRITE) {
            ReplacePartitions replacement = table.newReplacePartitions();
            addedData.forEach(replacement::addFile);
            replacement.commit();
        } else if (addedDeletes.isEmpty() && removedData.isEmpty()) {
            AppendFiles append = table.newAppend();
            addedData.forEach(append::appendFile);
            append.commit();
        } else {
            RowDelta delta = table.newRowDelta();
            addedData.forEach(delta::addRows);
            removedData.forEach(delta::removeRows);
            addedDeletes.forEach(delta::addDeletes);
            removedDeletes.forEach(delta::removeDeletes);
            delta.commit();
        }
    }

    private static <T extends ContentFile<T>> List<T> without(List<T> files, List<T> others) {
        Set<String> excluded = others.stream().map(ContentFile::location).collect(Collectors.toSet());
        return files.stream()
                .filter(file -> !excluded.contains(file.location()))
                .toList();
    }

    private static <T> List<T> all(List<FileChanges> batches, Function<FileChanges, List<T>> kind) {
        return batches.stream().flatMap(batch -> kind.apply(batch).stream()).toList();
    }
}
