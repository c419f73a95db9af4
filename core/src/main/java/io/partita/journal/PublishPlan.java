package io.partita.journal;

import static java.util.Objects.requireNonNull;

import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The old and the new state of all that a publish touches. It is stored before the first change and never altered;
 * publish and recovery read it forwards, abort and rollback backwards.
 *
 * @param before the table as it was, or null if there was none
 * @param after the table as it will be; null only in a reversed plan that removes the table
 * @param replacesTable whether the Glue entry is deleted and made anew, which takes its partitions with it
 * @param copies the files that an append adds to existing folders
 * @param stagedFiles how many files the new rows are in, so that recovery can tell if some have gone
 * @param partitionsDigest of all the table's partitions once published, so that rollback can tell if they changed
 * @param backup a second table that is given what this plan replaces, before anything is replaced
 * @param iceberg set if the run writes an Iceberg table
 * @param knownFiles the files of the Hive folders that readers leave and enter, so that another writer's stand out; null
 *     if the plan has no record of them
 */
public record PublishPlan(
        Instant plannedAt,
        @Nullable TableDefinition before,
        @Nullable TableDefinition after,
        boolean replacesTable,
        List<Change> changes,
        List<Copy> copies,
        List<S3Path> stagedFolders,
        int stagedFiles,
        String partitionsDigest,
        @Nullable Backup backup,
        @Nullable IcebergCommit iceberg,
        @Nullable KnownFiles knownFiles) {

    public PublishPlan(
            Instant plannedAt,
            @Nullable TableDefinition before,
            @Nullable TableDefinition after,
            boolean replacesTable,
            List<Change> changes,
            List<Copy> copies,
            List<S3Path> stagedFolders,
            int stagedFiles,
            String partitionsDigest,
            @Nullable Backup backup,
            @Nullable IcebergCommit iceberg) {
        this(
                plannedAt,
                before,
                after,
                replacesTable,
                changes,
                copies,
                stagedFolders,
                stagedFiles,
                partitionsDigest,
                backup,
                iceberg,
                null);
    }

    /** One partition that is created, repointed or removed. */
    public record Change(
            @Nullable Partition before, @Nullable Partition after) {
        public List<String> values() {
            return requireNonNull(after != null ? after : before).values();
        }

        public boolean creates() {
            return before == null;
        }

        public boolean removes() {
            return after == null;
        }

        public boolean swaps() {
            return !creates() && !removes();
        }
    }

    public record Copy(S3Path from, S3Path to, long bytes) {}

    /**
     * A change of the table that holds the old rows.
     *
     * @param home the folder that holds the files of this table's backups, and nothing else
     * @param copies make the new backup's files
     * @param pointers turn the table from the last backup to the new one
     */
    public record Backup(TableName table, S3Path home, List<Copy> copies, PublishPlan pointers) {
        /** The folders of the last backup that the new one takes the place of. */
        public List<S3Path> supersededFolders() {
            return pointers.foldersBefore().stream().filter(home::contains).toList();
        }
    }

    public PublishPlan with(Backup added) {
        return with(before, after, changes, added, knownFiles);
    }

    public PublishPlan leadingTo(TableDefinition table) {
        return with(before, table, changes, backup, knownFiles);
    }

    public PublishPlan knowing(@Nullable KnownFiles files) {
        return with(before, after, changes, backup, files);
    }

    PublishPlan withChanges(List<Change> all) {
        return with(before, after, all, backup, knownFiles);
    }

    /** The same plan with old and new exchanged. Its copies are to be deleted rather than made. */
    public PublishPlan reversed() {
        List<Change> back = changes.stream()
                .map(change -> new Change(change.after(), change.before()))
                .toList();
        return with(after, before, back, backup, knownFiles);
    }

    private PublishPlan with(
            @Nullable TableDefinition from,
            @Nullable TableDefinition to,
            List<Change> all,
            @Nullable Backup kept,
            @Nullable KnownFiles files) {
        return new PublishPlan(
                plannedAt,
                from,
                to,
                replacesTable,
                all,
                copies,
                stagedFolders,
                stagedFiles,
                partitionsDigest,
                kept,
                iceberg,
                files);
    }

    public List<Change> changes(Predicate<Change> which) {
        return changes.stream().filter(which).toList();
    }

    /** The folders that readers are pointed at by the new state of what this plan touches. */
    public Set<S3Path> foldersAfter() {
        return foldersOf(
                after,
                changes.stream().map(Change::after).filter(Objects::nonNull).toList());
    }

    public Set<S3Path> foldersBefore() {
        return reversed().foldersAfter();
    }

    /** The folders that hold a table's rows: those of its partitions or, if it has no partition keys, its own. */
    public static Set<S3Path> foldersOf(@Nullable TableDefinition table, Collection<Partition> partitions) {
        Set<S3Path> folders = new HashSet<>();
        if (table != null && !table.isPartitioned()) {
            table.folder().ifPresent(folders::add);
        }
        partitions.forEach(partition -> S3Path.tryParse(partition.location()).ifPresent(folders::add));
        return folders;
    }

    /** A digest of which partitions there are and where they point, in any order. */
    public static String digestOf(Collection<Partition> partitions) {
        return Digests.of(partitions.stream()
                .map(partition -> Json.text(partition.values()) + partition.location())
                .sorted()
                .toList());
    }
}
