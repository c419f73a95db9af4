package io.partita.commit;

import static io.partita.commit.CommonPieces.concat;
import static io.partita.commit.CommonPieces.copying;
import static io.partita.commit.CommonPieces.deleting;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.journal.PublishPlan;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.table.Committer.Direction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces of a publish that make or remove its backup. */
public record Backups(ObjectStore store, Catalog catalog, Clock clock, PublishPlan.@Nullable Backup backup) {

    public static PartitaException misfit(TableName backup) {
        return new PartitaException(
                ErrorCode.TABLE_STATE,
                "The partitions of the backup %s do not fit the table any more. Name another table_old. Nothing was published"
                        .formatted(backup));
    }

    /** They come before the table's first change. */
    public List<Runnable> making() {
        return backup == null
                ? List.of()
                : concat(copying(store, backup.copies()), repointing(backup, Direction.FORWARDS));
    }

    /** A backup that someone else has dropped or changed is theirs, and must not keep the table from being restored. */
    public List<Runnable> undoing() {
        if (!(backup instanceof PublishPlan.Backup made)) {
            return List.of();
        }
        return concat(repointing(made, Direction.BACKWARDS), List.of(deleting(store, made.copies()))).stream()
                .<Runnable>map(piece -> () -> {
                    if (Publication.recognises(
                            made.pointers(), catalog.find(made.table()).orElse(null))) {
                        piece.run();
                    }
                })
                .toList();
    }

    private List<Runnable> repointing(PublishPlan.Backup made, Direction direction) {
        Publication publication = new Publication(store, catalog, clock, made.table(), made.pointers(), direction);
        return concat(publication.overlapping(List.of(), _ -> {}), publication.remaining());
    }
}
