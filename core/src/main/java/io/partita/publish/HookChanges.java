package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.catalog.FolderSet;
import io.partita.commit.Definitions;
import io.partita.iceberg.GlueEntry;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.Versions;
import io.partita.journal.IcebergCommit;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Copy;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Works out, from a table before and after some hooks, the plan that would have made their changes. */
public record HookChanges(ObjectStore store, Catalog catalog, Clock clock, TableName table) {

    /** The baseline of a Hive table has this in the place of a digest of its partitions. */
    private static final String UNCOMPARED = "";

    private static final Pattern RUN_FOLDER = Pattern.compile("(.*/\\d{8}_\\d{6}_\\p{XDigit}{10})/(?:ctas|batch)\\d");

    /** The table as it is, in the form of a plan that removes all of it. A Hive table's files are that plan's copies. */
    public PublishPlan baseline(TableDefinition live) {
        List<Partition> partitions = catalog.partitions(table, live);
        List<Change> removals = partitions.stream()
                .map(partition -> new Change(partition, null))
                .toList();
        TableChange removal = new TableChange(clock.now(), live, null, true, removals, null);
        if (!live.isIceberg()) {
            return plan(removal, filesOf(live, partitions), UNCOMPARED);
        }
        // The version itself is kept, as a hook's VACUUM may delete the metadata file that it is read from.
        IcebergCommit.Version version = Versions.of(new MetadataFiles(store).of(live));
        return new PublishPlan.Iceberg(
                removal,
                List.of(),
                0,
                new IcebergCommit(GlueEntry.metadataOf(live), version, version, List.of(), List.of(), List.of()));
    }

    /** The folders in a baseline that runs have written. If the hooks drop their partitions, they expire as replaced ones do. */
    public static List<S3Path> runFolders(TableChange baseline) {
        Optional<S3Path> own = requireNonNull(baseline.before()).folder().map(DataHome::base);
        return baseline.foldersBefore().stream()
                .map(folder -> RUN_FOLDER.matcher(folder.toString()))
                .filter(Matcher::lookingAt)
                .map(found -> S3Path.parse(found.group(1)))
                .filter(folder -> own.filter(base -> base.contains(folder)).isPresent())
                .distinct()
                .toList();
    }

    /**
     * Empty if no row or column has changed.
     *
     * @param stored the baseline, or else the result of an earlier call, which is then given again
     * @param until files and commits that are newer than this are not the hooks'
     */
    public Optional<PublishPlan> since(PublishPlan stored, Instant until) {
        return switch (stored) {
            case PublishPlan.Hive hive
            when hive.partitionsDigest().equals(UNCOMPARED) ->
                ofHive(hive, catalog.find(table).orElse(null), until);
            // An Iceberg table that has been dropped has lost its files, and cannot come back.
            case PublishPlan.Iceberg iceberg
            when iceberg.change().after() == null ->
                catalog.find(table)
                        .filter(after -> Definitions.match(iceberg.change().before(), after))
                        .flatMap(after -> ofIceberg(iceberg, after, until));
            case PublishPlan.Hive _, PublishPlan.Iceberg _ -> Optional.of(stored);
        };
    }

    private Optional<PublishPlan> ofIceberg(PublishPlan.Iceberg baseline, TableDefinition after, Instant until) {
        TableDefinition before = baseline.change().before();
        IcebergCommit.Version was = baseline.commit().after();
        TableMetadata metadata = new MetadataFiles(store).of(after);
        IcebergCommit commit = new IcebergCommit(
                GlueEntry.metadataOf(after), was, Versions.asOf(metadata, until), List.of(), List.of(), List.of());
        return Versions.changesNoRow(metadata, commit)
                ? Optional.empty()
                : Optional.of(new PublishPlan.Iceberg(
                        new TableChange(clock.now(), before, after, false, List.of(), null), List.of(), 0, commit));
    }

    private Optional<PublishPlan> ofHive(PublishPlan.Hive baseline, @Nullable TableDefinition after, Instant until) {
        TableDefinition before = requireNonNull(baseline.change().before());
        boolean replaced = after == null || !Definitions.changesInPlace(before, after);
        List<Partition> partitions = catalog.partitions(table, after);
        Map<List<String>, Partition> unmatched = new LinkedHashMap<>();
        partitions.forEach(partition -> unmatched.put(partition.values(), partition));
        List<Change> changes = new ArrayList<>();
        for (Change old : baseline.change().changes()) {
            Partition now = replaced ? null : unmatched.remove(old.values());
            if (now == null
                    || !now.location().equals(requireNonNull(old.before()).location())) {
                changes.add(new Change(old.before(), now));
            }
        }
        List<ObjectStore.Listed> files = after == null ? List.of() : filesOf(after, partitions);
        Set<S3Path> writtenLater = files.stream()
                .filter(file -> file.modifiedAt().isAfter(until))
                .map(file -> file.path().parent())
                .collect(Collectors.toSet());
        unmatched.values().stream()
                .filter(partition -> S3Path.tryParse(partition.location())
                        .filter(writtenLater::contains)
                        .isEmpty())
                .forEach(partition -> changes.add(new Change(null, partition)));
        List<ObjectStore.Listed> written = written(
                baseline,
                Stream.concat(files.stream(), inInsertFolders(after)).distinct().toList(),
                until);
        return changes.isEmpty() && written.isEmpty() && Definitions.match(before, after)
                ? Optional.empty()
                : Optional.of(plan(
                        new TableChange(clock.now(), before, after, replaced, changes, null),
                        written,
                        PublishPlan.digestOf(partitions)));
    }

    /** An INSERT that fails leaves files in a folder that it has not registered, and the next one would take them in. */
    private Stream<ObjectStore.Listed> inInsertFolders(@Nullable TableDefinition live) {
        if (live == null || !live.isPartitioned()) {
            return Stream.empty();
        }
        String key = live.partitionKeys().getFirst().name();
        return live.folder().stream().flatMap(own -> store.startingWith(own.bucket(), own.folderKey() + key + "="));
    }

    /** The files that hooks wrote. A folder that they only registered is left out: its files are older, or lie outside the table. */
    private static List<ObjectStore.Listed> written(
            PublishPlan.Hive baseline, List<ObjectStore.Listed> files, Instant until) {
        Set<S3Path> known = baseline.copies().stream().map(Copy::to).collect(Collectors.toSet());
        FolderSet listed = new FolderSet(baseline.change().foldersBefore());
        Optional<S3Path> location = requireNonNull(baseline.change().before()).folder();
        Instant start = baseline.change().plannedAt().truncatedTo(ChronoUnit.SECONDS);
        return files.stream()
                .filter(file ->
                        !known.contains(file.path()) && !file.modifiedAt().isAfter(until))
                .filter(file -> listed.covers(file.path())
                        || (!file.modifiedAt().isBefore(start)
                                && location.filter(own -> own.contains(file.path()))
                                        .isPresent()))
                .toList();
    }

    private List<ObjectStore.Listed> filesOf(TableDefinition live, List<Partition> partitions) {
        return live.isIceberg() ? List.of() : new FolderSet(PublishPlan.foldersOf(live, partitions)).files(store);
    }

    private static PublishPlan plan(TableChange change, List<ObjectStore.Listed> files, String digest) {
        List<Copy> copies = files.stream()
                .map(file -> new Copy(file.path(), file.path(), file.bytes()))
                .toList();
        return new PublishPlan.Hive(change, List.of(), 0, copies, digest, null);
    }
}
