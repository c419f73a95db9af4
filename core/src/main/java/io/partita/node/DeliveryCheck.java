package io.partita.node;

import io.partita.api.RunReport;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Receipt;
import io.partita.journal.Standing;
import io.partita.replay.Suspended;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.Optional;

/** Finds out whether whoever started an earlier run was told that its change of the table had succeeded. */
public record DeliveryCheck(ModelRun run, ObjectStore store, Executions executions, Clock clock) {

    /**
     * The answer is yes if the evidence has gone, because a wrong no would undo rows that somebody counts on.
     *
     * @throws Suspended while it is too early to tell
     */
    public boolean wasReported(Entry entry) {
        if (entry.standing() != Standing.FINISHED) {
            return entry.standing() == Standing.FINAL;
        }
        Claim claim = entry.claim();
        Optional<Executions.Execution> model = executions.find(claim.execution());
        if (model.isPresent() && model.get().endedAt() == null) {
            // It has given up the lock, and is about to end one way or the other.
            throw new Suspended();
        }
        if (model.isPresent() && !model.get().succeeded()) {
            return false;
        }
        // If both runs have keys, the keys alone say whether one repeats the other.
        if (entry.opening().runKey() != null && run.request().runKey() != null) {
            return true;
        }
        return executions
                        .find(claim.projectExecution())
                        .map(DeliveryCheck::leavesAReport)
                        .orElse(true)
                && !wasLeftBy(claim, run.invocation().startedAt());
    }

    /** Refuses to go on if this run's command line died, and a run that may be its rerun has got to the table first. */
    public void requireNotOvertaken(Journal journal) {
        Claim own = run.claim();
        Optional<Entry> later = journal.lastChange()
                .filter(entry -> !entry.claim().projectExecution().equals(own.projectExecution()))
                .filter(entry ->
                        entry.opening().startedAt().isAfter(run.invocation().startedAt()));
        if (later.isPresent() && wasLeftBy(own, later.get().opening().startedAt())) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    "The command line that started this run has gone, and the later run %s has built %s in its place"
                            .formatted(later.get().claim().projectRun(), run.table()));
        }
    }

    private boolean wasLeftBy(Claim claim, Instant then) {
        return wasLeft(new Receipt(store, clock, run.bucket(), claim.projectRun()), then);
    }

    /**
     * Whether a run's command line was gone by some time.
     *
     * @throws Suspended while it is too early to tell
     */
    public static boolean wasLeft(Receipt receipt, Instant then) {
        return switch (receipt.fateAt(then)) {
            case PRESENT -> false;
            case GONE -> true;
            case SILENT -> throw new Suspended();
        };
    }

    private static boolean leavesAReport(Executions.Execution project) {
        return project.endedAt() == null || project.succeeded() || RunReport.RUN_FAILED.equals(project.error());
    }
}
