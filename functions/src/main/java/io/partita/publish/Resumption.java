package io.partita.publish;

import io.partita.aws.Catalog;
import io.partita.aws.Partition;
import io.partita.aws.TableDefinition;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.journal.Entry;
import io.partita.journal.PublishPlan;
import io.partita.step.StepContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks that an entry of an earlier run can be taken up again, forwards or backwards. */
public final class Resumption {
    private static final int MAX_RECOVERIES = 3;

    private Resumption() {}

    /** Why an interrupted publish should be undone rather than finished, if it should. */
    public static Optional<String> obstacleToFinishing(StepContext context, Entry open) {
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
        TableName table = context.task().table();
        String refusal = "The run %s of %s cannot be rolled back: ".formatted(published.run(), table);
        if (!published.custody().allowsRollback()) {
            throw new PartitaException(
                    refusal + "the files that it replaced have expired. Raise meta.retain_hours to keep them longer");
        }
        PublishPlan plan = context.journal().plan(published.run());
        obstacleToUndoing(context, plan).ifPresent(why -> {
            throw new PartitaException(refusal + why + ". Rebuild it with --full-refresh instead");
        });
    }

    private static Optional<String> obstacleToUndoing(StepContext context, PublishPlan plan) {
        TableName table = context.task().table();
        TableDefinition live = context.services().catalog().find(table).orElse(null);
        if (live != null && live.isIceberg() && Definitions.match(live, plan.after())) {
            return new IcebergPublication(context.services(), table, plan).obstacleToUndoing(live);
        }
        return foreignWrite(context, live, plan)
                .map(change -> "someone else has written to the table since (" + change + ")");
    }

    private static Optional<String> foreignWrite(
            StepContext context, @Nullable TableDefinition live, PublishPlan plan) {
        Catalog catalog = context.services().catalog();
        TableName table = context.task().table();
        if (live == null || !Definitions.match(live, plan.after())) {
            return Optional.of("it has been dropped or altered");
        }
        List<Partition> partitions =
                live.isPartitioned() ? catalog.partitionsOf(table).all() : List.of();
        if (!PublishPlan.digestOf(partitions).equals(plan.partitionsDigest())) {
            return Optional.of("its partitions have changed");
        }
        Set<S3Path> appended = plan.copies().stream().map(PublishPlan.Copy::to).collect(Collectors.toSet());
        ForeignFiles foreign = new ForeignFiles(table, plan.reversed());
        return new FolderSet(PublishPlan.foldersOf(live, partitions))
                .files(context.services().store()).stream()
                        .filter(file -> foreign.watches(file)
                                ? foreign.has(file)
                                : file.modifiedAt().isAfter(plan.plannedAt()) && !appended.contains(file.path()))
                        .findFirst()
                        .map(file -> file.path() + " is new");
    }
}
