package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.hive.DataHome;
import io.partita.iceberg.GlueEntry;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.Versions;
import io.partita.journal.IcebergCommit;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Change;
import io.partita.journal.PublishPlan.Copy;
import io.partita.replay.Services;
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
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Works out, from a table before and after some hooks, the plan that would have made their changes. */
public final class HookChanges {
    private static final Pattern RUN_FOLDER = Pattern.compile("(.*/\\d{8}_\\d{6}_\\p{XDigit}{10})/(?:ctas|batch)\\d");

    private final Catalog catalog;
    private final ObjectStore store;
    private final TableName table;
    private final Clock clock;

    public HookChanges(Services services, TableName table) {
        this.catalog = services.catalog();
        this.store = services.store();
        this.table = table;
        this.clock = services.clock();
    }

    /** The table as it is, in the form of a plan that removes all of it. Its copies are the files that it has. */
    public PublishPlan baseline(TableDefinition live) {
        List<Partition> partitions = partitionsOf(live);
        return plan(
                live,
                null,
                true,
                partitions.stream()
                        .map(partition -> new Change(partition, null))
                        .toList(),
                filesOf(live, partitions),
                "",
                live.isIceberg() ? noCommit(live) : null);
    }

    /** The folders in a baseline that runs have written. If the hooks drop their partitions, they expire as replaced ones do. */
    public static List<S3Path> runFolders(PublishPlan baseline) {
        return baseline.foldersBefore().stream()
                .map(folder -> RUN_FOLDER.matcher(folder.toString()))
                .filter(Matcher::lookingAt)
                .map(found -> S3Path.parse(found.group(1)))
                .filter(folder -> requireNonNull(baseline.before())
                        .folder()
                        .map(DataHome::base)
                        .filter(own -> own.contains(folder))
                        .isPresent())
                .distinct()
                .toList();
    }

    /** Keeps the version itself, as a hook's VACUUM may delete the metadata file that it is read from. */
    private IcebergCommit noCommit(TableDefinition live) {
        IcebergCommit.Version version = Versions.of(new MetadataFiles(store).of(live));
        return new IcebergCommit(GlueEntry.metadataOf(live), version, version, List.of(), List.of(), List.of());
    }

    /**
     * Empty if no row or column has changed.
     *
     * @param stored the baseline, or else the result of an earlier call, which is then given again
     * @param until files and commits that are newer than this are not the hooks'
     */
    public Optional<PublishPlan> since(PublishPlan stored, Instant until) {
        if (!stored.partitionsDigest().isEmpty()) {
            return Optional.of(stored);
        }
        TableDefinition before = requireNonNull(stored.before());
        TableDefinition after = catalog.find(table).orElse(null);
        if (!before.isIceberg()) {
            return ofHive(stored, after, until);
        }
        // An Iceberg table that has been dropped has lost its files, and cannot come back.
        return after != null && Definitions.match(before, after)
                ? ofIceberg(before, requireNonNull(stored.iceberg()).after(), after, until)
                : Optional.empty();
    }

    private Optional<PublishPlan> ofIceberg(
            TableDefinition before, IcebergCommit.Version was, TableDefinition after, Instant until) {
        TableMetadata metadata = new MetadataFiles(store).of(after);
        IcebergCommit commit = new IcebergCommit(
                GlueEntry.metadataOf(after), was, Versions.asOf(metadata, until), List.of(), List.of(), List.of());
        return Versions.changesNoRow(metadata, commit)
                ? Optional.empty()
                : Optional.of(
                        plan(before, after, false, List.of(), List.of(), PublishPlan.digestOf(List.of()), commit));
    }

    private Optional<PublishPlan> ofHive(PublishPlan baseline, @Nullable TableDefinition after, Instant until) {
        TableDefinition before = requireNonNull(baseline.before());
        boolean replaced = after == null || !HivePlanner.changesInPlace(before, after);
        List<Partition> partitions = after == null ? List.of() : partitionsOf(after);
        Map<List<String>, Partition> unmatched = new LinkedHashMap<>();
        partitions.forEach(partition -> unmatched.put(partition.values(), partition));
        List<Change> changes = new ArrayList<>();
        for (Change old : baseline.changes()) {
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
        List<ObjectStore.Listed> written = written(baseline, files, until);
        return changes.isEmpty() && written.isEmpty() && Definitions.match(before, after)
                ? Optional.empty()
                : Optional.of(plan(before, after, replaced, changes, written, PublishPlan.digestOf(partitions), null));
    }

    /** The files of a folder that a hook has only registered are older than the baseline, or lie outside the table. */
    private static List<ObjectStore.Listed> written(
            PublishPlan baseline, List<ObjectStore.Listed> files, Instant until) {
        Set<S3Path> known = baseline.copies().stream().map(Copy::to).collect(Collectors.toSet());
        FolderSet listed = new FolderSet(baseline.foldersBefore());
        Optional<S3Path> location = requireNonNull(baseline.before()).folder();
        Instant start = baseline.plannedAt().truncatedTo(ChronoUnit.SECONDS);
        return files.stream()
                .filter(file ->
                        !known.contains(file.path()) && !file.modifiedAt().isAfter(until))
                .filter(file -> listed.covers(file.path())
                        || (!file.modifiedAt().isBefore(start)
                                && location.filter(own -> own.contains(file.path()))
                                        .isPresent()))
                .toList();
    }

    private List<Partition> partitionsOf(TableDefinition live) {
        return live.isPartitioned() ? catalog.partitionsOf(table).all() : List.of();
    }

    private List<ObjectStore.Listed> filesOf(TableDefinition live, List<Partition> partitions) {
        return live.isIceberg() ? List.of() : new FolderSet(PublishPlan.foldersOf(live, partitions)).files(store);
    }

    private PublishPlan plan(
            TableDefinition before,
            @Nullable TableDefinition after,
            boolean replacesTable,
            List<Change> changes,
            List<ObjectStore.Listed> files,
            String digest,
            @Nullable IcebergCommit commit) {
        List<Copy> copies = files.stream()
                .map(file -> new Copy(file.path(), file.path(), file.bytes()))
                .toList();
        return new PublishPlan(
                clock.now(), before, after, replacesTable, changes, copies, List.of(), 0, digest, null, commit);
    }
}
