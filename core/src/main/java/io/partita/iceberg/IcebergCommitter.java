package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.commit.Backups;
import io.partita.commit.CommonPieces;
import io.partita.commit.Definitions;
import io.partita.commit.Inheritance;
import io.partita.commit.Publication;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.project.Docs;
import io.partita.report.TouchedPartition;
import io.partita.report.TouchedPartition.Change;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.table.Committer.Direction;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Moves an Iceberg table's entry on, or back, with one {@code UpdateTable} that names the version it has looked at. So
 * another writer's commit is never overwritten, and a reply that is lost is made good by looking again.
 */
public record IcebergCommitter(
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        MetadataFiles files,
        TableName table,
        TableChange change,
        IcebergCommit commit,
        Backups backups)
        implements Committer {

    @Override
    public List<Runnable> overlapping(Direction direction) {
        Publication publication = new Publication(store, catalog, clock, table, change, direction);
        List<Runnable> backingUp = direction == Direction.FORWARDS ? backups.making() : List.of();
        if (!extendsTable()) {
            return publication.overlapping(backingUp, this::requireUndoable);
        }
        return CommonPieces.concat(
                backingUp,
                List.of(
                        direction == Direction.FORWARDS
                                ? () -> commit(publication)
                                : () -> undo(requireNonNull(publication.currentEntry()))));
    }

    @Override
    public List<Runnable> remaining(Direction direction) {
        List<Runnable> pieces = extendsTable()
                ? List.of()
                : new Publication(store, catalog, clock, table, change, direction).remaining();
        return direction == Direction.BACKWARDS ? CommonPieces.concat(pieces, backups.undoing()) : pieces;
    }

    @Override
    public boolean isCommitted() {
        return catalog.find(table).filter(this::holdsCommit).isPresent();
    }

    @Override
    public Optional<String> obstacleToSuperseding(TableDefinition live) {
        if (!live.isIceberg()) {
            return Optional.of("someone else has altered the table since");
        }
        return holdsCommit(live) ? obstacleToUndoing(live, Versions.LaterAppends.ARE_KEPT) : Optional.empty();
    }

    @Override
    public Optional<String> obstacleToRollback(@Nullable TableDefinition live) {
        return live != null && Definitions.match(live, change.after())
                ? obstacleToUndoing(live, Versions.LaterAppends.PREVENT_IT)
                : Optional.of("someone else has written to the table since (it has been dropped or altered)");
    }

    @Override
    public Optional<String> obstacleBeneath(List<PublishPlan> later, TableDefinition live) {
        return Versions.obstacleBeneathTheLast(
                files.of(live),
                Stream.concat(Stream.of(commit), later.stream().map(IcebergCommit::of))
                        .toList());
    }

    @Override
    public TableDefinition unpublishedEntry() {
        return GlueEntry.reading(requireNonNull(change.after()), commit.draft());
    }

    @Override
    public List<TouchedPartition> touchedWithin(Action action, boolean undone) {
        Change ofNew = undone ? Change.REMOVED : Change.CREATED;
        Change ofOthers = switch (action) {
            case APPEND -> undone ? Change.TRIMMED : Change.APPENDED;
            case MERGE -> undone ? Change.REPLACED : Change.MERGED;
            case CREATE, REBUILD, OVERWRITE, HOOK, CUSTOM -> Change.REPLACED;
        };
        List<String> keys = commit.partitioning();
        return Stream.concat(
                        commit.created().stream().map(values -> new TouchedPartition(keys, values, ofNew)),
                        commit.changed().stream().map(values -> new TouchedPartition(keys, values, ofOthers)))
                .toList();
    }

    /** Others may have written to the table since its publish, so only the folder of the batches is the run's own. */
    @Override
    public List<S3Path> attemptFolders(String run) {
        return List.of(Shadow.dataFolder(requireNonNull(change.after()).folder().orElseThrow(), run));
    }

    /** Whether the plan adds to the table that is there, as opposed to putting another in its place. */
    private boolean extendsTable() {
        return commit.before() != null;
    }

    private boolean holdsCommit(TableDefinition live) {
        return Definitions.match(live, change.after()) && Versions.holds(files.of(live), commit);
    }

    private void commit(Publication publication) {
        Catalog.Versioned current = requireNonNull(publication.currentEntry());
        TableDefinition after = requireNonNull(change.after());
        if (!Versions.holds(files.of(current.definition()), commit)) {
            publication.requireUnmoved(current.definition());
            store.write(GlueEntry.metadataOf(after), store.read(commit.draft()));
            catalog.update(
                    table,
                    Inheritance.rebased(requireNonNull(change.before()), after, current.definition()),
                    current.version());
        }
    }

    /** Rows that others have appended since stay in the table. */
    private void undo(Catalog.Versioned current) {

        TableDefinition live = current.definition();
        TableMetadata metadata = files.of(live);
        if (!Versions.isUndone(metadata, commit)) {
            requireUndoable(live);
            TableMetadata restored = Versions.without(
                    metadata, commit, files, GlueEntry.metadataOf(live).parent());
            S3Path file = GlueEntry.nextMetadata(
                    live, restored, "undo " + GlueEntry.metadataOf(live) + Versions.of(restored));
            files.flush();
            files.write(file, restored);
            catalog.update(
                    table,
                    Inheritance.commented(live, GlueEntry.pointing(live, restored, file), Docs.NONE),
                    current.version());
        }
    }

    private void requireUndoable(TableDefinition live) {
        obstacleToUndoing(live, Versions.LaterAppends.ARE_KEPT).ifPresent(why -> {
            throw new BuiltUpon(why);
        });
    }

    private Optional<String> obstacleToUndoing(TableDefinition live, Versions.LaterAppends later) {
        return Versions.obstacleToUndoing(files.of(live), commit, later);
    }
}
