package io.partita.hive;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.partita.base.S3Path;
import io.partita.commit.Inheritance;
import io.partita.journal.Action;
import io.partita.journal.KnownFiles;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Copy;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.projection.FileTree;
import io.partita.projection.FilledPartitions;
import io.partita.projection.Mirror;
import io.partita.projection.Projection;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.Plans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the publish of a projected table, which reads fixed folders and not Glue's partitions. Either all files are
 * gathered below a new root, and one update points the table there, or the new files go into the present folders.
 */
final class ProjectedPlanner {
    /** The name of a new root, within the run's folder. */
    private static final String GATHERED = "projected";

    /** Small files cost more in requests than in bytes. */
    private static final long LEAST_BYTES = 1L << 20;

    private final HivePlans plans;
    private final Job job;
    private final Plans.Staged staged;
    private final FilledPartitions live;
    private final TableChange asked;
    private final TableDefinition target;
    private final Projection projection;
    private final int stagedFiles;
    private final ProjectedRows rows;
    private final Map<List<String>, Partition> inGlue;

    /**
     * @param live what an incremental run finds
     * @param asked the change that would be made to those partitions without projection
     */
    ProjectedPlanner(
            HivePlans plans,
            Job job,
            Plans.Staged staged,
            FilledPartitions live,
            TableChange asked,
            List<ObjectStore.Listed> stagedFiles) {
        this.plans = plans;
        this.job = job;
        this.staged = staged;
        this.live = live;
        this.asked = asked;
        this.target = requireNonNull(asked.after());
        this.projection = Projection.of(job.table(), job.projection(), target.partitionKeys());
        this.stagedFiles = stagedFiles.size();
        this.inGlue = asked.replacesTable() ? Map.of() : Mirror.byIdentity(target, staged.livePartitions());
        this.rows = ProjectedRows.of(job, target, staged.parts(), stagedFiles, live);
    }

    /** Whether the job's table is projected, or has rows that a projection holds and that it keeps. */
    static boolean concerns(Job job) {
        return job.projection().isOn() || (job.action().isIncremental() && ProjectionSettings.isProjected(job.live()));
    }

    PublishPlan.Hive plan(PublishPlan.@Nullable Backup backup) {
        List<List<String>> unshown = rows.check(job, target, projection, asked.plannedAt(), plans.remarks());
        Optional<S3Path> root = presentRoot().filter(_ -> !isWorthGathering());
        return root.isPresent() ? inPlace(root.get(), unshown, backup) : moved(unshown, backup);
    }

    /** The live table's root, if its files lie as the projection wants them. */
    private Optional<S3Path> presentRoot() {
        TableDefinition old =
                job.extended().filter(_ -> job.projection().isOn()).orElse(null);
        if (old == null) {
            return Optional.empty();
        }
        FileTree present = treeOf(known());
        return ProjectionSettings.ownRootOf(old)
                .or(old::folder)
                .filter(root -> !root.contains(job.folder()) && present.isAllOf(root, List.of()))
                .filter(root -> present.isAllOf(
                        root,
                        ProjectionSettings.isProjected(old)
                                ? live.all()
                                : plans.store().list(root).toList()));
    }

    private FileTree treeOf(List<Partition> partitions) {
        return new FileTree(job.table(), projection, FileTree.sourcesOf(partitions), rows.files());
    }

    private List<Partition> known() {
        return Stream.concat(live.partitions().stream(), staged.livePartitions().stream())
                .toList();
    }

    /** Replacing files where they lie can disturb a query, and Lake Formation would not read the copies meanwhile. */
    private boolean isWorthGathering() {
        boolean replaces = rows.staying().size() < live.partitions().size();
        long bytes = rows.staying().values().stream()
                .flatMap(partition -> rows.filesOf(partition).stream())
                .mapToLong(file -> Math.max(LEAST_BYTES, file.bytes()))
                .sum();
        return replaces
                && (bytes <= job.config().hive().copyMegabytes() * LEAST_BYTES
                        || plans.catalog().isInLakeFormation(job.table()));
    }

