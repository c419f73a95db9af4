package io.partita.projection;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.commit.CommonPieces;
import io.partita.journal.ProjectionPlan;
import io.partita.journal.ProjectionPlan.Refill;
import io.partita.journal.PublishPlan;
import io.partita.journal.TableChange;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Layout;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Replaces the files of some partitions in the folders that a projection reads. Meanwhile the projection is paused, and
 * Glue sends their readers to a whole copy. So a query that starts at any time finds each partition wholly old or
 * wholly new. Going back is the same with the two copies exchanged, and all of it can be repeated from any point.
 */
public record Refilling(
        ObjectStore store,
        Catalog catalog,
        Clock clock,
        TableName table,
        TableChange change,
        Committer.Direction direction) {
    /** A query that has just been pointed at the old files gets this long before they go. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    public List<Runnable> pieces(List<Refill> refills) {
        if (refills.isEmpty()) {
            return List.of();
        }
        List<Runnable> pieces = new ArrayList<>();
        Consumer<Consumer<List<Refill>>> inChunks = work ->
                Lists.partition(refills, Partitions.PER_WRITE).forEach(chunk -> pieces.add(() -> work.accept(chunk)));
        inChunks.accept(chunk -> copy(chunk, this::unsaved));
        pieces.add(() -> update(live -> ProjectionSettings.isProjected(live) ? ProjectionSettings.paused(live) : live));
        inChunks.accept(chunk -> point(chunk, refill -> coming(refill).copy()));
        pieces.add(() -> clock.sleep(GRACE));
        inChunks.accept(this::exchange);
        inChunks.accept(chunk -> point(chunk, Refill::folder));
        pieces.add(() -> update(live ->
                ProjectionSettings.isPaused(live) ? ProjectionSettings.of(live).appliedTo(live) : live));
        // Another writer may have added files to a copy while Glue pointed at it.
        inChunks.accept(chunk -> copy(chunk, this::missing));
        return pieces;
    }

    private void exchange(List<Refill> chunk) {
        copy(chunk, this::missing);
        List<S3Path> gone = chunk.stream()
                .flatMap(refill -> going(refill).names().stream().map(refill.folder()::resolve))
                .toList();
        if (!gone.isEmpty()) {
            store.delete(gone);
        }
    }

    private List<PublishPlan.Copy> unsaved(Refill refill) {
        Set<String> old = Set.copyOf(refill.old().names());
        return old.isEmpty()
                ? List.of()
                : lacking(List.of(refill.folder()), old::contains, refill.old().copy());
    }

    private List<PublishPlan.Copy> missing(Refill refill) {
        Set<String> going = Set.copyOf(going(refill).names());
        return lacking(
                List.of(refill.old().copy(), refill.fresh().copy()), name -> !going.contains(name), refill.folder());
    }

    private List<PublishPlan.Copy> lacking(List<S3Path> sources, Predicate<String> wanted, S3Path to) {
        Set<String> present =
                store.list(to).map(file -> FileTree.nameIn(to, file)).collect(Collectors.toSet());
        return sources.stream()
                .flatMap(from -> store.list(from)
                        .filter(file -> file.isReadBelow(from)
                                && wanted.test(FileTree.nameIn(from, file))
                                && !present.contains(FileTree.nameIn(from, file)))
                        .map(file -> new PublishPlan.Copy(
                                file.path(), to.resolve(FileTree.nameIn(from, file)), file.bytes())))
                .toList();
    }

    private void copy(List<Refill> chunk, Function<Refill, List<PublishPlan.Copy>> copies) {
        CommonPieces.copying(
                        store,
                        Parallel.map(chunk, copies).stream()
                                .flatMap(List::stream)
                                .toList())
                .forEach(Runnable::run);
    }

    /** A partition that gets no files is unregistered. */
    private void point(List<Refill> chunk, Function<Refill, S3Path> folder) {
        Layout layout = requireNonNull(direction == Committer.Direction.FORWARDS ? change.after() : change.before())
                .layout();
        Map<List<String>, Partition> wanted = new LinkedHashMap<>();
        chunk.stream()
                .filter(refill -> !coming(refill).names().isEmpty())
                .forEach(refill -> wanted.put(
                        refill.values(),
                        new Partition(refill.values(), folder.apply(refill).toString(), layout, Map.of())));
        Partitions partitions = catalog.partitionsOf(table);
        Mirror.point(partitions, partitions.find(Lists.transform(chunk, Refill::values)), wanted);
    }

    private void update(UnaryOperator<TableDefinition> how) {
        Catalog.Versioned live = catalog.findVersioned(table)
                .orElseThrow(() ->
                        new PartitaException(ErrorCode.TABLE_CHANGED, table + " has been dropped by someone else"));
        TableDefinition next = how.apply(live.definition());
        if (!next.equals(live.definition())) {
            catalog.update(table, next, live.version());
        }
    }

    private ProjectionPlan.Side coming(Refill refill) {
        return direction == Committer.Direction.FORWARDS ? refill.fresh() : refill.old();
    }

    private ProjectionPlan.Side going(Refill refill) {
        return direction == Committer.Direction.FORWARDS ? refill.old() : refill.fresh();
    }
}
