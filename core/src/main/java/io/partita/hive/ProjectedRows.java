package io.partita.hive;

import io.partita.base.S3Path;
import io.partita.catalog.Formats;
import io.partita.catalog.LiveTable;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.projection.FileTree;
import io.partita.projection.FilledPartitions;
import io.partita.projection.Mirror;
import io.partita.projection.Projection;
import io.partita.projection.Visibility;
import io.partita.replay.Remarks;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The partitions that a projected table is to have, each by its identity.
 *
 * @param written those of the new rows
 * @param staying the live ones whose rows stay
 * @param files those of the live partitions and of the new ones, by folder
 */
record ProjectedRows(
        Map<List<String>, Partition> written,
        Map<List<String>, Partition> staying,
        Map<S3Path, List<ObjectStore.Listed>> files) {
    static ProjectedRows of(
            Job job,
            TableDefinition target,
            List<Part> parts,
            List<ObjectStore.Listed> stagedFiles,
            FilledPartitions live) {
        Map<List<String>, Partition> written = Mirror.byIdentity(
                target,
                parts.stream()
                        .flatMap(part -> part.pieces().stream())
                        .map(piece -> new Partition(piece.values(), piece.location(), target.layout(), Map.of()))
                        .toList());
        Map<List<String>, Partition> staying = Mirror.byIdentity(target, live.partitions());
        job.terms().dropped().stream()
                .map(values -> FilledPartitions.identity(target, values))
                .filter(identity -> !written.containsKey(identity))
                .forEach(staying::remove);
        if (job.action() != Action.APPEND) {
            staying.keySet().removeAll(written.keySet());
        }
        Map<S3Path, List<ObjectStore.Listed>> files = new HashMap<>(live.files());
        files.putAll(FilledPartitions.byFolder(PublishPlan.foldersOf(null, written.values()), stagedFiles));
        return new ProjectedRows(written, staying, files);
    }

    Map<List<String>, Partition> all() {
        Map<List<String>, Partition> all = new LinkedHashMap<>(written);
        all.putAll(staying);
        return all;
    }

    List<ObjectStore.Listed> filesOf(Partition partition) {
        return files.getOrDefault(S3Path.parse(partition.location()), List.of());
    }

    /** Refuses rows that the projection cannot read, and gives the new partitions that a hook has yet to show. */
    List<List<String>> check(Job job, TableDefinition target, Projection projection, Instant now, Remarks remarks) {
        Visibility visibility = new Visibility(job.table(), projection, now, remarks::warn);
        List<List<String>> fresh =
                written.values().stream().map(Partition::values).toList();
        boolean awaitsHook = job.projection().isOwnedBy(ProjectionSettings.BY_HOOK);
        if (!awaitsHook) {
            visibility.require(fresh, "The table is unchanged");
        }
        job.extended().ifPresent(old -> visibility.mention(visibility.shownBy(old, List.copyOf(staying.values()))));
        FileTree.requireApart(
                job.table(),
                projection,
                job.folder(),
                all().values().stream().map(Partition::values).toList());
        for (Partition partition : staying.values()) {
            if (!Formats.sameFiles(partition.layout(), target.layout())) {
                throw LiveTable.needsRebuild(
                        "The partition %s of %s is in another format than its table, and a projection reads all alike"
                                .formatted(partition.values(), job.table()));
            }
        }
        return fresh.stream()
                .filter(values -> awaitsHook && !projection.shows(values, now))
                .toList();
    }
}
