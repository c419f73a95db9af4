package io.partita.hive;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.catalog.Formats;
import io.partita.commit.Definitions;
import io.partita.commit.Inheritance;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan.Copy;
import io.partita.journal.TableChange;
import io.partita.journal.TableChange.Change;
import io.partita.projection.FilledPartitions;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.Plans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Works out which pointers a publish moves and which files it copies. It calls nothing. */
final class HivePlanner {
    private final Job job;
    private final Plans.Staged staged;
    private final Map<S3Path, List<ObjectStore.Listed>> filesByFolder;
    private final TableDefinition target;
    private final List<Change> changes = new ArrayList<>();
    private final List<Copy> copies = new ArrayList<>();

    HivePlanner(Job job, TableDefinition target, Plans.Staged staged, List<ObjectStore.Listed> files) {
        this.job = job;
        this.target = target;
        this.staged = staged;
        this.filesByFolder =
                files.stream().collect(Collectors.groupingBy(file -> file.path().parent()));
    }

    TableChange plan(Instant now) {
        TableDefinition live = staged.live();
        boolean replacesTable =
                live != null && !job.action().isIncremental() && !Definitions.changesInPlace(live, target);
        Map<List<String>, List<Partition>> overlappable = new LinkedHashMap<>();
        for (Partition partition : staged.livePartitions()) {
            if (replacesTable) {
                changes.add(new Change(partition, null));
            } else {
                overlappable
                        .computeIfAbsent(identity(partition.values()), _ -> new ArrayList<>())
                        .add(partition);
            }
        }
        for (Part.Piece piece : distinctPieces()) {
            place(piece, requireNonNullElse(overlappable.remove(identity(piece.values())), List.of()));
        }
        job.terms()
                .dropped()
                .forEach(values -> remove(requireNonNullElse(overlappable.remove(identity(values)), List.of())));
        if (job.action() == Action.REBUILD) {
            overlappable.values().forEach(this::remove);
        }
        if (job.action() == Action.APPEND && !target.isPartitioned()) {
            staged.parts().forEach(part -> copy(part.folder(), target.folder().orElseThrow()));
        }
        return new TableChange(
                now, live, Definitions.documented(target, job.config().persistedDocs()), replacesTable, changes, null);
    }

    /** The files that the plan appends to existing folders. */
    List<Copy> copies() {
        return copies;
    }

    private List<Part.Piece> distinctPieces() {
        Map<List<String>, Part.Piece> pieces = new LinkedHashMap<>();
        for (Part part : staged.parts()) {
            for (Part.Piece piece : part.pieces()) {
                if (pieces.put(identity(piece.values()), piece) != null) {
                    throw new PartitaException(
                            ("The partition %s was written twice, so some of its rows would be lost. "
                                            + "Cast the partition columns to the table's types in the model. Nothing was published")
                                    .formatted(piece.values()));
                }
            }
        }
        return List.copyOf(pieces.values());
    }

    /** @param overlapping the live partitions with the piece's values: more than one only if they are spelled differently */
    private void place(Part.Piece piece, List<Partition> overlapping) {
        if (overlapping.isEmpty()) {
            changes.add(new Change(null, new Partition(piece.values(), piece.location(), target.layout(), Map.of())));
            return;
        }
        Partition old = overlapping.getFirst();
        if (job.action() == Action.APPEND) {
            join(piece, old);
        } else {
            changes.add(new Change(old, Inheritance.rewritten(old, piece.location(), target.layout())));
            remove(overlapping.subList(1, overlapping.size()));
        }
    }

    private void join(Part.Piece piece, Partition old) {
        if (!Formats.sameFiles(old.layout(), target.layout())) {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE,
                    ("The partition %s of %s is in another format than its table, so rows cannot be appended to it. "
                                    + "Run with --full-refresh")
                            .formatted(old.values(), job.table()));
        }
        List<Column> columns = target.layout().columns();
        if (!Definitions.typed(old.layout().columns()).equals(Definitions.typed(columns))) {
            changes.add(new Change(old, old.withLayout(old.layout().withColumns(columns))));
        }
        copy(S3Path.parse(piece.location()), S3Path.parse(old.location()));
    }

    /** The files keep their names, which hold their query's id and, if there are buckets, their bucket's number. */
    private void copy(S3Path from, S3Path to) {
        List<ObjectStore.Listed> inFolder = filesByFolder.getOrDefault(from, List.of());
        if (inFolder.isEmpty() && staged.staging().rows() > 0) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    "The staged files in " + from + " have gone. Nothing was published: run it again");
        }
        inFolder.forEach(
                file -> copies.add(new Copy(file.path(), to.resolve(file.path().name()), file.bytes())));
    }

    private void remove(List<Partition> partitions) {
        partitions.forEach(partition -> changes.add(new Change(partition, null)));
    }

    private List<String> identity(List<String> values) {
        return FilledPartitions.identity(target, values);
    }
}
