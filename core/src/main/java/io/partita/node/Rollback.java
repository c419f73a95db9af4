package io.partita.node;

import io.partita.base.PartitaException;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.publish.Resumption;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Chooses all that a table's newest run has changed, in every period and hook, for {@link Recovery} to undo. */
final class Rollback {
    private Rollback() {}

    static Outcome run(StepContext context, Journal found) {
        Claim claim = context.claim();
        Journal journal =
                found.newest(entry -> entry.claim().equals(claim)).isPresent() ? found : choose(context, found);
        return new Recovery(context).closeInterrupted(journal).orElseGet(() -> report(context, journal));
    }

    private static Journal choose(StepContext context, Journal journal) {
        Entry lastChange = journal.open().or(journal::lastChange).orElse(null);
        if (lastChange != null) {
            requireEndedBeforehand(context, lastChange);
        }
        if (lastChange != null && isRollbackToTakeUp(context, journal, lastChange)) {
            Claim earlier = journal.newest(entry -> entry.standing() == Standing.TO_ROLL_BACK)
                    .orElse(lastChange)
                    .claim();
            return context.journal()
                    .update(all -> all.changing(
                            entry -> entry.claim().equals(earlier), entry -> entry.claimedBy(context.claim())));
        }
        Entry newest = journal.open()
                .or(() -> journal.newest(entry -> entry.state() == State.PUBLISHED))
                .orElseThrow(() -> new PartitaException(context.task().table() + " has no published run to roll back"));
        Predicate<Entry> ofSameRun = entry -> entry.run().equals(newest.run())
                || (entry.state() == State.PUBLISHED
                        && !newest.claim().projectExecution().isEmpty()
                        && entry.claim()
                                .projectExecution()
                                .equals(newest.claim().projectExecution()));
        journal.entries().stream().filter(ofSameRun).forEach(entry -> Resumption.requireRetained(context, entry));
        if (!newest.state().isOpen()) {
            Resumption.requireUndoable(context, newest);
        }
        context.unbuiltPeriods().forget(newest.claim().projectRun());
        return context.journal()
                .update(all -> all.changing(ofSameRun, entry -> chosen(context, entry.claimedBy(context.claim()))));
    }

    private static Entry chosen(StepContext context, Entry entry) {
        return entry.state().isOpen()
                ? entry.in(State.ROLLING_BACK, context.services().clock().now())
                : entry.with(Standing.TO_ROLL_BACK);
    }

    /** An earlier rollback that was cut short, or never reported, is the one that this command repeats. */
    private static boolean isRollbackToTakeUp(StepContext context, Journal journal, Entry lastChange) {
        return lastChange.state() == State.ROLLING_BACK
                || journal.newest(entry -> entry.standing() == Standing.TO_ROLL_BACK)
                        .isPresent()
                || (lastChange.state() == State.ROLLED_BACK && !new Delivery(context).wasReported(lastChange));
    }

    /** Whoever asked for the rollback has not seen what a run did that was still under way. */
    private static void requireEndedBeforehand(StepContext context, Entry change) {
        Instant asked = context.invocation().startedAt();
        boolean waitedFor = !change.claim().execution().isEmpty()
                && context.services()
                        .executions()
                        .find(change.claim().execution())
                        .filter(execution -> execution.endedAt() == null
                                || execution.endedAt().isAfter(asked))
                        .isPresent();
        if (waitedFor) {
            throw new PartitaException(
                    ("The run %s changed %s while this rollback waited for the lock, so nothing was undone. "
                                    + "Look at `partita history`, and roll back again if the newest run is the one to undo")
                            .formatted(
                                    change.claim().projectRun(), context.task().table()));
        }
    }

    private static Outcome report(StepContext context, Journal journal) {
        List<Entry> chosen = journal.entries().stream()
                .filter(entry -> entry.claim().equals(context.claim()))
                .toList();
        if (chosen.stream().anyMatch(entry -> entry.state() != State.ROLLED_BACK)) {
            throw new PartitaException(
                    "The rollback stopped, because someone else has written to %s since it began. See `partita history`"
                            .formatted(context.task().table()));
        }
        List<String> runs = chosen.stream()
                .filter(entry -> !entry.isOfHooks())
                .map(Entry::run)
                .toList();
        context.say(
                runs.size() > 1
                        ? "rolled back %d periods, from the run %s on".formatted(runs.size(), runs.getFirst())
                        : "rolled back the run "
                                + (runs.isEmpty() ? chosen.getFirst().run() : runs.getFirst()));
        return Outcome.DONE;
    }
}
