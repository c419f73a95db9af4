package io.partita.node;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.hive.DataHome;
import io.partita.hive.LiveTable;
import io.partita.iceberg.LiveIceberg;
import io.partita.iceberg.MetadataFiles;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.publish.Baseline;
import io.partita.publish.InsertFolders;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.replay.Task;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.OwnPeriod;
import io.partita.table.Shadow;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles what a run will do and where it will write, and records that before its first query. */
final class JobOpener {
    private JobOpener() {}

    static Outcome open(
            StepContext context,
            Journal journal,
            Node node,
            String sql,
            @Nullable OwnPeriod period,
            boolean repeatable) {
        Job job = job(
                context,
                journal,
                node,
                sql,
                context.services().catalog().find(node.table()).orElse(null));
        List<S3Path> owned = Stream.concat(
                        Stream.of(job.location()),
                        Optional.ofNullable(job.live()).flatMap(TableDefinition::folder).stream())
                .map(DataHome::base)
                .distinct()
                .toList();
        Entry.Opening opening = new Entry.Opening(
                context.run(),
                job.action(),
                RenderModel.runKey(context),
                context.step().execution().startedAt(),
                folders(job, context.run()),
                owned,
                repeatable);
        Baseline.take(context, job);
        context.workspace().save(job);
        if (period != null && job.action() == Action.OVERWRITE) {
            context.workspace().save(period);
        }
        context.journal().update(current -> current.adding(Entry.staging(opening, context.claim())));
        context.say(job.action().name().toLowerCase(Locale.ROOT) + (job.isView() ? " view" : ""));
        if (node.kind() == Node.Kind.SEED) {
            return Outcome.READ_SEED;
        }
        if (node.kind() == Node.Kind.LOAD) {
            return Outcome.READ_FILES;
        }
        return isKnownToOverflow(context, journal, job) ? job.toBatches() : Outcome.CTAS;
    }

    private static List<S3Path> folders(Job job, String run) {
        if (job.isIceberg() && job.action().isIncremental()) {
            return List.of(job.folder(), Shadow.manifestFolder(job.location(), run), job.scratch());
        }
        return job.isView() ? List.of() : List.of(job.folder(), job.scratch());
    }

    /** Decides what a run does to the table that it finds, or refuses it. It changes nothing. */
    static Job job(StepContext context, Journal journal, Node node, String sql, @Nullable TableDefinition live) {
        TableName table = node.table();
        NodeConfig config = node.config();
        String run = context.run();
        String bucket = context.services().settings().bucket();
        DataHome home = new DataHome(table, config.placement(), bucket);
        Action action = action(context.task(), config, live);
        if (live != null) {
            LiveTable.requireOurs(
                    table,
                    live,
                    home,
                    journal.entries().stream()
                            .flatMap(entry -> entry.opening().owned().stream())
                            .toList());
            if (action.isIncremental() && config.iceberg() != null) {
                LiveIceberg.requireExtendable(
                        table,
                        live,
                        config.iceberg(),
                        action,
                        new MetadataFiles(context.services().store()));
            } else if (action.isIncremental()) {
                LiveTable.requireExtendable(table, live, config.storage(), context::warn);
            }
        }

        S3Path location;
        S3Path folder;
        if (live != null && live.isIceberg() && action.isIncremental()) {
            location = live.folder().orElseThrow();
            folder = Shadow.dataFolder(location, run);
        } else if (config.storage().partitionedBy().isEmpty()) {
            location = home.root(live).resolve(run);
            folder = location;
        } else {
            location = live != null && action.isIncremental()
                    ? live.folder().orElseThrow()
                    : InsertFolders.clearLocation(
                            context.services().store(),
                            home.partitionedLocation(live, run),
                            config.storage().partitionedBy().getFirst(),
                            run);
            folder = location.resolve(run);
        }
        S3Path scratch = requireNonNullElse(config.placement().tmpDir(), new S3Path(bucket, "scratch"))
                .resolve(run);
        // Staging tables are modelled on the job's entry, and must not take its owner or sort order.
        return new Job(
                table, sql, config, action, live == null ? null : live.withExtras(null), location, folder, scratch);
    }

    private static Action action(Task task, NodeConfig config, @Nullable TableDefinition live) {
        if (live == null) {
            return Action.CREATE;
        }
        if (config.materialized() != Materialization.INCREMENTAL || task.fullRefresh() || live.isView()) {
            return Action.REBUILD;
        }
        return incrementalAction(config);
    }

    static Action incrementalAction(NodeConfig config) {
        return switch (config.strategy()) {
            case APPEND -> Action.APPEND;
            case INSERT_OVERWRITE, MERGE, MICROBATCH -> config.merge() == null ? Action.OVERWRITE : Action.MERGE;
        };
    }

    /** Whether to skip a CTAS that is all but sure to fail. */
    private static boolean isKnownToOverflow(StepContext context, Journal journal, Job job) {
        if (!job.isPartitioned()) {
            return false;
        }
        if (job.isIceberg()) {
            return !job.action().isIncremental()
                    && (job.config().forceBatch()
                            || (job.live() != null && partitionsOnRecord(journal) > NodeConfig.MAX_PARTITIONS));
        }
        int limit = NodeConfig.MAX_PARTITIONS / Math.max(1, job.storage().bucketCount());
        return job.config().forceBatch()
                || (job.action() == Action.REBUILD
                        && job.live() instanceof TableDefinition live
                        && Column.names(live.partitionKeys()).equals(job.partitionKeys())
                        && context.services()
                                .catalog()
                                .partitionsOf(job.table())
                                .moreThan(limit));
    }

    /** From the journal, since a rebuild must work even if the table's own metadata is damaged. */
    private static int partitionsOnRecord(Journal journal) {
        int partitions = 0;
        for (Entry entry : journal.entries()) {
            if (entry.state() == State.PUBLISHED) {
                partitions = entry.tally().partitionsCreated()
                        + (entry.opening().action().isIncremental() ? partitions : 0);
            }
        }
        return partitions;
    }
}
