package io.partita.hive;

import static io.partita.commit.CommonPieces.concat;
import static io.partita.commit.CommonPieces.copying;
import static io.partita.commit.CommonPieces.deleting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.commit.Backups;
import io.partita.commit.Definitions;
import io.partita.commit.ForeignFiles;
import io.partita.commit.Publication;
import io.partita.journal.Action;
import io.partita.journal.KnownFiles;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Copy;
import io.partita.journal.TableChange;
import io.partita.projection.ProjectedPublish;
import io.partita.report.TouchedPartition;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Publishes a Hive table or a view: the change in the catalog, the files that an append copies, and a backup. */
public record HiveCommitter(ObjectStore store, Catalog catalog, Clock clock, TableName table, PublishPlan.Hive plan)
        implements Committer {

    @Override
    public List<Runnable> overlapping(Direction direction) {
        Publication publication = publication(direction);
        List<Runnable> refilling = projected().pieces(direction);
        if (direction == Direction.BACKWARDS) {
            return concat(publication.overlapping(List.of(deleting(store, plan.copies())), _ -> {}), refilling);
        }
        return concat(
                publication.overlapping(backups().making(), _ -> {}), concat(refilling, copying(store, plan.copies())));
    }

    @Override
    public List<Runnable> remaining(Direction direction) {
        List<Runnable> pieces = publication(direction).remaining();
        return direction == Direction.BACKWARDS ? concat(pieces, backups().undoing()) : pieces;
    }

    /** Only carrying the plan out again tells how far it got. */
    @Override
    public boolean isCommitted() {
        return false;
    }

    @Override
    public Optional<String> obstacleToSuperseding(TableDefinition live) {
        TableChange change = plan.change();
        if (live.hasCommits()) {
            return Optional.empty();
        }
        if (!Publication.recognises(change, live)) {
            return Optional.of("someone else has altered the table since");
        }
        if (new ForeignFiles(table, change.reversed()).canBeTakenAlong()) {
            return Optional.empty();
        }
        Set<S3Path> retired = change.before() == null || change.replacesTable()
                ? PublishPlan.foldersOf(live, catalog.partitions(table, live))
                : Sets.difference(change.foldersAfter(), change.foldersBefore());
        return newFile(retired).map(file -> "someone else has written " + file + " since");
    }

    @Override
    public Optional<String> obstacleToRollback(@Nullable TableDefinition live) {
        return foreignWrite(live).map(write -> "someone else has written to the table since (" + write + ")");
    }

    /** A file is another's if it is newer than the plan that brought its folder in, and no plan has added it. */
    @Override
    public Optional<String> obstacleBeneath(List<PublishPlan> later, TableDefinition live) {
        List<PublishPlan> all = Stream.concat(Stream.of(plan), later.stream()).toList();
        if (live.hasCommits() || all.stream().anyMatch(each -> each.change().concernsAProjection())) {
            return Optional.empty();
        }
        Map<S3Path, Instant> broughtIn = new HashMap<>();
        Set<S3Path> added = new HashSet<>();
        for (PublishPlan each : all) {
            TableChange change = each.change();
            Sets.difference(change.foldersAfter(), change.foldersBefore())
                    .forEach(folder -> broughtIn.putIfAbsent(folder, change.plannedAt()));
            each.copies().forEach(copy -> added.add(copy.to()));
        }
        Set<S3Path> folders = PublishPlan.foldersOf(live, catalog.partitions(table, live));
        later.forEach(each -> folders.addAll(each.change().foldersBefore()));
        FolderSet read = new FolderSet(folders);
        Instant first = plan.change().plannedAt();
        return read.files(store).stream()
                .filter(file -> read.isRead(file) && !added.contains(file.path()))
                .filter(file -> file.modifiedAt()
                        .isAfter(read.holderOf(file.path()).map(broughtIn::get).orElse(first)))
                .findFirst()
                .map(file -> "someone else wrote to the table during that run (" + file.path() + " is new)");
    }

    @Override
    public TableDefinition unpublishedEntry() {
        return ProjectionSettings.NONE.appliedTo(requireNonNull(plan.change().after()));
    }

    @Override
    public List<Partition> unpublishedPartitions(List<Partition> planned) {
        return projected().unpublished(planned);
    }

    @Override
    public List<TouchedPartition> touchedWithin(Action action, boolean undone) {
        TableDefinition entry = undone ? plan.change().before() : plan.change().after();
        List<String> keys = entry == null ? List.of() : Column.names(entry.partitionKeys());
        TouchedPartition.Change change = undone ? TouchedPartition.Change.TRIMMED : TouchedPartition.Change.APPENDED;
        return plan.copies().stream()
                .filter(_ -> !keys.isEmpty())
                .map(copy -> copy.from().parent().key())
                .distinct()
                .map(folder -> new TouchedPartition(keys, valuesIn(folder, keys.size()), change))
                .toList();
    }

    @Override
    public List<S3Path> attemptFolders(String run) {
        return List.of();
    }

    /** A plan names an append's partitions only by their staged folders, which Athena calls {@code key=value}. */
    private static List<String> valuesIn(String folder, int keys) {
        List<String> segments = Splitter.on('/').splitToList(folder);
        return segments.subList(Math.max(0, segments.size() - keys), segments.size()).stream()
                .map(segment -> segment.substring(segment.indexOf('=') + 1))
                .map(value -> URLDecoder.decode(
                        value.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8))
                .toList();
    }

    private Optional<String> foreignWrite(@Nullable TableDefinition live) {
        if (!Definitions.match(live, plan.change().after())) {
            return Optional.of("it has been dropped or altered");
        }
        if (live != null && live.hasCommits()) {
            // A hook has put it in the place of the Hive table, and none of its files were recorded.
            return Optional.empty();
        }
        List<Partition> partitions = catalog.partitions(table, live);
        if (!ProjectionSettings.isProjected(live)
                && !PublishPlan.digestOf(partitions).equals(plan.partitionsDigest())) {
            return Optional.of("its partitions have changed");
        }
        return newFile(PublishPlan.foldersOf(live, partitions)).map(file -> file + " is new");
    }

    private Optional<S3Path> newFile(Set<S3Path> folders) {
        Set<S3Path> appended = plan.copies().stream().map(Copy::to).collect(Collectors.toSet());
        ForeignFiles foreign = new ForeignFiles(table, plan.change().reversed());
        FolderSet read = new FolderSet(folders);
        if (plan.change().knownFiles() instanceof KnownFiles known
                && plan.change().concernsAProjection()) {
            // An undoing may have put old files back, so their age says nothing.
            return read.files(store).stream()
                    .filter(file -> read.isRead(file) && !known.has(file))
                    .map(ObjectStore.Listed::path)
                    .findFirst();
        }
        return read.files(store).stream()
                .filter(file -> foreign.watches(file)
                        ? foreign.has(file)
                        : file.modifiedAt().isAfter(plan.change().plannedAt()) && !appended.contains(file.path()))
                .map(ObjectStore.Listed::path)
                .findFirst();
    }

    private Publication publication(Direction direction) {
        return new Publication(store, catalog, clock, table, projected().rest(), direction);
    }

    private ProjectedPublish projected() {
        return new ProjectedPublish(store, catalog, clock, table, plan);
    }

    private Backups backups() {
        return new Backups(store, catalog, clock, plan.backup());
    }
}
