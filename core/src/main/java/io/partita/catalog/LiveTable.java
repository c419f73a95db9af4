package io.partita.catalog;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.problem.Problem;
import io.partita.project.Storage;
import io.partita.spi.Layout;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.function.Consumer;

/** Decides what a run may do to the table that is there, before any query is paid for. */
public final class LiveTable {
    private LiveTable() {}

    /**
     * Refuses a table that is not the model's to change.
     *
     * @param ownedBefore the locations that earlier runs of this model recorded as theirs
     */
    public static void requireOurs(TableName name, TableDefinition live, DataHome home, List<S3Path> ownedBefore) {
        if (live.isView()) {
            return;
        }
        boolean ours = live.folder()
                .filter(folder -> home.owns(folder) || ownedBefore.stream().anyMatch(owned -> owned.contains(folder)))
                .isPresent();
        if (!ours) {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE,
                    ("%s already exists at %s, outside this model's data directory %s, so it is left alone. "
                                    + "Give the model another alias or schema; or, if the table is this model's, set external_location to where it is")
                            .formatted(name, live.location(), home.home()));
        }
    }

    /** Refuses to add rows to a table that only a rebuild can bring into line with the model. */
    public static void requireExtendable(TableName name, TableDefinition live, Storage storage, Consumer<String> warn) {
        Layout wanted = Formats.layout(storage, List.of());
        List<String> keys = Column.names(live.partitionKeys());

        if (OfflineSwitch.is(live)) {
            throw needsRebuild(name + " lacks some of its partitions, since a publish was given up halfway");
        }
        if (!keys.equals(storage.partitionedBy())) {
            throw needsRebuild("The partition keys have changed: %s has %s, and partitioned_by is %s"
                    .formatted(name, keys, storage.partitionedBy()));
        }
        if (!Formats.sameBuckets(live.layout(), wanted)) {
            throw needsRebuild("The buckets have changed: %s has %d by %s, and the model %d by %s"
                    .formatted(
                            name,
                            live.layout().bucketCount(),
                            live.layout().bucketColumns(),
                            storage.bucketCount(),
                            storage.bucketedBy()));
        }
        if (live.parameters().keySet().stream().anyMatch(key -> key.matches("skip\\.(header|footer)\\.line\\.count"))) {
            throw needsRebuild(name + " skips lines of each file, which would drop new rows");
        }
        if (storage.bucketCount() > 0
                && "spark".equalsIgnoreCase(live.parameters().get("bucketing_format"))) {
            throw needsRebuild(name + " has Spark's buckets, and Athena writes Hive's");
        }
        if (!Formats.sameFiles(live.layout(), wanted)) {
            String difference = "The files of %s differ from the model's format or field_delimiter".formatted(name);
            if (storage.bucketCount() > 0) {
                throw needsRebuild(difference);
            }
            warn.accept(difference + ". New rows follow the table until it is rebuilt with --full-refresh");
        }
    }

    public static PartitaException needsRebuild(String why) {
        return Problem.advisingRebuild(
                ErrorCode.TABLE_STATE,
                why,
                ". This needs a full refresh: run with --full-refresh",
                ". The table is unchanged");
    }
}
