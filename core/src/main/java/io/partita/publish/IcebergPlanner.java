package io.partita.publish;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.iceberg.Draft;
import io.partita.iceberg.Evolution;
import io.partita.iceberg.FileChanges;
import io.partita.iceberg.GlueEntry;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.PartitionValues;
import io.partita.iceberg.Partitioning;
import io.partita.iceberg.Versions;
import io.partita.journal.Action;
import io.partita.journal.IcebergCommit;
import io.partita.journal.PublishPlan;
import io.partita.journal.Tally;
import io.partita.project.Docs;
import io.partita.project.PartitionTerm;
import io.partita.replay.StepContext;
import io.partita.spi.Parallel;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.IcebergPeriod;
import io.partita.table.Job;
import io.partita.table.OwnPeriod;
import io.partita.table.Part;
import io.partita.table.Shadow;
import io.partita.table.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Writes the metadata of an Iceberg table as it will be: its new columns and the files of all batches, as one commit. */
final class IcebergPlanner {
    private final StepContext context;
    private final Job job;
    private final @Nullable TableDefinition live;
    private final Staging staging;
    private final List<Part> parts;
    private final MetadataFiles files;

    IcebergPlanner(StepContext context, Job job, @Nullable TableDefinition live, Staging staging, List<Part> parts) {
        this.context = context;
        this.job = job;
        this.live = live;
        this.staging = staging;
        this.parts = parts;
        this.files = new MetadataFiles(context.services().store());
    }

    PublishPlan plan(List<Partition> livePartitions) {
        Shadow shadow = staging.batched() ? context.workspace().load(Shadow.class) : null;
        boolean incremental = job.action().isIncremental();
        TableDefinition entry = incremental ? requireNonNull(live) : staging.target();
        TableMetadata base = shadow == null ? files.of(entry) : base(shadow);
        S3Path location = entry.folder().orElseThrow();
        S3Path manifests = Shadow.manifestFolder(location, context.run());

        List<FileChanges> batches =
                new ArrayList<>(shadow == null ? List.of() : Parallel.map(parts, part -> changesOf(part, base)));
        Optional<OwnPeriod> period = OwnPeriod.of(context);
        period.flatMap(own -> IcebergPeriod.filesToDrop(own, base, files))
                .ifPresent(dropped -> batches.add(new FileChanges(List.of(), dropped, List.of(), List.of())));
        FileChanges changes = FileChanges.sum(batches);
        Draft draft = new Draft(base, files, manifests);
        Docs docs = job.config().persistedDocs();
        Evolution.comment(draft, docs.columnComments());
        if (docs.description() != null) {
            draft.table().updateProperties().set("comment", docs.description()).commit();
        }
        // A period's old rows go by its own changes, as in a merge, and not with their whole partitions.
        changes.applyTo(draft.table(), period.isPresent() ? Action.MERGE : job.action());
        TableMetadata next = Versions.stamped(draft.current(), context.run());

        // Tools that look for a table's newest metadata by listing its folder must not find one that is not published.
        S3Path file = GlueEntry.nextMetadata(entry, next, context.run());
        S3Path unpublished = incremental ? job.scratch().resolve(file.name()) : file;
        files.flush();
        files.write(unpublished, next);

        Set<List<String>> existing = PartitionValues.of(base, files);
        Set<List<String>> written = shadow == null ? existing : PartitionValues.of(changes, next);
        Map<Boolean, List<List<String>>> byExistence =
                written.stream().collect(Collectors.partitioningBy(values -> incremental && existing.contains(values)));
        IcebergCommit commit = new IcebergCommit(
                unpublished,
                incremental ? Versions.of(files.of(entry)) : null,
                Versions.of(next),
                Lists.transform(new Partitioning(next).terms(), PartitionTerm::toString),
                requireNonNull(byExistence.get(false)),
                requireNonNull(byExistence.get(true)));
        List<S3Path> kept = shadow == null
                ? List.of(location)
                : Stream.concat(Stream.of(manifests), parts.stream().map(IcebergPlanner::dataOf))
                        .toList();
        if (shadow != null && !shadow.schemaChanges().isEmpty()) {
            context.say(
                    context.message() + "; " + Ascii.truncate(String.join("; ", shadow.schemaChanges()), 1000, "..."));
        }
        TableDefinition after = Definitions.described(GlueEntry.pointing(entry, next, file), docs);
        return new PublishPlan(
                context.services().clock().now(),
                live,
                after,
                live != null && !HivePlanner.changesInPlace(live, after),
                livePartitions.stream()
                        .map(partition -> new PublishPlan.Change(partition, null))
                        .toList(),
                List.of(),
                kept,
                new FolderSet(kept).files(context.services().store()).size(),
                "",
                null,
                commit);
    }

    Tally tally(PublishPlan plan) {
        IcebergCommit commit = requireNonNull(plan.iceberg());
        return new Tally(
                parts.stream().mapToLong(Part::rows).sum(),
                commit.created().size(),
                job.action() == Action.OVERWRITE ? commit.changed().size() : 0,
                plan.changes().size(),
                staging.batched() ? staging.parts() : 0);
    }

    /** New rows that owe nothing to the table's old ones can go on top of what another writer has committed meanwhile. */
    private TableMetadata base(Shadow shadow) {
        TableMetadata base = files.draft(shadow.base());
        if (!job.action().isIncremental() || GlueEntry.sameCommit(requireNonNull(live), shadow.entry())) {
            return base;
        }
        TableMetadata moved = files.of(live);
        boolean independent = job.action() == Action.APPEND
                && !job.mayReadItself()
                && moved.uuid().equals(base.uuid())
                && moved.schema().sameSchema(base.schema())
                && moved.spec().equals(base.spec());
        if (!independent) {
            throw IcebergPublication.overtaken(job.table());
        }
        return moved;
    }

    private FileChanges changesOf(Part part, TableMetadata base) {
        FileChanges changes = FileChanges.of(files.of(part.table()), base, files);
        if (job.action() != Action.MERGE && changes.addedRows() != part.rows()) {
            throw new PartitaException("A batch wrote %d rows, but its files hold %d. Nothing was published"
                    .formatted(part.rows(), changes.addedRows()));
        }
        // The rest of the batch's folder is deleted once the run is over.
        if (!changes.addedPaths().allMatch(dataOf(part)::contains)) {
            throw new PartitaException("A batch wrote files outside %s. Nothing was published".formatted(dataOf(part)));
        }
        return changes;
    }

    private static S3Path dataOf(Part part) {
        return part.folder().resolve("data");
    }
}
