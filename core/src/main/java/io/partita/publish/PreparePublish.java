package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.iceberg.GlueEntry;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.journal.Tally;
import io.partita.project.Docs;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.PublishTerms;
import io.partita.table.Staging;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Checks the staged rows and writes down the publish, without yet touching the live table. */
public final class PreparePublish implements ModelStep {
    private static final int MANY_PARTITIONS = 500;
    private static final long TINY_PARTITION_BYTES = 1L << 20;

    /** S3 charges this for a PUT, and for a LIST; a query that reads a partition lists it. */
    private static final double USD_PER_REQUEST = 0.005 / 1000;

    @Override
    public Outcome run(StepContext context) {
        Job job = context.workspace().load(Job.class);
        Staging staging = context.workspace().load(Staging.class);
        List<Part> parts = Parallel.map(
                IntStream.rangeClosed(1, staging.parts()).boxed().toList(), number -> Part.load(context, number));
        if (job.action() != Action.MERGE) {
            requireAllRows(staging, parts);
        }
        PublishTerms terms = context.workspace().find(PublishTerms.class).orElse(PublishTerms.NONE);
        if (terms.rows() != null && terms.rows() != staging.rows()) {
            throw new PartitaException("%d rows were handed to Athena, but it wrote %d. Nothing was published"
                    .formatted(terms.rows(), staging.rows()));
        }

        Catalog catalog = context.services().catalog();
        TableDefinition live = catalog.find(job.table()).orElse(null);
        if (!Definitions.match(live, job.live())) {
            throw new PartitaException(job.table()
                    + " was changed by someone else while this run was writing. Nothing was published: run it again");
        }
        if (live != null && job.action() == Action.REBUILD && !GlueEntry.sameCommit(live, requireNonNull(job.live()))) {
            throw IcebergPublication.overtaken(job.table());
        }
        List<Partition> livePartitions = live != null && live.isPartitioned()
                ? catalog.partitionsOf(job.table()).all()
                : List.of();
        if (job.isIceberg()) {
            IcebergPlanner planner = new IcebergPlanner(context, job, live, staging, parts);
            PublishPlan plan = planner.plan(livePartitions);
            return record(
                    context, job, Baseline.check(context, job, inheriting(job, plan), List.of()), planner.tally(plan));
        }
        List<ObjectStore.Listed> files = job.isView()
                ? List.of()
                : new FolderSet(parts.stream().map(Part::folder).toList())
                        .files(context.services().store());

        HivePlanner planner = new HivePlanner(job, context.run(), live, livePartitions, staging, parts, files);
        PublishPlan plan = Baseline.check(
                context,
                job,
                inheriting(
                        job,
                        planner.plan(terms.dropped(), context.services().clock().now())),
                files);
        plan = InsertFolders.avoided(context, job, plan, livePartitions);
        if (terms.backup() != null && live != null) {
            plan = plan.with(new BackupPlanner(context, terms.backup()).plan(live, livePartitions));
        }
        warnOfTinyPartitions(context, parts, files);
        return record(context, job, plan, planner.tally(plan));
    }

    private static PublishPlan inheriting(Job job, PublishPlan plan) {
        TableDefinition before = plan.before();
        TableDefinition after = requireNonNull(plan.after());
        Docs docs = job.config().persistedDocs();
        if (before == null) {
            return plan;
        }
        return plan.leadingTo(
                job.action().isIncremental()
                        ? Inheritance.commented(before, after, docs)
                        : Inheritance.rebuilt(before, after, docs));
    }

    private static Outcome record(StepContext context, Job job, PublishPlan plan, Tally tally) {
        context.journal().savePlan(context.run(), plan);
        context.workspace().save(tally);
        boolean gated =
                !context.task().tests().isEmpty() || !job.config().constraints().isEmpty();
        return gated ? Outcome.TEST : Outcome.SWAP_PARTITIONS;
    }

    static void requireAllRows(Staging staging, List<Part> parts) {
        long rows = parts.stream().mapToLong(Part::rows).sum();
        if (rows != staging.rows()) {
            String found = staging.batched() ? "its %d batches wrote".formatted(parts.size()) : "its files hold";
            throw new PartitaException(
                    "The model gave %d rows, but %s %d. Nothing was published".formatted(staging.rows(), found, rows));
        }
    }

    private static void warnOfTinyPartitions(StepContext context, List<Part> parts, List<ObjectStore.Listed> files) {
        int partitions = parts.stream().mapToInt(part -> part.pieces().size()).sum();
        long bytes = files.stream().mapToLong(ObjectStore.Listed::bytes).sum();
        if (partitions >= MANY_PARTITIONS && bytes / partitions < TINY_PARTITION_BYTES) {
            context.warn(String.format(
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
