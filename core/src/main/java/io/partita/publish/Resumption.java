package io.partita.publish;

import com.google.common.collect.Sets;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.iceberg.Versions;
import io.partita.journal.Entry;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.replay.StepContext;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks that an entry of an earlier run can be taken up again, forwards or backwards. */
public final class Resumption {
    private static final int MAX_RECOVERIES = 3;

    /** Why a run's change is undone before the next one's. */
    public static final String SUPERSEDED =
            "it never reported success, and running again on top of it could double rows";

    private Resumption() {}

    /** Why an interrupted publish should be undone rather than finished, if it should. A build finishes nothing that it would then supersede. */
    public static Optional<String> reasonToUndo(StepContext context, Entry open) {
        boolean supersedes = context.invocation().request().foreseen().command().builds()
                && !context.step().assignment().recovery()
                && open.in(State.PUBLISHED, open.since()).isProvisional();
        return supersedes
                        && foreignRows(context, context.journal().plan(open.run()))
                                .isEmpty()
                ? Optional.of(SUPERSEDED)
                : obstacleToFinishing(context, open);
    }

    /** Why undoing a published change would lose rows that are not its own, or is no longer possible. */
    public static Optional<String> obstacleToSuperseding(StepContext context, Entry published) {
        return published.cleanup().allowsRollback()
                ? foreignRows(context, context.journal().plan(published.run()))
                : Optional.of("the files that it replaced have expired");
    }

    private static Optional<String> obstacleToFinishing(StepContext context, Entry open) {
        PublishPlan plan = context.journal().plan(open.run());
        if (plan.iceberg() != null
                && new IcebergPublication(context.services(), context.task().table(), plan).isCommitted()) {
            return Optional.empty();
        }
        if (open.recoveries().size() > MAX_RECOVERIES) {
            return Optional.of(MAX_RECOVERIES + " later runs failed to finish it");
        }
        int files = new FolderSet(plan.stagedFolders())
                .files(context.services().store())
                .size();
        return files < plan.stagedFiles()
                ? Optional.of("%d of its %d files have gone".formatted(plan.stagedFiles() - files, plan.stagedFiles()))
                : Optional.empty();
    }

    /** Refuses a rollback that would bring back files which have gone, or drop what someone else has written. */
    public static void requireUndoable(StepContext context, Entry published) {
        requireRetained(context, published);
        obstacleToUndoing(context, context.journal().plan(published.run())).ifPresent(why -> {
            throw refusal(context, published, why + ". Rebuild it with --full-refresh instead");
        });
    }

    public static void requireRetained(StepContext context, Entry published) {
        if (!published.cleanup().allowsRollback()) {
            throw refusal(
                    context,
                    published,
                    "the files that it replaced have expired. Raise meta.retain_hours to keep them longer");
        }
    }

    private static PartitaException refusal(StepContext context, Entry published, String why) {
        return new PartitaException("The run %s of %s cannot be rolled back: %s"
                .formatted(published.run(), context.task().table(), why));
    }

    /** Unlike a rollback, it minds only those writes of others that undoing the plan would take with it. */
    private static Optional<String> foreignRows(StepContext context, PublishPlan plan) {
        TableName table = context.task().table();
        TableDefinition live = context.services().catalog().find(table).orElse(null);
        TableDefinition after = plan.after();
        if (live == null || after == null || !live.folder().equals(after.folder())) {
            return Optional.empty();
        }
        if (live.isIceberg()) {
            IcebergPublication iceberg = new IcebergPublication(context.services(), table, plan);
            return iceberg.isCommitted()
                    ? iceberg.obstacleToUndoing(live, Versions.LaterAppends.ARE_KEPT)
                    : Optional.empty();
        }
        if (!Definitions.match(live, after) && !Definitions.match(live, plan.before())) {
            return Optional.of("someone else has altered the table since");
        }
        if (new ForeignFiles(table, plan.reversed()).canBeTakenAlong()) {
            return Optional.empty();
        }
        Set<S3Path> retired = plan.before() == null || plan.replacesTable()
                ? PublishPlan.foldersOf(
                        live,
                        live.isPartitioned()
                                ? context.services()
                                        .catalog()
                                        .partitionsOf(table)
                                        .all()
                                : List.of())
                : Sets.difference(plan.foldersAfter(), plan.foldersBefore());
        return newFile(context, plan, retired).map(file -> "someone else has written " + file + " since");
    }

    private static Optional<String> obstacleToUndoing(StepContext context, PublishPlan plan) {
        TableName table = context.task().table();
        TableDefinition live = context.services().catalog().find(table).orElse(null);
        if (live != null && live.isIceberg() && Definitions.match(live, plan.after())) {
            return new IcebergPublication(context.services(), table, plan)
                    .obstacleToUndoing(live, Versions.LaterAppends.PREVENT_IT);
        }
        return foreignWrite(context, live, plan)
                .map(change -> "someone else has written to the table since (" + change + ")");
    }

    private static Optional<String> foreignWrite(
            StepContext context, @Nullable TableDefinition live, PublishPlan plan) {
        Catalog catalog = context.services().catalog();
        TableName table = context.task().table();
        if (!Definitions.match(live, plan.after())) {
            return Optional.of("it has been dropped or altered");
        }
        List<Partition> partitions = live != null && live.isPartitioned()
                ? catalog.partitionsOf(table).all()
                : List.of();
        if (!PublishPlan.digestOf(partitions).equals(plan.partitionsDigest())) {
            return Optional.of("its partitions have changed");
        }
        return newFile(context, plan, PublishPlan.foldersOf(live, partitions)).map(file -> file + " is new");
    }

    private static Optional<S3Path> newFile(StepContext context, PublishPlan plan, Set<S3Path> folders) {
        Set<S3Path> appended = plan.copies().stream().map(PublishPlan.Copy::to).collect(Collectors.toSet());
        ForeignFiles foreign = new ForeignFiles(context.task().table(), plan.reversed());
        return new FolderSet(folders)
                .files(context.services().store()).stream()
                        .filter(file -> foreign.watches(file)
                                ? foreign.has(file)
                                : file.modifiedAt().isAfter(plan.plannedAt()) && !appended.contains(file.path()))
                        .map(ObjectStore.Listed::path)
                        .findFirst();
    }
}
