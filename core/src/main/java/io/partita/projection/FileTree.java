package io.partita.projection;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.commit.CommonPieces;
import io.partita.journal.PublishPlan.Copy;
import io.partita.replay.Deadline;
import io.partita.replay.Suspended;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The files of some partitions, and where a projection wants them.
 *
 * @param sources the folders that hold each partition's files now
 */
public record FileTree(
        TableName table,
        Projection projection,
        Map<List<String>, List<S3Path>> sources,
        Map<S3Path, List<ObjectStore.Listed>> files) {

    public static Map<List<String>, List<S3Path>> sourcesOf(List<Partition> partitions) {
        Map<List<String>, List<S3Path>> sources = new LinkedHashMap<>();
        partitions.forEach(partition -> sources.put(partition.values(), List.of(S3Path.parse(partition.location()))));
        return sources;
    }

    /** The root below which they all lie as they should, if there is one. */
    public Optional<S3Path> presentRoot() {
        return sources.entrySet().stream()
                .findFirst()
                .flatMap(first -> projection.rootOf(first.getValue().getFirst(), first.getKey()))
                .filter(this::liesBelow);
    }

    /** Whether a table at this root would read these files and no others, given all that lie there. */
    public boolean isAllOf(S3Path root, List<ObjectStore.Listed> listing) {
        FolderSet own =
                new FolderSet(sources.values().stream().flatMap(List::stream).toList());
        return liesBelow(root)
                && listing.stream()
                        .noneMatch(file -> !own.covers(file.path())
                                && projection.valuesOf(root, file).isPresent());
    }

    /** What brings every file to its folder below a root. Files keep their names. */
    public List<Copy> copies(S3Path root) {
        List<Copy> copies = new ArrayList<>();
        sources.forEach((values, folders) -> {
            S3Path to = projection.folder(root, values);
            folders.forEach(from -> files.getOrDefault(from, List.of())
                    .forEach(file -> copies.add(new Copy(file.path(), to.resolve(nameIn(from, file)), file.bytes()))));
        });
        return copies;
    }

    /**
     * Copies the files below a root that nobody reads yet.
     *
     * @throws Suspended if that takes more than one invocation
     */
    public void gather(ObjectStore store, Deadline deadline, S3Path root) {
        List<Copy> copies = copies(root);
        Set<S3Path> present = store.list(root).map(ObjectStore.Listed::path).collect(Collectors.toSet());
        if (!copies.stream().map(Copy::to).collect(Collectors.toSet()).containsAll(present)) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    "Files of " + table + " have gone while they were being copied. Run it again");
        }
        List<Runnable> pieces = CommonPieces.copying(
                store,
                copies.stream().filter(copy -> !present.contains(copy.to())).toList());
        for (int done = 0; done < pieces.size(); done++) {
            if (done > 0 && deadline.isNear()) {
                throw new Suspended();
            }
            pieces.get(done).run();
        }
    }

    /** Refuses partitions of which one would read another's rows too. */
    public static void requireApart(
            TableName table, Projection projection, S3Path root, List<List<String>> partitions) {
        List<S3Path> folders = partitions.stream()
                .map(values -> projection.folder(root, values))
                .toList();
        FolderSet all = new FolderSet(folders);
        Set<S3Path> seen = new HashSet<>();
        for (int index = 0; index < folders.size(); index++) {
            if (!seen.add(folders.get(index)) || all.covers(folders.get(index).parent())) {
                throw new PartitaException(
                        ErrorCode.CHECK_FAILED,
                        "By the projection of %s, another partition would read the rows of %s too. Put a / between the template's placeholders, and none in their values. The table is unchanged"
                                .formatted(table, partitions.get(index)));
            }
        }
    }

    public static String nameIn(S3Path folder, ObjectStore.Listed file) {
        return file.path().key().substring(folder.folderKey().length());
    }

    private boolean liesBelow(S3Path root) {
        return sources.entrySet().stream()
                .allMatch(source -> source.getValue().equals(List.of(projection.folder(root, source.getKey()))));
    }
}
