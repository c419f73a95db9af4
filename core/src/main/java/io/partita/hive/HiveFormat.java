package io.partita.hive;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.catalog.Formats;
import io.partita.catalog.LiveTable;
import io.partita.commit.Definitions;
import io.partita.journal.Action;
import io.partita.journal.Journal;
import io.partita.project.NodeConfig;
import io.partita.project.PartitionTerm;
import io.partita.projection.FilledPartitions;
import io.partita.projection.WholeTable;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.replay.Replay;
import io.partita.snapshot.SnapshotFormat;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Casts;
import io.partita.table.Job;
import io.partita.table.KeptPartitions;
import io.partita.table.LiveRows;
import io.partita.table.ModelColumns;
import io.partita.table.Next;
import io.partita.table.Parts;
import io.partita.table.StagedSource;
import io.partita.table.Staging;
import io.partita.table.TableFormat;
import io.partita.table.TableShape;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Hive table: folders of files, to which its entry and its partitions in Glue point. */
public record HiveFormat(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        QuerySession queries,
        Remarks remarks,
        Parts parts,
        HiveBatches batches,
        HivePlans plans)
        implements TableFormat {
    static final Casts CASTS = new Casts(
            "Incorrect timestamp precision", type -> type.replaceFirst("^timestamp\\(\\d+\\)$", "timestamp(3)"));

    private static final Pattern MISPLACED_KEYS = Pattern.compile(
            "HIVE_COLUMN_ORDER_MISMATCH|Partition keys must be the last|Partition columns .* not present in schema");

    /** A path spells each of these as three characters. */
    private static final String ESCAPED_BY_HIVE = "[\\x00-\\x1F\"#%''*/:=?\\\\\\x7F{\\[\\]^]";

    @Override
    public Job open(Job job) {
        job.extended().ifPresent(live -> LiveTable.requireExtendable(job.table(), live, job.storage(), remarks::warn));
        if (!job.isPartitioned() || job.projection().isOn()) {
            return job;
        }
        if (ProjectedPlanner.concerns(job)) {
            // It ceases to be projected, and leaves its root.
            return job.at(job.location(), job.location().resolve(run.id()));
        }
        DataHome home = new DataHome(job.table(), job.config().placement(), run.bucket());
        S3Path location = job.extended()
                .map(live -> live.folder().orElseThrow())
                .orElseGet(() -> home.partitionedLocation(job.live(), run.id()));
        if (job.extended().isEmpty()
                && InsertFolders.hasAny(store, location, job.partitionKeys().getFirst())) {
            if (job.live() instanceof TableDefinition live
                    && live.folder().equals(Optional.of(location))
                    && catalog.isInLakeFormation(job.table())) {
                // The plan decides whether the location can move, and the files lie under it either way.
                return job.at(location, DataHome.within(location, run.id()).resolve(run.id()));
            }
            location = DataHome.moved(location, run.id());
        }
        return job.at(location, location.resolve(run.id()));
    }

    @Override
    public List<S3Path> folders(Job job) {
        return List.of(job.folder(), job.scratch());
    }

    @Override
    public Next.Stage firstStep(Job job, Journal journal) {
        if (job.period() != null || job.config().snapshot() != null) {
            new WholeTable(run, store, catalog).register(job.live());
        }
        return job.isPartitioned() && (job.config().forceBatch() || rebuildsManyPartitions(job))
                ? batches.begin(job)
                : new Next.Ctas(job);
    }

    private boolean rebuildsManyPartitions(Job job) {
        return job.action() == Action.REBUILD
                && job.live() instanceof TableDefinition live
                && Column.names(live.partitionKeys()).equals(job.partitionKeys())
                && catalog.partitionsOf(job.table())
                        .moreThan(NodeConfig.MAX_PARTITIONS
                                / Math.max(1, job.storage().bucketCount()));
    }

    @Override
    public String ctas(Job job, String attempt) {
        String query = job.select().order() instanceof List<String> order
                ? "SELECT %s FROM %s"
                        .formatted(
                                Sql.identifiers(order),
                                Sql.subquery(job.select().withCasts()))
                : job.select().withCasts();
        TableName table = run.stagingTable(attempt);
        return TextFiles.areWrittenBy(job)
                ? TextFiles.stage(job, table, attempt, query)
                : Formats.createTableAs(table, job.folder().resolve(attempt), job.storage(), query);
    }

    @Override
    public Next.AfterCtas adopt(Job job, String attempt, Replay.Success ctas) {
        TableName name = run.stagingTable(attempt);
        TableDefinition staged = catalog.get(name);
        long rows = queries.rowsWritten(ctas);
        TableDefinition target = TargetTable.of(job, staged.allColumns(), remarks::warn);
        if (TextFiles.areWrittenBy(job) || (job.action().isIncremental() && !TargetTable.accepts(target, staged))) {
            return new Next.PlanBatches(new StagedSource(name, rows, false));
        }
        HivePeriod.Confined confined = HivePeriod.confine(run, queries, job, name, staged.allColumns(), target);
        if (confined.restages()) {
            return new Next.Ctas(confined.job());
        }
        S3Path folder = job.folder().resolve(attempt);
        parts.record(1, name, staged, folder, StagedRows.count(store, queries, name, staged, folder));
        return new Next.PreparePublish(confined.job(), new Staging(target, 1, rows, false));
    }

    @Override
    public Optional<Job> mend(Job job, String complaint) {
        if (!MISPLACED_KEYS.matcher(complaint).find()) {
            return CASTS.mend(queries, job, complaint);
        }
        List<String> columns = ModelColumns.names(queries, job.sql());
        TargetTable.requireKeys(job, columns);
        List<String> keysLast = Stream.concat(
                        columns.stream().filter(column -> !job.partitionKeys().contains(column)),
                        job.partitionKeys().stream())
                .toList();
        return Optional.of(job.with(new Job.Select(job.sql(), job.select().casts(), keysLast)));
    }

    @Override
    public String bytesInPath(String text) {
        return "length(to_utf8(regexp_replace(%s, '%s', '...')))".formatted(text, ESCAPED_BY_HIVE);
    }

    @Override
    public TableShape foresee(Job job, List<Column> selected) {
        return new HiveShape(catalog, remarks)
                .ofTable(job, selected, store, run.execution().startedAt());
    }

    @Override
    public boolean needsAStandIn(TableDefinition live) {
        return ProjectionSettings.isProjected(live);
    }

    @Override
    public void registerStandIn(TableDefinition live, TableName name, S3Path folder) {
        new WholeTable(run, store, catalog).registerAs(name, live.withExtras(null));
    }

    @Override
    public KeptPartitions keptPartitions(Job job, TableDefinition live, TableName staged) {
        Set<String> read = catalog.partitions(staged, catalog.get(staged)).stream()
                .map(Partition::location)
                .collect(Collectors.toSet());
        return new KeptPartitions(
                Column.names(live.partitionKeys()),
                FilledPartitions.partitionsOf(store, catalog, job.table(), live).stream()
                        .filter(partition -> job.action() == Action.APPEND || read.contains(partition.location()))
                        .map(Partition::values)
                        .toList());
    }

    @Override
    public SnapshotFormat snapshots() {
        return new HiveSnapshot();
    }

    @Override
    public LiveRows survey(TableName name, TableDefinition live) {
        Supplier<Set<String>> partitions = () -> FilledPartitions.partitionsOf(store, catalog, name, live).stream()
                .map(partition -> partition.values().getFirst())
                .collect(Collectors.toSet());
        return new LiveRows(
                live.layout().columns(),
                live.partitionKeys().stream()
                        .map(key -> new PartitionTerm(PartitionTerm.Transform.IDENTITY, key.name(), 0))
                        .toList(),
                live.parameters().get(Definitions.LOADED_BY),
                () -> live.isPartitioned()
                        ? catalog.partitionsOf(name).moreThan(0)
                                || (ProjectionSettings.isProjected(live)
                                        && !partitions.get().isEmpty())
                        : live.folder().stream()
                                .anyMatch(folder -> store.list(folder).anyMatch(file -> file.isReadBelow(folder))),
                partitions);
    }
}
