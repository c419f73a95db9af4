package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.catalog.FolderSet;
import io.partita.commit.Baseline;
import io.partita.commit.Definitions;
import io.partita.commit.Inheritance;
import io.partita.commit.Publication;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.journal.Tally;
import io.partita.project.Docs;
import io.partita.project.PartitionTerm;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.OwnPeriod;
import io.partita.table.Part;
import io.partita.table.Plans;
import io.partita.table.Staging;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFiles;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Writes the metadata of an Iceberg table as it will be: its new columns and the files of all batches, as one commit. */
public record IcebergPlanner(
        ModelRun run,
        ObjectStore store,
        Clock clock,
        MetadataFiles files,
        Remarks remarks,
        Baseline baseline,
        WorkingFile<Shadow> shadowSlot) {

    public Plans.Planned plan(Job job, Plans.Staged staged, PublishPlan.@Nullable Backup backup) {
        TableDefinition live = staged.live();
        Staging staging = staged.staging();
        List<Part> parts = staged.parts();
        Shadow shadow = staging.batched() ? shadowSlot.get() : null;
        boolean incremental = job.action().isIncremental();
        TableDefinition entry = incremental ? requireNonNull(live) : staging.target();
        TableMetadata base = shadow == null ? files.of(entry) : base(job, live, shadow);
        S3Path location = entry.folder().orElseThrow();
        S3Path manifests = Shadow.manifestFolder(location, run.id());

        List<FileChanges> batches =
                new ArrayList<>(shadow == null ? List.of() : Parallel.map(parts, part -> changesOf(job, part, base)));
        Optional<OwnPeriod> period = Optional.ofNullable(job.period());
        period.flatMap(own -> PeriodFiles.of(base, files, own))
                .ifPresent(dropped -> batches.add(new FileChanges(List.of(), List.copyOf(dropped))));
        FileChanges changes = FileChanges.sum(batches);
        Draft draft = new Draft(base, files, manifests);
        Docs docs = job.config().persistedDocs();
        Evolution.comment(draft, docs.columnComments());
        if (docs.description() != null) {
            draft.table().updateProperties().set("comment", docs.description()).commit();
        }
        drop(job.terms().dropped(), draft);
        // A period's old rows go by its own changes, as in a merge, and not with their whole partitions.
        changes.applyTo(draft.table(), period.isPresent() ? Action.MERGE : job.action());
        TableMetadata next =
                Versions.stamped(draft.current(), run.id(), job.terms().recordsFiles());

        // Tools that look for a table's newest metadata by listing its folder must not find one that is not published.
        S3Path file = GlueEntry.nextMetadata(entry, next, run.id());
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
            remarks.say(
                    remarks.message() + "; " + Ascii.truncate(String.join("; ", shadow.schemaChanges()), 1000, "..."));
        }
        TableDefinition after = Definitions.described(GlueEntry.pointing(entry, next, file), docs);
        List<Change> removed = staged.livePartitions().stream()
                .map(partition -> new Change(partition, null))
                .toList();
        TableChange change = new TableChange(
                clock.now(), live, after, live != null && !Definitions.changesInPlace(live, after), removed, null);
        return new Plans.Planned(
                commit.plan(
                        baseline.check(job, Inheritance.appliedTo(change, job), List.of()),
                        kept,
                        new FolderSet(kept).files(store).size(),
                        backup),
                new Tally(
                        parts.stream().mapToLong(Part::rows).sum(),
                        commit.created().size(),
                        job.action() == Action.OVERWRITE ? commit.changed().size() : 0,
                        removed.size()
                                + Sets.difference(Set.copyOf(job.terms().dropped()), written)
                                        .size(),
                        staging.batches()));
    }

    private void drop(List<List<String>> partitions, Draft draft) {
        if (!partitions.isEmpty()) {
            DeleteFiles deletion = draft.table().newDelete();
            PartitionValues.files(draft.current(), files, Set.copyOf(partitions)::contains)
                    .forEach(task -> deletion.deleteFile(task.file()));
            deletion.commit();
        }
    }

    /** New rows that owe nothing to the table's old ones can go on top of what another writer has committed meanwhile. */
    private TableMetadata base(Job job, @Nullable TableDefinition live, Shadow shadow) {
        TableMetadata base = files.draft(shadow.base());
        if (!job.action().isIncremental() || Definitions.sameCommit(requireNonNull(live), shadow.entry())) {
            return base;
        }
        TableMetadata moved = files.of(live);
        boolean independent = job.action() == Action.APPEND
                && !job.table().isNamedIn(job.sql())
                && moved.uuid().equals(base.uuid())
                && moved.schema().sameSchema(base.schema())
                && moved.spec().equals(base.spec());
        if (!independent) {
            throw Publication.overtaken(job.table());
        }
        return moved;
    }

    private FileChanges changesOf(Job job, Part part, TableMetadata base) {
        FileChanges changes = FileChanges.of(files.of(part.table()), base, files);
        if (job.action() != Action.MERGE && changes.addedRows() != part.rows()) {
            throw new PartitaException(
                    ErrorCode.ROW_COUNT_MISMATCH,
                    "A batch wrote %d rows, but its files hold %d. Nothing was published"
                            .formatted(part.rows(), changes.addedRows()));
        }
        // The rest of the batch's folder is deleted once the run is over.
        if (!changes.added().stream().allMatch(file -> dataOf(part).contains(S3Path.parse(file.location())))) {
            throw new PartitaException(
                    ErrorCode.INTERNAL_ERROR,
                    "A batch wrote files outside %s. Nothing was published".formatted(dataOf(part)));
        }
        return changes;
    }

    private static S3Path dataOf(Part part) {
        return part.folder().resolve("data");
    }
}
