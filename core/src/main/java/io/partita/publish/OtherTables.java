package io.partita.publish;

import com.google.common.base.CharMatcher;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.catalog.OfflineSwitch;
import io.partita.replay.Deadline;
import io.partita.replay.Suspended;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.Partitions;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folders that other tables and their partitions point to, in every database that the stack may read.
 *
 * <p>Reading the whole catalog is slow, so the models of one run share one survey, which says roughly where each table's
 * files lie. Only the tables that it shows to be near the files in question are read again, in full.
 */
public record OtherTables(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        Deadline deadline,
        WorkingFile<OtherTables.Survey> begun) {
    private static final int FOLDERS_PER_TABLE = 32;
    private static final String SURVEY = "catalog-survey.json";

    /**
     * What has been read of one table.
     *
     * @param folders a few that together hold all the folders it points to
     * @param token Glue's, for the rest of its partitions
     */
    public record Reach(
            TableName table,
            Set<S3Path> folders,
            boolean complete,
            @Nullable String token) {}

    public record Survey(Instant begunAt, List<Reach> tables) {}

    /**
     * The folders that lie in, or hold, one of the given ones, each with a table that reads it.
     *
     * @param since a survey that began before this is too old
     * @throws Suspended if the catalog is too large for one invocation
     */
    public Map<S3Path, TableName> reading(Collection<S3Path> folders, Instant since) {
        FolderSet wanted = new FolderSet(folders);
        List<TableName> near = survey(since).tables.stream()
                .filter(reach -> !reach.table.equals(run.table())
                        && reach.folders.stream().anyMatch(wanted::overlaps))
                .map(Reach::table)
                .toList();
        Map<S3Path, TableName> found = new HashMap<>();
        for (TableName name : near) {
            catalog.find(name)
                    .ifPresent(table -> allFolders(name, table)
                            .filter(wanted::overlaps)
                            .forEach(folder -> found.put(folder, name)));
        }
        return found;
    }

    private Survey survey(Instant since) {
        S3Path shared = run.assignment().invocation().resolve(SURVEY);
        Optional<Survey> recent = store.findJson(shared, Survey.class).filter(survey -> survey.begunAt.isAfter(since));
        if (recent.isPresent()) {
            return recent.get();
        }
        Survey partial =
                begun.find().filter(earlier -> earlier.begunAt.isAfter(since)).orElseGet(this::listTables);
        Survey survey = new Survey(partial.begunAt, Parallel.map(partial.tables, this::readPartitions));
        if (!survey.tables.stream().allMatch(Reach::complete)) {
            begun.put(survey);
            throw new Suspended();
        }
        store.writeJson(shared, survey);
        return survey;
    }

    private Survey listTables() {
        Instant now = clock.now();
        List<String> databases = new ArrayList<>(catalog.databases());
        databases.remove(run.settings().stagingDatabase());
        List<Reach> tables = new ArrayList<>();
        Parallel.map(databases, catalog::readableTables)
                .forEach(inDatabase -> inDatabase.forEach(
                        (name, table) -> tables.add(new Reach(name, ownFolders(table), !table.isPartitioned(), null))));
        return new Survey(now, tables);
    }

    private Reach readPartitions(Reach from) {
        Reach reach = from;
        while (!reach.complete && !deadline.isNear()) {
            Partitions.Folders page = catalog.partitionsOf(reach.table).folders(reach.token);
            Set<S3Path> folders = new HashSet<>(reach.folders);
            folders.addAll(page.folders());
            reach = new Reach(reach.table, few(folders), page.next() == null, page.next());
        }
        return reach;
    }

    private Stream<S3Path> allFolders(TableName name, TableDefinition table) {
        Partitions partitions = catalog.partitionsOf(name);
        Stream<Partitions.Folders> pages = table.isPartitioned()
                ? Stream.iterate(
                        partitions.folders(null),
                        page -> page != null,
                        page -> page.next() == null ? null : partitions.folders(page.next()))
                : Stream.empty();
        return Stream.concat(ownFolders(table).stream(), pages.flatMap(page -> page.folders().stream()));
    }

    /** The folders that a table reads by its own entry. One with partitions in Glue reads only theirs. */
    static Set<S3Path> ownFolders(TableDefinition table) {
        Map<String, String> parameters = OfflineSwitch.lifted(table).parameters();
        boolean projected = ProjectionSettings.of(OfflineSwitch.lifted(table)).isOn();
        Set<S3Path> folders = new HashSet<>();
        if (projected && parameters.get("storage.location.template") instanceof String template) {
            S3Path.tryParse(template.replaceFirst("[^/]*\\$\\{.*", "")).ifPresent(folders::add);
        } else if (projected || !table.isPartitioned()) {
            table.folder().ifPresent(folders::add);
        }
        // An Iceberg table's files lie beside the folder of its metadata, whatever location its entry names.
        S3Path.tryParse(parameters.getOrDefault("metadata_location", ""))
                .map(S3Path::parent)
                .ifPresent(folder -> folders.add(folder.name().equals("metadata") ? folder.parent() : folder));
        return folders;
    }

    /** Puts their parents in the place of the deepest folders, until few are left. */
    static Set<S3Path> few(Set<S3Path> folders) {
        Set<S3Path> fewer = folders;
        for (int depth = folders.stream().mapToInt(OtherTables::depth).max().orElse(0);
                depth > 0 && fewer.size() > FOLDERS_PER_TABLE;
                depth--) {
            int deepest = depth;
            fewer = fewer.stream()
                    .map(folder -> depth(folder) == deepest ? folder.parent() : folder)
                    .collect(Collectors.toSet());
        }
        return fewer;
    }

    private static int depth(S3Path folder) {
        return CharMatcher.is('/').countIn(folder.folderKey());
    }
}
