package io.partita.journal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a publish does. It is stored before the first change and never altered. Publish and recovery carry it out
 * forwards, abort and rollback backwards.
 */
public sealed interface PublishPlan {
    TableChange change();

    /** Where the new rows lie. */
    List<S3Path> stagedFolders();

    /** How many files those folders hold, so that recovery can tell if some have gone. */
    int stagedFiles();

    /** The format that carries it out. */
    TableKind kind();

    default List<Copy> copies() {
        return List.of();
    }

    /** It is made before anything is replaced. */
    @Nullable
    Backup backup();

    /** Set if the table is projected, or ceases to be. */
    default @Nullable ProjectionPlan projected() {
        return null;
    }

    /**
     * Publishes a Hive table or a view, by moving pointers in the catalog.
     *
     * @param copies the files that an append adds to existing folders
     * @param partitionsDigest of all the table's partitions once published, so that a rollback can tell if they changed
     */
    record Hive(
            TableChange change,
            List<S3Path> stagedFolders,
            int stagedFiles,
            List<Copy> copies,
            String partitionsDigest,
            @Nullable Backup backup,
            @Nullable ProjectionPlan projected)
            implements PublishPlan {
        public Hive(
                TableChange change,
                List<S3Path> stagedFolders,
                int stagedFiles,
                List<Copy> copies,
                String partitionsDigest,
                @Nullable Backup backup) {
            this(change, stagedFolders, stagedFiles, copies, partitionsDigest, backup, null);
        }

        @Override
        public TableKind kind() {
            return TableKind.HIVE;
        }
    }

    /** Publishes a table that has commits, in one of them. The details are for its format alone. */
    record Commit(
            TableChange change,
            List<S3Path> stagedFolders,
            int stagedFiles,
            JsonNode details,
            @Nullable Backup backup) implements PublishPlan {
        @Override
        public TableKind kind() {
            return requireNonNull(change.after() == null ? change.before() : change.after())
                    .kind();
        }
    }

    record Copy(S3Path from, S3Path to, long bytes) {}

    /**
     * A second table, which is given the rows that the publish replaces.
     *
     * @param home the folder that holds the files of this table's backups, and nothing else
     * @param copies make the new backup's files
     * @param pointers turn the table from the last backup to the new one
     * @param retired the folders that only the last backup reads; null if the pointers tell
     */
    record Backup(
            TableName table,
            S3Path home,
            List<Copy> copies,
            TableChange pointers,
            @Nullable List<S3Path> retired) {
        /** The folders of the last backup that the new one takes the place of. */
        public List<S3Path> supersededFolders() {
            return (retired == null ? pointers.foldersBefore() : retired)
                    .stream().filter(home::contains).toList();
        }
    }

    /** The folders that hold a table's rows: those of its partitions or, if it has no partition keys, its own. A projection adds its root. */
    static Set<S3Path> foldersOf(@Nullable TableDefinition table, Collection<Partition> partitions) {
        Set<S3Path> folders = new HashSet<>();
        if (table != null && !table.isPartitioned()) {
            table.folder().ifPresent(folders::add);
        }
        ProjectionSettings.ownRootOf(table).ifPresent(folders::add);
        partitions.forEach(partition -> S3Path.tryParse(partition.location()).ifPresent(folders::add));
        return folders;
    }

    /** A digest of which partitions there are and where they point, in any order. */
    static String digestOf(Collection<Partition> partitions) {
        return Digests.of(partitions.stream()
                .map(partition -> Json.text(partition.values()) + partition.location())
                .sorted()
                .toList());
    }
}
