package io.partita.projection;

import io.partita.base.ErrorCode;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.LiveTable;
import io.partita.journal.PublishPlan;
import io.partita.problem.Problem;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a Hive table that have rows. For a projected table only a listing tells, since Glue may know none of
 * them. One that Glue has elsewhere counts too: whoever turned the projection on has hidden it.
 *
 * @param all every file that the listing found, whether or not it is read
 */
public record FilledPartitions(
        List<Partition> partitions, Map<S3Path, List<ObjectStore.Listed>> files, List<ObjectStore.Listed> all) {
    public static final FilledPartitions NONE = new FilledPartitions(List.of(), Map.of(), List.of());

    public static FilledPartitions of(ObjectStore store, TableName name, TableDefinition live, List<Partition> inGlue) {
        List<ObjectStore.Listed> all = new FolderSet(PublishPlan.foldersOf(live, inGlue)).files(store);
        Map<S3Path, Partition> byFolder = new LinkedHashMap<>();
        inGlue.forEach(partition -> byFolder.put(S3Path.parse(partition.location()), partition));
        if (!ProjectionSettings.isPaused(live)
                && Projection.working(live).orElse(null) instanceof Projection projection
                && ProjectionSettings.rootOf(live).orElse(null) instanceof S3Path root) {
            requireOwn(store, name, live, projection, root);
            FolderSet registered = new FolderSet(byFolder.keySet());
            all.stream()
                    .filter(file -> !registered.covers(file.path()))
                    .flatMap(file -> projection.valuesOf(root, file).stream())
                    .distinct()
                    .forEach(values -> {
                        S3Path folder = projection.folder(root, values);
                        byFolder.put(folder, new Partition(values, folder.toString(), live.layout(), Map.of()));
                    });
        }
        Map<S3Path, List<ObjectStore.Listed>> files = byFolder(byFolder.keySet(), all);
        byFolder.keySet().retainAll(files.keySet());
        requireOneFolderEach(name, live, byFolder.values());
        return new FilledPartitions(List.copyOf(byFolder.values()), files, all);
    }

    /** The partitions that a run finds. It takes a listing only if the table is projected. */
    public static List<Partition> partitionsOf(
            ObjectStore store, Catalog catalog, TableName name, @Nullable TableDefinition live) {
        List<Partition> inGlue = catalog.partitions(name, live);
        return live != null && ProjectionSettings.isProjected(live) ? of(store, name, live, inGlue).partitions : inGlue;
    }

    /** The files that are read, by which of some folders holds them. */
    public static Map<S3Path, List<ObjectStore.Listed>> byFolder(
            Collection<S3Path> folders, List<ObjectStore.Listed> files) {
        FolderSet holders = new FolderSet(folders);
        return files.stream()
                .filter(holders::isRead)
                .collect(Collectors.groupingBy(
                        file -> holders.holderOf(file.path()).orElseThrow()));
    }

    /** One spelling for each partition of a table. */
    public static List<String> identity(TableDefinition table, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(key ->
                        HiveTypes.canonicalValue(table.partitionKeys().get(key).type(), values.get(key)))
                .toList();
    }

    private static void requireOwn(
            ObjectStore store, TableName name, TableDefinition live, Projection projection, S3Path root) {
        if (ProjectionSettings.ownRootOf(live).isEmpty()
                && store.list(root)
                        .anyMatch(file -> projection.valuesOf(root, file).isPresent())) {
            throw LiveTable.needsRebuild("The template of %s reads files in %s, outside its location %s"
                    .formatted(name, root, live.location()));
        }
    }

    private static void requireOneFolderEach(TableName name, TableDefinition live, Collection<Partition> partitions) {
        Map<List<String>, Partition> seen = new HashMap<>();
        for (Partition partition : partitions) {
            if (seen.put(identity(live, partition.values()), partition) instanceof Partition other) {
                throw Problem.advisingRebuild(
                        ErrorCode.TABLE_STATE,
                        "The partition %s of %s has files in both %s and %s, and a projection reads one folder. Move them together"
                                .formatted(partition.values(), name, other.location(), partition.location()),
                        ", or run with --full-refresh",
                        ". The table is unchanged");
            }
        }
    }
}
