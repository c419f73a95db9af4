package io.partita.catalog;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.project.DataNaming;
import io.partita.project.Placement;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelExecution;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a model's files belong, by dbt-athena's settings, and which locations are the model's to replace. */
public final class DataHome {

    private static final Pattern UUID_FOLDER = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final String MOVED = "_location";
    private static final Pattern MOVED_FOLDER = Pattern.compile(ModelExecution.RUN_NAME + MOVED);

    private final TableName table;
    private final Placement placement;
    private final S3Path dataDir;
    private final S3Path home;
    private final S3Path beside;

    public DataHome(TableName table, Placement placement, String stackBucket) {
        this.table = table;
        this.placement = placement;
        this.dataDir = requireNonNullElse(placement.dataDir(), new S3Path(stackBucket, "data"));
        this.home = requireNonNullElse(
                placement.externalLocation(),
                switch (placement.naming()) {
                    case UNIQUE -> dataDir;
                    case TABLE, TABLE_UNIQUE -> dataDir.resolve(table.table());
                    case SCHEMA_TABLE, SCHEMA_TABLE_UNIQUE -> bySchemaAndTable();
                });
        this.beside = beside(home);
    }

    /** The folder that is used when an unpartitioned table reads all of the home folder. */
    public static S3Path beside(S3Path home) {
        return new S3Path(home.bucket(), home.key() + "__partita");
    }

    public S3Path home() {
        return home;
    }

    /** A new, empty location for a partitioned table. However often it moves, it stays just below its {@link #base}. */
    public static S3Path moved(S3Path location, String run) {
        return base(location).resolve(run + MOVED);
    }

    /** A location that a table can move to without any of the run's files leaving the one that it has now. */
    public static S3Path within(S3Path location, String run) {
        return location.resolve(run + MOVED);
    }

    /** The folder that holds a table's location and those that it has moved from. */
    public static S3Path base(S3Path location) {
        return MOVED_FOLDER.matcher(location.name()).matches() ? location.parent() : location;
    }

    /** Whether Partita or dbt-athena, under any {@code s3_data_naming}, would have put this model's table there. */
    public boolean owns(S3Path location) {
        return isHome(location)
                || bySchemaAndTable().contains(location)
                || dataDir.resolve(table.table()).contains(location)
                || (base(location).parent().equals(dataDir)
                        && UUID_FOLDER.matcher(base(location).name()).matches());
    }

    /**
     * The location of a partitioned table that is built whole. It stays where it is if it can, since its partitions
     * are pointers.
     */
    public S3Path partitionedLocation(@Nullable TableDefinition live, String run) {
        Optional<S3Path> current = live == null ? Optional.empty() : live.folder();
        if (live != null
                && !readsOneFolder(live)
                && current.filter(home::contains).isPresent()) {
            return current.get();
        }
        S3Path root = root(live);
        return hasFixedName() && root.equals(home) ? home : root.resolve(run);
    }

    /** The folder for new folders. It is never one that a table reads whole, or may again after a rollback. */
    public S3Path root(@Nullable TableDefinition live) {
        if (live == null) {
            return home;
        }
        boolean homeIsRead = live.folder()
                .filter(folder -> beside.contains(folder) || (readsOneFolder(live) && folder.contains(home)))
                .isPresent();
        return homeIsRead ? beside : home;
    }

    private static boolean readsOneFolder(TableDefinition table) {
        return !table.isPartitioned() || ProjectionSettings.isProjected(OfflineSwitch.lifted(table));
    }

    private boolean isHome(S3Path location) {
        // With 'unique' naming the home is the whole data directory, which other tables share.
        boolean shared = placement.externalLocation() == null && placement.naming() == DataNaming.UNIQUE;
        return !shared && (home.contains(location) || beside.contains(location));
    }

    private boolean hasFixedName() {
        return placement.externalLocation() != null
                || placement.naming() == DataNaming.TABLE
                || placement.naming() == DataNaming.SCHEMA_TABLE;
    }

    private S3Path bySchemaAndTable() {
        return dataDir.resolve(table.database()).resolve(table.table());
    }
}
