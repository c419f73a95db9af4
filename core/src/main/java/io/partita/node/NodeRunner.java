package io.partita.node;

import io.partita.journal.Journal;
import io.partita.replay.Remarks;
import io.partita.table.Next;
import io.partita.task.ModelRun;

/** The step render-model: decides what the command means for the node, and begins that. */
public record NodeRunner(
        ModelRun run,
        Remarks remarks,
        NodeKind kind,
        UnderLock underLock,
        Rollback rollback,
        RollbackCheck rollbackCheck,
        Clones clones,
        PlanModel planModel,
        DiffModel diffModel,
        OperationRunner operations) {

    public Next.Begun begin() {
        return switch (run.request().command()) {
            case BUILD, RUN, SEED, TEST, SNAPSHOT, FRESHNESS ->
                run.isRecovery() && !run.task().kind().hasTable() ? new Next.Done() : kind.begin();
            case PLAN -> run.isDiff() ? diffModel.begin() : planModel.plan();
            case CLONE -> underLock.build(clones::begin);
            case HISTORY -> new Next.Done();
            case ROLLBACK -> rollBack();
            // A recovery goes on to maintain-table too, which puts back what a stopped maintenance has changed.
            case MAINTAIN -> run.hasFailed() ? underLock.clearUp() : underLock.inOrder(this::maintain);
            case RUN_OPERATION -> run.isRecovery() ? new Next.Done() : operations.callMacro();
            case RETRY -> throw new IllegalStateException("Planning gives a retry its earlier command");
        };
    }

    private Next.Begun rollBack() {
        if (!run.task().hasTable()) {
            return run.isRecovery() ? new Next.Done() : rollbackCheck.check();
        }
        return underLock.onlyClearsUp() ? underLock.clearUp() : underLock.asFound(rollback::rollBack);
    }

    private Next.Begun maintain(Journal journal) {
        underLock
                .recovery()
                .unreported(journal)
                .ifPresent(entry ->
                        remarks.warn("The next run undoes the run %s, which %s".formatted(entry.run(), entry.flaw())));
        return new Next.Maintain();
    }
}
