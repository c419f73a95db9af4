package io.partita.hive;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.catalog.FolderSet;
import io.partita.catalog.Formats;
import io.partita.commit.Baseline;
import io.partita.commit.Definitions;
import io.partita.commit.Inheritance;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.journal.TableJournal;
import io.partita.journal.Tally;
import io.partita.projection.FilledPartitions;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.table.Committer;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.Plans;
import io.partita.table.PublishTerms;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes down the changes of a Hive table or a view. */
public record HivePlans(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        TableJournal tableJournal,
        Remarks remarks,
        Baseline baseline)
        implements Plans {
    private static final int MANY_PARTITIONS = 500;
    private static final long TINY_PARTITION_BYTES = 1L << 20;

    /** S3 charges this for a PUT, and for a LIST; a query that reads a partition lists it. */
    private static final double USD_PER_REQUEST = 0.005 / 1000;

    /** Figures of the staging table, which would be wrong for the live one. */
    private static final Set<String> STATISTICS =
            Set.of("numRows", "numFiles", "rawDataSize", "totalSize", "COLUMN_STATS_ACCURATE");

    @Override
    public Committer committer(PublishPlan plan) {
        return new HiveCommitter(store, catalog, clock, run.table(), (PublishPlan.Hive) plan);
    }

    @Override
    public PublishPlan beforeHooks(TableDefinition live) {
        return new HookChanges(store, catalog, clock, run.table()).baseline(live);
    }

    @Override
    public Optional<PublishPlan> ofHooks(PublishPlan stored, Instant until) {
        return new HookChanges(store, catalog, clock, run.table()).since((PublishPlan.Hive) stored, until);
    }

    @Override
    public Planned plan(Job job, Staged staged) {
        if (job.kind() == TableKind.VIEW) {
            return plan(job, staged, Definitions.view(staged.parts().getFirst().table(), run.id()), List.of());
        }

        TableDefinition written = staged.staging().target();
        TableDefinition target =
                staged.live() instanceof TableDefinition live && job.action().isIncremental()
                        ? live.withColumns(written.layout().columns(), written.partitionKeys())
                        : rebuilt(job, written, staged.parts());
        if (job.terms().recordsFiles()) {
            target = target.withParameter(Definitions.LOADED_BY, run.id());
        }
        return plan(
                job, staged, target, staged.parts().stream().map(Part::folder).toList());
    }

    /** The entry of a table that is built whole, modelled on what Athena wrote for its first part. */
    private TableDefinition rebuilt(Job job, TableDefinition target, List<Part> parts) {
        TableDefinition model = parts.isEmpty() ? target : parts.getFirst().table();
        Map<String, String> parameters = new TreeMap<>(model.parameters());
        parameters.keySet().removeAll(STATISTICS);
        parameters.put("classification", job.storage().format().name().toLowerCase(Locale.ROOT));
        S3Path location = model.isPartitioned() || parts.isEmpty()
                ? job.location()
                : parts.getFirst().folder();
        return Formats.compressed(
                Definitions.builtBy(model.withParameters(parameters).at(location), run.id()), job.storage());
    }

    private Planned plan(Job job, Staged staged, TableDefinition target, List<S3Path> folders) {
        FolderSet written = new FolderSet(folders);
        List<ObjectStore.Listed> files = written.files(store);
        requireAllFiles(
                job, staged.parts(), files.stream().filter(written::isRead).count());
        warnOfTinyPartitions(staged.parts(), files);
        if (ProjectedPlanner.concerns(job)) {
            return projected(job, staged, target, files);
        }
        HivePlanner planner = new HivePlanner(job, job.projection().appliedTo(target), staged, files);
        TableChange checked = baseline.check(job, Inheritance.appliedTo(planner.plan(clock.now()), job), files);
        TableChange change =
                new InsertFolders(run, store, catalog, tableJournal).avoided(job, checked, staged.livePartitions());
        String digest = PublishPlan.digestOf(change.partitionsAfter(staged.livePartitions()));
        return new Planned(
                new PublishPlan.Hive(change, folders, files.size(), planner.copies(), digest, backup(job, staged)),
                tally(job, staged, change));
    }

    /** Hive reads whatever lies in a folder, so no query would ever miss them. */
    private static void requireAllFiles(Job job, List<Part> parts, long found) {
        long written = parts.stream().mapToLong(Part::files).sum();
        if (found < written) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    ("%d of the %d files that this run wrote to %s have gone. Nothing was published. "
                                    + "Stop whatever deletes files there, and run it again")
                            .formatted(written - found, written, job.folder()));
        }
    }

    private Planned projected(Job job, Staged staged, TableDefinition target, List<ObjectStore.Listed> files) {
        TableDefinition live = job.action().isIncremental() ? staged.live() : null;
        FilledPartitions contents = live == null
                ? FilledPartitions.NONE
                : FilledPartitions.of(store, job.table(), live, staged.livePartitions());
        HivePlanner planner = live == null
                ? new HivePlanner(job, job.projection().appliedTo(target), staged, files)
                : new HivePlanner(
                        job, target, new Staged(staged.staging(), staged.parts(), live, contents.partitions()), files);
        TableChange asked = Inheritance.appliedTo(planner.plan(clock.now()), job);
        return new Planned(
                new ProjectedPlanner(this, job, staged, contents, asked, files).plan(backup(job, staged)),
                tally(job, staged, asked));
    }

    /** A backup is not projected. */
    private PublishPlan.@Nullable Backup backup(Job job, Staged staged) {
        return job.terms().backup() instanceof PublishTerms.Keep keep && staged.live() instanceof TableDefinition live
                ? new BackupPlanner(run, store, catalog, clock)
                        .plan(
                                keep,
                                ProjectionSettings.NONE.appliedTo(live),
                                FilledPartitions.partitionsOf(store, catalog, job.table(), live))
                : null;
    }

    private static Tally tally(Job job, Staged staged, TableChange change) {
        return new Tally(
                staged.staging().rows(),
                change.changes(Change::creates).size(),
                job.action() == Action.APPEND
                        ? 0
                        : change.changes(Change::swaps).size(),
                change.changes(Change::removes).size(),
                staged.staging().batches());
    }

    private void warnOfTinyPartitions(List<Part> parts, List<ObjectStore.Listed> files) {
        int partitions = parts.stream().mapToInt(part -> part.pieces().size()).sum();
        long bytes = files.stream().mapToLong(ObjectStore.Listed::bytes).sum();
        if (partitions >= MANY_PARTITIONS && bytes / partitions < TINY_PARTITION_BYTES) {
            remarks.warn(String.format(
                    Locale.ROOT,
                    "%,d partitions hold only %,d kB each on average. Writing them, and each query that reads them all, "
                            + "costs about $%.3f in S3 requests alone. Partition by something coarser, and use bucketed_by "
                            + "or an Iceberg transform such as month() for the detail",
                    partitions,
                    Math.ceilDiv(bytes / partitions, 1000),
                    partitions * USD_PER_REQUEST));
        }
    }
}