    private PublishPlan.Hive moved(List<List<String>> unshown, PublishPlan.@Nullable Backup backup) {
        Map<List<String>, Partition> all = rows.all();
        Map<List<String>, List<S3Path>> sources = new LinkedHashMap<>();
        all.forEach((identity, partition) -> sources.put(
                partition.values(),
                Stream.of(rows.staying(), rows.written())
                        .flatMap(side -> Stream.ofNullable(side.get(identity)))
                        .map(source -> S3Path.parse(source.location()))
                        .toList()));
        FileTree tree = new FileTree(job.table(), projection, sources, rows.files());
        Optional<S3Path> ready = tree.presentRoot().filter(job.folder()::contains);
        S3Path root = ready.orElse(job.folder().resolve(GATHERED));
        if (ready.isEmpty()) {
            tree.gather(plans.store(), plans.baseline().deadline(), root);
        }
        List<Change> changes = new ArrayList<>();
        Set<Partition> kept = new HashSet<>();
        all.forEach((identity, partition) -> {
            String folder = projection.folder(root, partition.values()).toString();
            Partition old = inGlue.get(identity);
            kept.addAll(Stream.ofNullable(old).toList());
            changes.add(new Change(
                    old,
                    old == null
                            ? new Partition(partition.values(), folder, target.layout(), Map.of())
                            : Inheritance.rewritten(old, folder, target.layout())));
        });
        staged.livePartitions().stream()
                .filter(old -> !kept.contains(old))
                .forEach(old -> changes.add(new Change(old, null)));
        TableChange change =
                change(projection.appliedTo(target, job.projection().isOn() ? root : job.location()), changes);
        List<List<String>> carried = Sets.difference(
                        rows.staying().keySet(), rows.written().keySet())
                .stream()
                .map(identity -> inGlue.getOrDefault(
                                identity, requireNonNull(rows.staying().get(identity)))
                        .values())
                .toList();
        List<Copy> copies = tree.copies(root);
        return new PublishPlan.Hive(
                checked(change, copies),
                List.of(root),
                copies.size(),
                List.of(),
                PublishPlan.digestOf(change.partitionsAfter(staged.livePartitions())),
                backup,
                new ProjectionPlan(List.of(), List.of(), carried, unshown));
    }

    private PublishPlan.Hive inPlace(S3Path root, List<List<String>> unshown, PublishPlan.@Nullable Backup backup) {
        Map<List<String>, Partition> present = Mirror.byIdentity(target, known());
        Set<List<String>> leaving = Sets.difference(
                Mirror.byIdentity(target, live.partitions()).keySet(),
                rows.staying().keySet());
        List<Change> changes = new ArrayList<>();
        List<ProjectionPlan.Refill> refills = new ArrayList<>();
        boolean appends = job.action() == Action.APPEND;
        for (List<String> identity : Sets.union(rows.written().keySet(), leaving)) {
            Partition old = present.get(identity);
            Partition fresh = rows.written().get(identity);
            List<String> values = requireNonNull(old == null ? fresh : old).values();
            S3Path folder = projection.folder(root, values);
            boolean joins = appends && fresh != null;
            if (old == null || !joins) {
                changes.add(new Change(
                        old,
                        fresh == null ? null : new Partition(values, folder.toString(), target.layout(), Map.of())));
            }
            if (!joins) {
                S3Path own = job.folder().resolve("replaced").resolve(Integer.toString(refills.size()));
                refills.add(new ProjectionPlan.Refill(
                        values,
                        folder,
                        side(own.resolve("old"), old),
                        side(fresh == null ? own.resolve("new") : S3Path.parse(fresh.location()), fresh)));
            }
        }
        List<Copy> copies = treeOf(List.copyOf(rows.written().values())).copies(root);
        List<ProjectionPlan.Found> unregistered = Mirror.byIdentity(target, live.partitions()).entrySet().stream()
                .filter(found -> !inGlue.containsKey(found.getKey()))
                .map(found -> new ProjectionPlan.Found(
                        found.getValue().values(), found.getValue().location()))
                .toList();

        return new PublishPlan.Hive(
                checked(change(projection.appliedTo(target, root), changes), copies),
                staged.parts().stream().map(Part::folder).toList(),
                stagedFiles,
                appends ? copies : List.of(),
                "",
                backup,
                new ProjectionPlan(refills, unregistered, List.of(), unshown));
    }

    private ProjectionPlan.Side side(S3Path copy, @Nullable Partition partition) {
        return new ProjectionPlan.Side(
                copy,
                partition == null
                        ? List.of()
                        : rows.filesOf(partition).stream()
                                .map(file -> FileTree.nameIn(S3Path.parse(partition.location()), file))
                                .toList());
    }

    private TableChange change(TableDefinition after, List<Change> changes) {
        return new TableChange(asked.plannedAt(), asked.before(), after, asked.replacesTable(), changes, null);
    }

    /** Files are known by their names alone, as a copy need not have the tag of its original. */
    private TableChange checked(TableChange change, List<Copy> copies) {
        KnownFiles replaced = requireNonNull(plans.baseline()
                .check(job, job.action().isIncremental() ? asked : change, List.of())
                .knownFiles());
        KnownFiles named = KnownFiles.byName(Stream.concat(
                live.all().stream(),
                copies.stream().map(copy -> new ObjectStore.Listed(copy.to(), copy.bytes(), Instant.EPOCH, ""))));
        return change.knowing(KnownFiles.union(Stream.of(replaced, named)));
    }
}
