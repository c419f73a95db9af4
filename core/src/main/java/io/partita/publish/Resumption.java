package io.partita.publish;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.catalog.FolderSet;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.problem.Problem;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.TableDefinition;
import io.partita.table.Committer;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Checks that an entry of an earlier run can be taken up again, forwards or backwards. */
public record Resumption(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        TableJournal tableJournal,
        Function<PublishPlan, Committer> committers) {
    private static final int MAX_RECOVERIES = 3;

    /** Why a run's change is undone before the next one's. */
    public static final String SUPERSEDED =
            "it never reported success, and running again on top of it could double rows";

    /**
     * Why an interrupted publish should be undone rather than finished, if it should. A build does not finish a publish
     * that it would have to undo straight afterwards.
     */
    public Optional<String> reasonToUndo(Entry open) {
        boolean supersedes = run.request().foreseen().command().builds()
                && !run.isRecovery()
                && open.in(State.PUBLISHED, open.since()).isProvisional();
        return supersedes && foreignRows(tableJournal.plan(open.run())).isEmpty()
                ? Optional.of(SUPERSEDED)
                : obstacleToFinishing(open);
    }

    /** Why undoing a published change would lose rows that are not its own, or is no longer possible. */
    public Optional<String> obstacleToSuperseding(Entry published) {
        if (published.opening().isCustomTrial()) {
            // Otherwise its table would have been dropped by now.
            return Optional.of("someone else has written to the table since");
        }
        return published.cleanup().allowsRollback()
                ? foreignRows(tableJournal.plan(published.run()))
                : Optional.of("the files that it replaced have expired");
    }

    private Optional<String> obstacleToFinishing(Entry open) {
        PublishPlan plan = tableJournal.plan(open.run());
        if (committers.apply(plan).isCommitted()) {
            return Optional.empty();
        }
        if (open.recoveries().size() > MAX_RECOVERIES) {
            return Optional.of(MAX_RECOVERIES + " later runs failed to finish it");
        }
        int files = new FolderSet(plan.stagedFolders()).files(store).size();
        return files < plan.stagedFiles()
                ? Optional.of("%d of its %d files have gone".formatted(plan.stagedFiles() - files, plan.stagedFiles()))
                : Optional.empty();
    }

    /**
     * Refuses a rollback that would bring back files which have gone, or drop what someone else has written.
     *
     * @param published the table's last entries, oldest first
     */
    public void requireUndoable(List<Entry> published) {
        published.forEach(this::requireRetained);
        TableDefinition live = catalog.find(run.table()).orElse(null);
        List<PublishPlan> plans = Parallel.map(published, entry -> tableJournal.plan(entry.run()));
        committers
                .apply(plans.getLast())
                .obstacleToRollback(live)
                .or(() -> live == null ? Optional.empty() : obstacleAmong(plans, live))
                .ifPresent(why -> {
                    throw Problem.advisingRebuild(
                            ErrorCode.TABLE_STATE,
                            refusal(published.getLast()) + why,
                            ". Rebuild it with --full-refresh instead",
                            "");
                });
    }

    private Optional<String> obstacleAmong(List<PublishPlan> plans, TableDefinition live) {
        List<PublishPlan> alike = plans.reversed().stream()
                .takeWhile(plan -> plan.kind() == plans.getLast().kind())
                .toList()
                .reversed();
        return alike.size() < 2
                ? Optional.empty()
                : committers.apply(alike.getFirst()).obstacleBeneath(alike.subList(1, alike.size()), live);
    }

    /** Why a load into BigQuery is never rolled back. */
    public static PartitaException keepsNothing(String load) {
        return new PartitaException(
                ErrorCode.TABLE_STATE,
                "%s is in BigQuery, where Partita keeps no earlier rows, so it cannot be rolled back. Leave it out of the rollback, and load the right files with a mode that replaces, or restore it with BigQuery's time travel"
                        .formatted(load));
    }

    public void requireRetained(Entry published) {
        if (run.table().isInBigQuery()) {
            throw keepsNothing(run.task().name());
        }
        if (published.opening().action() == Action.CUSTOM) {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE, refusal(published) + "a custom materialization keeps nothing to go back to");
        }
        if (!published.cleanup().allowsRollback()) {
            String why = published.opening().action() == Action.CREATE
                    ? "it made the table, and has expired or used a custom materialization. Drop the table instead"
                    : "the files that it replaced have expired. Raise meta.retain_hours to keep them longer";
            throw new PartitaException(ErrorCode.TABLE_STATE, refusal(published) + why);
        }
    }

    private String refusal(Entry published) {
        return "The run %s of %s cannot be rolled back: ".formatted(published.run(), run.table());
    }

    /** A table that has been dropped or moved since has nothing to lose. */
    private Optional<String> foreignRows(PublishPlan plan) {
        return catalog.find(run.table())
                .filter(live -> plan.change().after() instanceof TableDefinition after
                        && live.folder().equals(after.folder()))
                .flatMap(committers.apply(plan)::obstacleToSuperseding);
    }
}
