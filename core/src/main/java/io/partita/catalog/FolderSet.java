package io.partita.catalog;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import io.partita.base.S3Path;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Any number of S3 folders, listed with few requests. */
public final class FolderSet {
    /** From this many sibling partitions on, one listing of their parent is cheaper than one each. */
    private static final int MANY_SIBLINGS = 10;

    private final Set<S3Path> folders;
    private final Supplier<Set<S3Path>> ancestors = Suppliers.memoize(this::findAncestors);
    private final Supplier<Map<S3Path, String>> prefixes = Suppliers.memoize(this::findPrefixes);

    public FolderSet(Collection<S3Path> folders) {
        this.folders = Set.copyOf(folders);
    }

    /** Whether the path is one of the folders or lies below one. */
    public boolean covers(S3Path path) {
        return holderOf(path).isPresent();
    }

    /** The innermost of the folders that is the path or lies above it. */
    public Optional<S3Path> holderOf(S3Path path) {
        S3Path candidate = path;
        while (!folders.contains(candidate)) {
            if (candidate.key().isEmpty()) {
                return Optional.empty();
            }
            candidate = candidate.parent();
        }
        return Optional.of(candidate);
    }

    /** Whether a folder can have files in common with the set. */
    public boolean overlaps(S3Path folder) {
        return covers(folder) || ancestors.get().contains(folder);
    }

    /** Whether a query of the folders gets rows from the file. */
    public boolean isRead(ObjectStore.Listed file) {
        return holderOf(file.path()).filter(file::isReadBelow).isPresent();
    }

    public List<ObjectStore.Listed> files(ObjectStore store) {
        return Parallel.map(roots(), root -> filesUnder(root, store).toList()).stream()
                .flatMap(List::stream)
                .toList();
    }

    public Stream<ObjectStore.Listed> filesUnder(S3Path root, ObjectStore store) {
        return store.startingWith(root.bucket(), prefixes.get().getOrDefault(root, root.folderKey()))
                .filter(file -> covers(file.path()));
    }

    /** Folders that do not overlap, whose listings together hold every file of the set. */
    public List<S3Path> roots() {
        Set<S3Path> roots = new HashSet<>();
        folders.stream()
                .collect(Collectors.groupingBy(FolderSet::abovePartitions))
                .forEach((parent, siblings) -> {
                    if (siblings.size() >= MANY_SIBLINGS && !parent.key().isEmpty()) {
                        roots.add(parent);
                    } else {
                        roots.addAll(siblings);
                    }
                });
        FolderSet all = new FolderSet(roots);
        return roots.stream()
                .filter(root -> root.key().isEmpty() || !all.covers(root.parent()))
                .toList();
    }

    private Set<S3Path> findAncestors() {
        Set<S3Path> found = new HashSet<>();
        for (S3Path folder : folders) {
            S3Path above = folder.parent();
            while (found.add(above)) {
                above = above.parent();
            }
        }
        return found;
    }

    /** For each root, the start that the keys of its folders share: a few days of a long table need not list them all. */
    private Map<S3Path, String> findPrefixes() {
        FolderSet roots = new FolderSet(roots());
        return folders.stream()
                .collect(Collectors.toMap(
                        folder -> roots.holderOf(folder).orElseThrow(), S3Path::folderKey, Strings::commonPrefix));
    }

    private static S3Path abovePartitions(S3Path folder) {
        return folder.name().contains("=") ? abovePartitions(folder.parent()) : folder;
    }
}
