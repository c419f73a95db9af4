package io.partita.iceberg;

import com.google.common.collect.Iterables;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.spi.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Tells what an Iceberg table's commits have done to its rows since some snapshot. */
public record Commits(TableMetadata table, MetadataFiles files) {
    private static final int MAX_COMMITS = 500;

    /** With the types that a query sees. Athena reads every timestamp in UTC, so a zone makes no difference. */
    public List<Column> columns() {
        return table.schema().columns().stream()
                .map(field -> new Column(
                        IcebergTypes.nameOf(field),
                        IcebergTypes.inQueries(field.type()).replace(" with time zone", "")))
                .toList();
    }

    public @Nullable Long snapshot() {
        return Versions.of(table).snapshot();
    }

    /** The partitions with data or delete files that have come or gone, other than by compaction. Empty if any row may have. */
    public Optional<Set<List<String>>> changedSince(@Nullable Long earlier) {
        if (Objects.equals(earlier, snapshot())) {
            return Optional.of(Set.of());
        }
        List<Snapshot> writes = writesBetween(earlier).orElse(null);
        if (writes == null || writes.size() > MAX_COMMITS) {
            return Optional.empty();
        }
        Table readable = new Draft(table, files, S3Path.parse(table.location())).table();
        if (table.spec().isUnpartitioned()) {
            return writes.stream().allMatch(write -> filesOf(readable, write).isEmpty())
                    ? Optional.of(Set.of())
                    : Optional.empty();
        }
        List<ContentFile<?>> touched = new ArrayList<>();
        Parallel.map(writes, write -> filesOf(readable, write)).forEach(touched::addAll);
        return touched.stream().allMatch(file -> file.specId() == table.defaultSpecId())
                ? Optional.of(PartitionValues.of(new FileChanges(touched, List.of()), table))
                : Optional.empty();
    }

    /**
     * After a rollback, those that were taken back count too. Empty if the two have no known ancestor in common. That
     * neither has a parent is no such thing, as some writers clear it when it expires.
     */
    private Optional<List<Snapshot>> writesBetween(@Nullable Long earlier) {
        List<Long> ours = lineage(snapshot());
        List<Long> theirs = lineage(earlier);
        return ours.stream()
                .filter(Set.copyOf(theirs)::contains)
                .findFirst()
                .map(common -> Stream.of(ours, theirs)
                        .flatMap(side -> side.stream().takeWhile(id -> !id.equals(common)))
                        .map(id -> table.snapshot(id))
                        .filter(snapshot -> !Objects.equals(snapshot.operation(), DataOperations.REPLACE))
                        .toList());
    }

    /** A snapshot and its ancestors, of which the last may have expired. */
    private List<Long> lineage(@Nullable Long newest) {
        List<Long> ids = new ArrayList<>();
        Long id = newest;
        while (id != null) {
            ids.add(id);
            id = table.snapshot(id) instanceof Snapshot snapshot ? snapshot.parentId() : null;
        }
        return ids;
    }

    private static List<ContentFile<?>> filesOf(Table table, Snapshot snapshot) {
        SnapshotChanges changes =
                SnapshotChanges.builderFor(table).snapshot(snapshot).build();
        List<ContentFile<?>> all = new ArrayList<>();
        Iterables.addAll(all, Iterables.concat(changes.addedDataFiles(), changes.removedDataFiles()));
        Iterables.addAll(all, Iterables.concat(changes.addedDeleteFiles(), changes.removedDeleteFiles()));
        return all;
    }
}
