package io.partita.hive;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.S3Path;
import io.partita.catalog.DataHome;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.journal.TableJournal;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.task.ModelRun;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps retired files out of the folders {@code LOCATION/k=v/}. An INSERT into a new partition, and {@code MSCK REPAIR
 * TABLE}, register such a folder with all its files. Readers and rollback still need the retired files, so the table's
 * location moves instead.
 *
 * <p>Lake Formation reads no partition outside the table's location. So for a table registered there, the location
 * stays as long as the Glue entry does, and partitions in those folders are emptied rather than removed.
 */
public record InsertFolders(ModelRun run, ObjectStore store, Catalog catalog, TableJournal tableJournal) {

    /** Moves the table to a new location if one of these folders would otherwise hold retired files. */
    TableChange avoided(Job job, TableChange plan, List<Partition> livePartitions) {
        TableDefinition after = requireNonNull(plan.after());
        if (!after.isPartitioned()) {
            return plan;
        }
        S3Path location = after.folder().orElseThrow();
        String key = after.partitionKeys().getFirst().name();
        if (plan.before() == null || !hasAny(store, location, key)) {
            return plan;
        }
        Set<S3Path> live = PublishPlan.foldersOf(after, plan.partitionsAfter(livePartitions));
        String prefix = location.resolve(key + "=").toString();
        if (Stream.concat(Stream.of(plan), retainedPlans())
                .flatMap(each -> Sets.difference(each.foldersBefore(), live).stream())
                .noneMatch(folder -> folder.toString().startsWith(prefix))) {
            return plan;
        }
        if (!catalog.isInLakeFormation(job.table())) {
            return plan.leadingTo(after.at(DataHome.moved(location, run.id())));
        }
        return plan.replacesTable()
                ? plan.leadingTo(after.at(DataHome.within(location, run.id())))
                : occupied(job, plan, livePartitions, prefix);
    }

    /** Gives an empty partition to each value that would have none, although retired files lie in its folder. */
    private TableChange occupied(Job job, TableChange plan, List<Partition> livePartitions, String prefix) {
        TableDefinition after = requireNonNull(plan.after());
        Set<List<String>> vacant = Stream.concat(Stream.of(plan), retainedPlans())
                .flatMap(each -> each.changes().stream())
                .map(Change::before)
                .filter(old -> old != null
                        && old.location().startsWith(prefix)
                        && old.values().size() == after.partitionKeys().size())
                .map(old -> requireNonNull(old).values())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        plan.partitionsAfter(livePartitions).forEach(staying -> vacant.remove(staying.values()));
        Map<List<String>, Partition> live = Maps.uniqueIndex(livePartitions, Partition::values);
        List<Change> changes = new ArrayList<>(plan.changes(change -> !vacant.contains(change.values())));
        for (List<String> values : vacant) {
            S3Path empty = job.folder().resolve("empty" + changes.size());
            changes.add(
                    new Change(live.get(values), new Partition(values, empty.toString(), after.layout(), Map.of())));
        }
        return new TableChange(plan.plannedAt(), plan.before(), after, false, changes, plan.knownFiles());
    }

    /** A hook, or an earlier release, may have retired such a folder and left the location as it was. */
    private Stream<TableChange> retainedPlans() {
        return tableJournal.read().entries().stream()
                .filter(entry ->
                        entry.state() == State.PUBLISHED && entry.cleanup().allowsRollback())
                .map(entry -> tableJournal.plan(entry.run()).change());
    }

    static boolean hasAny(ObjectStore store, S3Path location, String firstKey) {
        return store.hasAnyStartingWith(location.resolve(Ascii.toLowerCase(firstKey) + "="));
    }
}
