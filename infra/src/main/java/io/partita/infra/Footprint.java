package io.partita.infra;

import com.google.common.collect.Streams;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.catalog.DataHome;
import io.partita.compile.AccountNeeds;
import io.partita.compile.Project;
import io.partita.project.Node;
import io.partita.project.Placement;
import io.partita.project.load.LoadFile;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The databases and folders that a project reaches, apart from the stack's own.
 *
 * @param databases those that it writes
 * @param locations the folders that it writes; none lies inside another
 * @param sourceDatabases those that it only reads
 * @param inputs the buckets that its loads read, whole because a prefix may depend on the run
 * @param bigQuery whether any of its loads goes there
 */
record Footprint(
        Set<String> databases,
        List<S3Path> locations,
        Set<String> sourceDatabases,
        List<S3Path> inputs,
        AccountNeeds needs,
        boolean bigQuery) {

    /** About as many as the ten managed policies of a role can name. */
    private static final int MAX_LOCATIONS = 250;

    Footprint {
        if (locations.size() > MAX_LOCATIONS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The project writes to more separate S3 folders than an IAM role can name. "
                            + "Put its external_locations below s3_data_dir, which covers them all at once.");
        }
    }

    /** Covers each of the given readings of one project, which differ in their vars. */
    static Footprint of(List<Project> readings, List<String> undeclaredSources, List<S3Path> otherFolders) {
        List<Node> tables = readings.stream()
                .flatMap(project -> project.nodes().stream())
                // Any test may be asked to store its failures.
                .filter(node -> node.table().isInGlue())
                .filter(node -> node.kind().hasTable() || node.kind() == Node.Kind.TEST)
                .toList();
        List<LoadFile.Outline> loads = readings.stream()
                .flatMap(project -> project.nodes().stream()
                        .filter(node -> node.kind() == Node.Kind.LOAD)
                        .map(node -> project.loadFile(node).outline()))
                .toList();
        Set<String> databases = lowerCased(Streams.concat(
                readings.stream().map(project -> project.target().schema()),
                loads.stream().flatMap(load -> load.databases().stream()),
                tables.stream().map(node -> node.table().database())));
        Set<String> sourceDatabases = lowerCased(Stream.concat(
                readings.stream().flatMap(project -> project.sourceDatabases().stream()), undeclaredSources.stream()));
        sourceDatabases.removeAll(databases);
        List<S3Path> folders = Stream.concat(
                        tables.stream().flatMap(node -> foldersOf(node.config().placement())), otherFolders.stream())
                .distinct()
                .toList();
        List<S3Path> inputs = loads.stream()
                .flatMap(load -> load.bucket().stream())
                .distinct()
                .map(bucket -> new S3Path(bucket, ""))
                .toList();
        return new Footprint(
                databases,
                outermost(folders),
                sourceDatabases,
                inputs,
                AccountNeeds.of(readings),
                loads.stream().anyMatch(load -> load.table().isInBigQuery()));
    }

    /** Staged files that must not lie under an {@code external_location} go to a folder beside it. */
    private static Stream<S3Path> foldersOf(Placement placement) {
        S3Path external = placement.externalLocation();
        return Stream.of(
                        external,
                        external == null ? null : DataHome.beside(external),
                        placement.dataDir(),
                        placement.tmpDir())
                .filter(Objects::nonNull);
    }

    private static List<S3Path> outermost(List<S3Path> folders) {
        return folders.stream()
                .filter(folder -> folders.stream().noneMatch(other -> !other.equals(folder) && other.contains(folder)))
                .sorted(Comparator.comparing(S3Path::toString))
                .toList();
    }

    private static Set<String> lowerCased(Stream<String> names) {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toCollection(TreeSet::new));
    }
}
