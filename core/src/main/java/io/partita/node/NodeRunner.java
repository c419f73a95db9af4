package io.partita.node;

import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.project.Node;
import io.partita.replay.Remarks;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The step render-model: decides what the command means for the node, and begins that. */
public record NodeRunner(
        ModelRun run,
        Remarks remarks,
        StagingAhead stagingAhead,
        TableLock tableLock,
        HookWatch hookWatch,
        Recovery recovery,
        Rollback rollback,
        RollbackCheck rollbackCheck,
        TableBuilder tableBuilder,
        CustomBuilder customBuilder,
        Clones clones,
        Reuse reuse,
        PlanModel planModel,
        DiffModel diffModel,
        Templates templates,
        Templates schemas,
        OperationRunner operations) {
    public Next.Begun begin() {
        return switch (run.request().command()) {
            case PLAN -> run.isDiff() ? diffModel.begin() : planModel.plan();
            case CLONE -> build(clones::begin);
            case HISTORY -> new Next.Done();
            case ROLLBACK -> rollBack();
            // A recovery goes on to maintain-table too, which puts back what a stopped maintenance has changed.
            case MAINTAIN -> run.hasFailed() ? clearUp() : inOrder(this::maintain);
            case RUN_OPERATION -> run.isRecovery() ? new Next.Done() : operations.callMacro();
            case RETRY -> throw new IllegalStateException("Planning gives a retry its earlier command");
            case BUILD, RUN, SEED, TEST, SNAPSHOT, FRESHNESS ->
                switch (run.task().kind()) {
                    case MODEL, SNAPSHOT -> model();
                    case SEED -> build(tableBuilder::seed);
                    case LOAD -> build(tableBuilder::load);
                    case TEST, UNIT_TEST -> run.isRecovery() ? new Next.Done() : reuse.beginTests();
                    case OPERATION -> operate();
                    case SOURCE -> run.isRecovery() ? new Next.Done() : operations.checkFreshness();
                };
        };
    }

    /** Does some work under the table's lock. */
    private Next.Begun locked(Function<Journal, Next.Begun> work) {
        return tableLock.acquire().map(hookWatch::closeAbandoned).map(work).orElseGet(Next.Done::new);
    }

    /** Does it once all that earlier runs left half done has been closed. */
    private Next.Begun inOrder(Function<Journal, Next.Begun> work) {
        return locked(journal -> recovery.closeInterrupted(journal).orElseGet(() -> work.apply(journal)));
    }

    /** Does it once the changes that never reported success have been undone too, unless the run key is published. */
    private Next.Begun build(Function<Journal, Next.Begun> work) {
        if (onlyClearsUp()) {
            return clearUp();
        }
        return inOrder(found -> {
            Journal journal = customBuilder.trial().undoEarlier(found);
            return recovery.supersede(journal)
                    .or(() -> recovery.publisherOfKey(journal).map(this::skip))
                    .orElseGet(() -> {
                        if (run.task().kind() != Node.Kind.LOAD) {
                            schemas.createSchemas(Stream.of(run.table()));
                        }
                        return work.apply(journal);
                    });
        });
    }

    private Next.Begun rollBack() {
        if (!run.task().hasTable()) {
            return run.isRecovery() ? new Next.Done() : rollbackCheck.check();
        }
        return onlyClearsUp() ? clearUp() : locked(rollback::rollBack);
    }

    private Next.Begun model() {
        if (!onlyClearsUp() && customBuilder.applies()) {
            return build(journal -> customBuilder.build(journal, tableBuilder));
        }
        if (run.task().kind() == Node.Kind.SNAPSHOT) {
            return build(journal -> tableBuilder.model(journal, Optional.empty()));
        }
        if (!onlyClearsUp()) {
            stagingAhead.await();
        }
        return build(journal -> tableBuilder.model(journal, stagingAhead.adopt(journal)));
    }

    private Next.Begun clearUp() {
        return inOrder(_ -> new Next.Done());
    }

    private boolean onlyClearsUp() {
        return run.isRecovery() || run.hasFailed();
    }

    private Next.Begun skip(Entry publisher) {
        remarks.skip("the run key %s was already published, by %s".formatted(run.runKey(), publisher.run()));
        return new Next.Done();
    }

    private Next.Begun maintain(Journal journal) {
        recovery.unreported(journal)
                .ifPresent(entry ->
                        remarks.warn("The next run undoes the run %s, which %s".formatted(entry.run(), entry.flaw())));
        return new Next.Maintain();
    }

    private Next.Begun operate() {
        if (!run.isRecovery()) {
            schemas.createSchemas(run.invocation().tablesToBuild().stream());
            templates.runOperation();
        }
        return new Next.Done();
    }
}
