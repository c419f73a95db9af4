package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Change;
import io.partita.journal.PublishPlan.Copy;
import io.partita.project.Docs;
import io.partita.replay.StepContext;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.PublishTerms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Plans a second table that holds what a publish replaces. It gets files of its own, so that neither expiry nor a later
 * append can change it.
 */
final class BackupPlanner {
    private final PublishTerms.Keep keep;
    private final String run;
    private final Clock clock;
    private final S3Path folder;
    private final ObjectStore store;
    private final Catalog catalog;

    BackupPlanner(StepContext context, PublishTerms.Keep keep) {
        this.keep = keep;
        this.clock = context.services().clock();
        this.run = context.run();
        this.folder = keep.home().resolve(run);
        this.store = context.services().store();
        this.catalog = context.services().catalog();
    }

    PublishPlan.Backup plan(TableDefinition live, List<Partition> livePartitions) {
        Map<S3Path, S3Path> folders = new HashMap<>();
        List<Partition> kept = new ArrayList<>();
        if (!live.isPartitioned()) {
            folders.put(live.folder().orElseThrow(), folder);
        }
        for (Partition partition : livePartitions) {
            if (keep.partition() == null || keep.partition().equals(partition.values())) {
                S3Path own = folder.resolve(Integer.toString(kept.size()));
                folders.put(S3Path.parse(partition.location()), own);
                kept.add(new Partition(partition.values(), own.toString(), partition.layout(), Map.of()));
            }
        }
        List<Copy> copies = new FolderSet(folders.keySet())
                .files(store).stream().map(file -> copy(file, folders)).toList();
        return new PublishPlan.Backup(keep.table(), keep.home(), copies, pointers(live, kept));
    }

    private PublishPlan pointers(TableDefinition live, List<Partition> kept) {
        TableDefinition old = catalog.find(keep.table()).orElse(null);
        TableDefinition copy = Definitions.builtBy(live.at(folder), run);
        TableDefinition next = old == null ? copy : Inheritance.rebuilt(old, copy, Docs.NONE);
        boolean replacesTable = old != null && !HivePlanner.changesInPlace(old, next);
        if (replacesTable && keep.keepsOthers()) {
            throw new PartitaException(
                    "The partitions of the backup %s do not fit the table any more. Name another table_old. Nothing was published"
                            .formatted(keep.table()));
        }
        List<Change> changes = new ArrayList<>();
        Map<List<String>, Partition> created = new LinkedHashMap<>();
        kept.forEach(partition -> created.put(partition.values(), partition));
        for (Partition partition : old != null && old.isPartitioned()
                ? catalog.partitionsOf(keep.table()).all()
                : List.<Partition>of()) {
            if (!keep.keepsOthers() || partition.values().equals(keep.partition())) {
                changes.add(new Change(partition, replacesTable ? null : created.remove(partition.values())));
            }
        }
        created.values().forEach(partition -> changes.add(new Change(null, partition)));
        return new PublishPlan(clock.now(), old, next, replacesTable, changes, List.of(), List.of(), 0, "", null, null);
    }

    private static Copy copy(ObjectStore.Listed file, Map<S3Path, S3Path> folders) {
        S3Path from = file.path().parent();
        while (!folders.containsKey(from)) {
            from = from.parent();
        }
        String below = file.path().key().substring(from.folderKey().length());
        return new Copy(file.path(), requireNonNull(folders.get(from)).resolve(below), file.bytes());
    }
}
