package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.commit.Committer;
import io.partita.commit.Definitions;
import io.partita.commit.Inheritance;
import io.partita.commit.Publication;
import io.partita.journal.IcebergCommit;
import io.partita.journal.PublishPlan;
import io.partita.project.Docs;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Moves an Iceberg table's entry on, or back, with one {@code UpdateTable} that names the version it has looked at. So
 * another writer's commit is never overwritten, and a reply that is lost is made good by looking again.
 */
public record IcebergCommitter(
        ObjectStore store, Catalog catalog, Clock clock, MetadataFiles files, TableName table, PublishPlan.Iceberg plan)
        implements Committer {
    /** Says that a commit cannot be undone any more, and so stands. */
    public static final class BuiltUpon extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private BuiltUpon(String why) {
            super(why);
        }
    }

    @Override
    public List<Runnable> overlapping(Direction direction) {
        Publication publication = new Publication(store, catalog, clock, table, plan.change(), direction);
        if (!extendsTable()) {
            return publication.overlapping(List.of(), this::requireUndoable);
        }
        return List.of(
                direction == Direction.FORWARDS
                        ? () -> commit(publication)
                        : () -> undo(requireNonNull(publication.currentEntry())));
    }

    @Override
    public List<Runnable> remaining(Direction direction) {
        return extendsTable()
                ? List.of()
                : new Publication(store, catalog, clock, table, plan.change(), direction).remaining();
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
        return live != null && Definitions.match(live, plan.change().after())
                ? obstacleToUndoing(live, Versions.LaterAppends.PREVENT_IT)
                : Optional.of("someone else has written to the table since (it has been dropped or altered)");
    }

    /** Whether the plan adds to the table that is there, as opposed to putting another in its place. */
    private boolean extendsTable() {
        return plan.commit().before() != null;
    }

    private boolean holdsCommit(TableDefinition live) {
        return Definitions.match(live, plan.change().after()) && Versions.holds(files.of(live), plan.commit());
    }

    private void commit(Publication publication) {
        Catalog.Versioned current = requireNonNull(publication.currentEntry());
        TableDefinition after = requireNonNull(plan.change().after());
        if (!Versions.holds(files.of(current.definition()), plan.commit())) {
            publication.requireUnmoved(current.definition());
            store.write(GlueEntry.metadataOf(after), store.read(plan.commit().draft()));
            catalog.update(
                    table,
                    Inheritance.rebased(requireNonNull(plan.change().before()), after, current.definition()),
                    current.version());
        }
    }

    /** Rows that others have appended since stay in the table. */
    private void undo(Catalog.Versioned current) {
        IcebergCommit commit = plan.commit();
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
        return Versions.obstacleToUndoing(files.of(live), plan.commit(), later);
    }
}
