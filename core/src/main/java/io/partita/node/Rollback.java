package io.partita.node;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.journal.UnbuiltPeriods;
import io.partita.publish.Resumption;
import io.partita.replay.Remarks;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Chooses all that a table's newest run has changed, in every period and hook, for {@link Recovery} to undo. */
public record Rollback(
        ModelRun run,
        Executions executions,
        Clock clock,
        TableJournal tableJournal,
        Remarks remarks,
        UnbuiltPeriods unbuiltPeriods,
        Delivery delivery,
        Resumption resumption,
        Recovery recovery) {

    Next.Begun rollBack(Journal found) {
        Claim claim = run.claim();
        Journal journal = found.newest(entry -> entry.claim().equals(claim)).isPresent() ? found : choose(found);
        return recovery.closeInterrupted(journal).orElseGet(() -> report(journal));
    }

    private Journal choose(Journal journal) {
        Entry lastChange = journal.open().or(journal::lastChange).orElse(null);
        if (lastChange != null) {
            requireEndedBeforehand(lastChange);
        }
        if (lastChange != null && isRollbackToTakeUp(journal, lastChange)) {
            Claim earlier = journal.newest(entry -> entry.standing() == Standing.TO_ROLL_BACK)
                    .orElse(lastChange)
                    .claim();
            return tableJournal.update(
                    all -> all.changing(entry -> entry.claim().equals(earlier), entry -> entry.claimedBy(run.claim())));
        }
        Entry newest = journal.open()
                .or(() -> journal.newest(entry -> entry.state() == State.PUBLISHED))
                .orElseThrow(() -> new PartitaException(
                        ErrorCode.TABLE_STATE, run.table() + " has no published run to roll back"));
        Predicate<Entry> ofSameRun = entry -> entry.run().equals(newest.run())
                || (entry.state() == State.PUBLISHED
                        && !newest.claim().projectExecution().isEmpty()
                        && entry.claim()
                                .projectExecution()
                                .equals(newest.claim().projectExecution()));
        journal.entries().stream().filter(ofSameRun).forEach(resumption::requireRetained);
        if (!newest.state().isOpen()) {
            resumption.requireUndoable(newest);
        }
        unbuiltPeriods.forget(newest.claim().projectRun());
        return tableJournal.update(all -> all.changing(ofSameRun, entry -> chosen(entry.claimedBy(run.claim()))));
    }

    private Entry chosen(Entry entry) {
        return entry.state().isOpen() ? entry.in(State.ROLLING_BACK, clock.now()) : entry.with(Standing.TO_ROLL_BACK);
    }

    /** An earlier rollback that was cut short, or never reported, is the one that this command repeats. */
    private boolean isRollbackToTakeUp(Journal journal, Entry lastChange) {
        return lastChange.state() == State.ROLLING_BACK
                || journal.newest(entry -> entry.standing() == Standing.TO_ROLL_BACK)
                        .isPresent()
                || (lastChange.state() == State.ROLLED_BACK && !delivery.wasReported(lastChange));
    }

    /** Refuses to undo a run that was still under way when the rollback was asked for: the user has not seen its result. */
    private void requireEndedBeforehand(Entry change) {
        Instant asked = run.invocation().startedAt();
        boolean waitedFor = !change.claim().execution().isEmpty()
                && executions
                        .find(change.claim().execution())
                        .filter(execution -> execution.endedAt() == null
                                || execution.endedAt().isAfter(asked))
                        .isPresent();
        if (waitedFor) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    ("The run %s changed %s while this rollback waited for the lock, so nothing was undone. "
                                    + "Look at `partita history`, and roll back again if the newest run is the one to undo")
                            .formatted(change.claim().projectRun(), run.table()));
        }
    }

    private Next.Begun report(Journal journal) {
        List<Entry> chosen = journal.entries().stream()
                .filter(entry -> entry.claim().equals(run.claim()))
                .toList();
        if (chosen.stream().anyMatch(entry -> entry.state() != State.ROLLED_BACK)) {
            throw new PartitaException(
                    ErrorCode.TABLE_CHANGED,
                    "The rollback stopped, because someone else has written to %s since it began. See `partita history`"
                            .formatted(run.table()));
        }
        List<String> runs = chosen.stream()
                .filter(entry -> !entry.isOfHooks())
                .map(Entry::run)
                .toList();
        remarks.say(
                runs.size() > 1
                        ? "rolled back %d periods, from the run %s on".formatted(runs.size(), runs.getFirst())
                        : "rolled back the run "
                                + (runs.isEmpty() ? chosen.getFirst().run() : runs.getFirst()));
        return new Next.Done();
    }
}
