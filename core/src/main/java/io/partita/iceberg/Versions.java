package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Tells from a table's metadata which run changed it last and what others have done since, and turns it back. */
public final class Versions {
    /** A table property, since a run that only changes columns has no snapshot to be known by. Other writers keep it. */
    private static final String LAST_RUN = "partita.last-run";

    private static final String LOADED_BY = "partita.loaded-by";

    /** What undoing a commit does about rows that others have appended on top of it. */
    public enum LaterAppends {
        PREVENT_IT,
        ARE_KEPT
    }

    private Versions() {}

    public static IcebergCommit.Version of(TableMetadata table) {
        Snapshot current = table.currentSnapshot();
        return new IcebergCommit.Version(
                current == null ? null : current.snapshotId(),
                table.currentSchemaId(),
                table.properties().get(LAST_RUN),
                table.properties().get(LOADED_BY));
    }

    public static TableMetadata stamped(TableMetadata table, String run, boolean recordsFiles) {
        return TableMetadata.buildFrom(table)
                .setProperties(recordsFiles ? Map.of(LAST_RUN, run, LOADED_BY, run) : Map.of(LAST_RUN, run))
                .build();
    }

    /** Whether the commit is Partita's last in the table, whatever other writers have put on top of it. */
    public static boolean holds(TableMetadata table, IcebergCommit commit) {
        return Objects.equals(of(table).run(), commit.after().run());
    }

    /** The version that was current at some time, with today's columns. */
    public static IcebergCommit.Version asOf(TableMetadata table, Instant time) {
        Snapshot snapshot = table.currentSnapshot();
        while (snapshot != null
                && Instant.ofEpochMilli(snapshot.timestampMillis()).isAfter(time)) {
            snapshot = snapshot.parentId() == null ? null : table.snapshot(snapshot.parentId());
        }
        return new IcebergCommit.Version(
                snapshot == null ? null : snapshot.snapshotId(),
                table.currentSchemaId(),
                of(table).run(),
                of(table).loadedBy());
    }

    /** Whether the commit changes no column either, and at most compacts files. */
    public static boolean changesNoRow(TableMetadata table, IcebergCommit commit) {
        IcebergCommit.Version before = requireNonNull(commit.before());
        return before.schema() == commit.after().schema()
                && writesBetween(table, before.snapshot(), commit.after().snapshot())
                        .filter(List::isEmpty)
                        .isPresent();
    }

    /** Whether the commit has been undone. The commit of a hook carries no stamp of its own, so its snapshot tells. */
    public static boolean isUndone(TableMetadata table, IcebergCommit commit) {
        IcebergCommit.Version before = requireNonNull(commit.before());
        if (!holds(table, commit)
                || !Objects.equals(before.run(), commit.after().run())) {
            return !holds(table, commit);
        }
        boolean rowsAreBack = Objects.equals(before.snapshot(), commit.after().snapshot())
                || (writesBetween(table, commit.after().snapshot(), of(table).snapshot())
                                .isEmpty()
                        && writesBetween(table, before.snapshot(), of(table).snapshot())
                                .isPresent());
        return rowsAreBack && table.currentSchemaId() == before.schema();
    }

    /**
     * Why undoing the commit would lose something, if it would. Compaction changes no row, and so is no obstacle.
     *
     * @param later what becomes of rows that others have appended since
     */
    public static Optional<String> obstacleToUndoing(TableMetadata table, IcebergCommit commit, LaterAppends later) {
        if (!holds(table, commit) || table.currentSchemaId() != commit.after().schema()) {
            return Optional.of("someone else has altered the table since");
        }
        IcebergCommit.Version before = commit.before();
        boolean keepsAppends = later == LaterAppends.ARE_KEPT
                && before != null
                && before.schema() == commit.after().schema();
        if (writesSince(table, commit)
                .filter(writes -> writes.stream()
                        .allMatch(write -> keepsAppends && DataOperations.APPEND.equals(write.operation())))
                .isEmpty()) {
            return Optional.of("someone else has written to the table since");
        }
        boolean gone = before != null
                && ((before.snapshot() != null && table.snapshot(before.snapshot()) == null)
                        || !table.schemasById().containsKey(before.schema()));
        return gone ? Optional.of("the snapshot before it has been removed by a VACUUM") : Optional.empty();
    }

    /** Why one of some commits, oldest first, could not be rolled back in its turn. The last is known to allow it. */
    static Optional<String> obstacleBeneathTheLast(TableMetadata table, List<IcebergCommit> commits) {
        for (int at = commits.size() - 1; at > 0 && commits.get(at).before() != null; at--) {
            TableMetadata then = restored(table, requireNonNull(commits.get(at).before()));
            Optional<String> obstacle = obstacleToUndoing(then, commits.get(at - 1), LaterAppends.PREVENT_IT);
            if (obstacle.isPresent()) {
                return obstacle;
            }
        }
        return Optional.empty();
    }

    /** The table without the commit, and with what others have appended since as one new snapshot. */
    public static TableMetadata without(
            TableMetadata table, IcebergCommit commit, MetadataFiles files, S3Path manifests) {
        Draft draft = new Draft(restored(table, requireNonNull(commit.before())), files, manifests);
        List<Snapshot> appends = writesSince(table, commit).orElseThrow();
        if (!appends.isEmpty()) {
            AppendFiles again = draft.table().newFastAppend();
            appends.forEach(append -> SnapshotChanges.builderFor(draft.table())
                    .snapshot(append)
                    .build()
                    .addedDataFiles()
                    .forEach(again::appendFile));
            again.commit();
        }
        return draft.current();
    }

    private static Optional<List<Snapshot>> writesSince(TableMetadata table, IcebergCommit commit) {
        return writesBetween(table, commit.after().snapshot(), of(table).snapshot());
    }

    /** The snapshots that changed rows after one snapshot, up to another. Empty if that does not descend from the first. */
    private static Optional<List<Snapshot>> writesBetween(TableMetadata table, @Nullable Long from, @Nullable Long to) {
        List<Snapshot> writes = new ArrayList<>();
        Long id = to;
        while (!Objects.equals(id, from)) {
            Snapshot snapshot = id == null ? null : table.snapshot(id);
            if (snapshot == null) {
                return Optional.empty();
            }
            if (!DataOperations.REPLACE.equals(snapshot.operation())) {
                writes.add(snapshot);
            }
            id = snapshot.parentId();
        }
        return Optional.of(writes);
    }

    /** The table with its earlier rows and columns. The later snapshots stay, for their readers, until they expire. */
    private static TableMetadata restored(TableMetadata table, IcebergCommit.Version version) {
        TableMetadata.Builder restored = TableMetadata.buildFrom(table).setCurrentSchema(version.schema());
        if (version.snapshot() == null) {
            restored.removeRef(SnapshotRef.MAIN_BRANCH);
        } else {
            restored.setBranchSnapshot(version.snapshot(), SnapshotRef.MAIN_BRANCH);
        }
        restore(restored, LAST_RUN, version.run());
        restore(restored, LOADED_BY, version.loadedBy());
        return restored.build();
    }

    private static void restore(TableMetadata.Builder table, String property, @Nullable String value) {
        if (value == null) {
            table.removeProperties(Set.of(property));
        } else {
            table.setProperties(Map.of(property, value));
        }
    }
}
