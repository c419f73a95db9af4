package io.partita.node;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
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
import io.partita.spi.ObjectStore;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import io.partita.task.Undoing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Chooses all that one run has changed in a table, in every period and hook, for {@link Recovery} to undo. */
public record Rollback(
        ModelRun run,
        ObjectStore store,
        Executions executions,
        Clock clock,
        TableJournal tableJournal,
        Remarks remarks,
        UnbuiltPeriods unbuiltPeriods,
        DeliveryCheck delivery,
        Resumption resumption,
        Recovery recovery) {

    Next.Begun rollBack(Journal found) {
        Optional<String> settled = Undoing.of(store, run)
                .map(undoing -> undoing.runOf(run.assignment().task()));
        Journal journal =
                found.newest(entry -> entry.claim().equals(run.claim())).isPresent()
                        ? found
                        : choose(found, settled.orElseGet(() -> newestRun(found)));
        return recovery.closeInterrupted(journal).orElseGet(() -> report(journal, settled));
    }

    /** Refuses to undo a project execution's changes if that would lose a later change, or is no longer possible. */
    void requireUndoable(Journal journal, String undone) {
        List<Entry> standing = journal.standingOf(undone);
        if (standing.isEmpty()) {
            return;
        }
        journal.entries().stream()
                .dropWhile(entry -> !entry.equals(standing.getFirst()))
                .filter(entry -> entry.stands() && !entry.madeBy().equals(undone))
                .reduce((_, later) -> later)
                .ifPresent(later -> {
                    throw new PartitaException(
                            ErrorCode.TABLE_CHANGED,
                            "%s has been changed since by the run %s. Roll that one back first"
                                    .formatted(run.table(), later.madeBy()));
                });
        standing.forEach(resumption::requireRetained);
        if (standing.stream().allMatch(entry -> entry.state() == State.PUBLISHED)) {
            resumption.requireUndoable(standing);
        }
    }

    private String newestRun(Journal journal) {
        Entry lastChange = journal.open().or(journal::lastChange).orElse(null);
        if (lastChange != null) {
            requireEndedBeforehand(lastChange);
        }
        // An earlier rollback that was never reported is the one that this command repeats.
        if (lastChange != null && lastChange.state() == State.ROLLED_BACK && !delivery.wasReported(lastChange)) {
            return lastChange.madeBy();
        }
        return journal.open()
                .or(() -> journal.newest(Entry::stands))
                .orElseThrow(() ->
                        new PartitaException(ErrorCode.TABLE_STATE, run.table() + " has no published run to roll back"))
                .madeBy();
    }

    /** It also claims what earlier rollbacks have undone of the run, whose success it is to report. */
    private Journal choose(Journal journal, String undone) {
        if (journal.standingOf(undone).stream().noneMatch(Rollback::isChosen)) {
            requireUndoable(journal, undone);
        }
        unbuiltPeriods.rollBack(undone);
        return tableJournal.update(all -> all.changing(
                entry -> entry.madeBy().equals(undone) && (entry.stands() || entry.state() == State.ROLLED_BACK),
                entry -> entry.stands() ? chosen(entry.claimedBy(run.claim())) : entry.claimedBy(run.claim())));
    }

    private static boolean isChosen(Entry entry) {
        return entry.state() == State.ROLLING_BACK || entry.standing() == Standing.TO_ROLL_BACK;
    }

    private Entry chosen(Entry entry) {
        return entry.state().isOpen() ? entry.in(State.ROLLING_BACK, clock.now()) : entry.with(Standing.TO_ROLL_BACK);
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

    private Next.Begun report(Journal journal, Optional<String> settled) {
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
        if (chosen.isEmpty()) {
            remarks.say("nothing was left to undo");
        } else {
            String name = settled.orElse(runs.isEmpty() ? chosen.getFirst().run() : runs.getFirst());
            remarks.say(
                    runs.size() > 1
                            ? "rolled back %d periods, from the run %s on".formatted(runs.size(), name)
                            : "rolled back the run " + name);
        }
        return new Next.Done();
    }
}
