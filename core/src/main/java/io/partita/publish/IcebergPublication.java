package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.iceberg.GlueEntry;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.Versions;
import io.partita.journal.IcebergCommit;
import io.partita.journal.PublishPlan;
import io.partita.project.Docs;
import io.partita.replay.Services;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/**
 * Moves an Iceberg table's entry on, or back, with one {@code UpdateTable} that names the version it has looked at. So
 * another writer's commit is never overwritten, and a reply that is lost is made good by looking again.
 */
final class IcebergPublication {
    private final Catalog catalog;
    private final ObjectStore store;
    private final MetadataFiles files;
    private final TableName table;
    private final PublishPlan plan;

    /** Says that a commit cannot be undone any more, and so stands. */
    static final class BuiltUpon extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private BuiltUpon(String why) {
            super(why);
        }
    }

    /** Takes the plan as it is stored, never reversed. */
    IcebergPublication(Services services, TableName table, PublishPlan plan) {
        this.catalog = services.catalog();
        this.store = services.store();
        this.files = new MetadataFiles(store);
        this.table = table;
        this.plan = plan;
    }

    static PartitaException overtaken(TableName table) {
        return new PartitaException("Another writer committed to " + table + " while this run was writing. "
                + "Its commit is kept, and nothing of this run was published: run it again");
    }

    /** Whether the plan adds to the table that is there, as opposed to putting another in its place. */
    boolean extendsTable() {
        return plan.iceberg() != null && plan.iceberg().before() != null;
    }

    boolean isCommitted() {
        return catalog.find(table)
                .filter(live -> plan.iceberg() != null
                        && Definitions.match(live, plan.after())
                        && Versions.holds(files.of(live), plan.iceberg()))
                .isPresent();
    }

    void commit(Catalog.Versioned current) {
        IcebergCommit commit = requireNonNull(plan.iceberg());
        TableDefinition after = requireNonNull(plan.after());
        if (!Versions.holds(files.of(current.definition()), commit)) {
            requireUnmoved(current.definition());
            store.write(GlueEntry.metadataOf(after), store.read(commit.draft()));
            catalog.update(
                    table,
                    Inheritance.rebased(requireNonNull(plan.before()), after, current.definition()),
                    current.version());
        }
    }

    /** Rows that others have appended since stay in the table. */
    void undo(Catalog.Versioned current) {
        IcebergCommit commit = requireNonNull(plan.iceberg());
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

    /** Refuses to go on from, or replace, an Iceberg table that is no longer as the run found it. */
    void requireUnmoved(TableDefinition live) {
        if (live.isIceberg() && !GlueEntry.sameCommit(live, requireNonNull(plan.before()))) {
            throw overtaken(table);
        }
    }

    void requireUndoable(TableDefinition live) {
        obstacleToUndoing(live, Versions.LaterAppends.ARE_KEPT).ifPresent(why -> {
            throw new BuiltUpon(why);
        });
    }

    /** Looks at the table that the plan has published. */
    Optional<String> obstacleToUndoing(TableDefinition live, Versions.LaterAppends later) {
        return plan.iceberg() == null
                ? Optional.empty()
                : Versions.obstacleToUndoing(files.of(live), plan.iceberg(), later);
    }
}
