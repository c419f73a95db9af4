package io.partita.node;

import io.partita.base.PartitaException;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.publish.Resumption;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import java.util.Optional;

/**
 * Puts a table in order before anything new is done to it. Each call picks one entry for the publishing steps to carry
 * forwards or backwards, and they come back to render-model afterwards.
 *
 * <p>The rule for reruns: a change that was never reported as a success is undone, unless repeating it is harmless.
 */
final class Recovery {
    /** So many turns through the publishing steps fit one execution's history. */
    private static final int MAX_TURNS = 400;

    private final StepContext context;
    private final TableJournal access;

    Recovery(StepContext context) {
        this.context = context;
        this.access = context.journal();
    }

    /** Closes what was left half done: a publish, a rollback, or the pre-hooks of a run that published nothing. */
    Optional<Outcome> closeInterrupted(Journal journal) {
        if (journal.open().orElse(null) instanceof Entry open) {
            return Optional.of(resume(open));
        }
        Entry last = newestPublished(journal).orElse(null);
        if (last != null && last.standing() == Standing.TO_ROLL_BACK) {
            return Optional.of(rollBack(journal, last));
        }
        return last != null && isStrandedHook(journal, last)
                ? undo(last, "the model that these hooks ran for published nothing")
                : Optional.empty();
    }

    /** Undoes what earlier runs changed without reporting success. */
    Optional<Outcome> supersede(Journal journal) {
        if (unreported(journal).isEmpty()) {
            return Optional.empty();
        }
        return undo(newestPublished(journal).orElseThrow(), Resumption.SUPERSEDED);
    }

    /** The provisional entry whose success was never reported, if there is one. Otherwise all of them become final. */
    Optional<Entry> unreported(Journal journal) {
        Entry last = journal.newest(this::isOthersProvisional).orElse(null);
        if (last != null && !new Delivery(context).wasReported(last)) {
            return Optional.of(last);
        }
        if (last != null) {
            makeFinal();
        }
        return Optional.empty();
    }

    private Outcome resume(Entry open) {
        Entry counted = access.update(open.run(), entry -> entry.recoveredBy(context.run()))
                .entry(open.run())
                .orElseThrow();
        if (open.state() != State.PUBLISHING) {
            return Outcome.SWAP_PARTITIONS;
        }
        Optional<String> whyUndo = Resumption.reasonToUndo(context, counted);
        whyUndo.ifPresent(why -> access.update(
                open.run(),
                entry -> entry.aborting(why, context.services().clock().now())));
        return Outcome.SWAP_PARTITIONS;
    }

    private Outcome rollBack(Journal journal, Entry next) {
        if (journal.entries().stream()
                        .filter(entry -> entry.recoveries().contains(context.run()))
                        .count()
                >= MAX_TURNS) {
            throw new PartitaException(
                    "%d periods of %s have been rolled back, the most that one execution can. Run the command again for the rest"
                            .formatted(MAX_TURNS, context.task().table()));
        }
        try {
            Resumption.requireUndoable(context, next);
        } catch (PartitaException obstacle) {
            access.update(Journal::withRollbackGivenUp);
            throw obstacle;
        }
        access.update(
                next.run(),
                entry -> entry.recoveredBy(context.run())
                        .with(Standing.UNFINISHED)
                        .in(State.ROLLING_BACK, context.services().clock().now()));
        return Outcome.SWAP_PARTITIONS;
    }

    /** Where that would lose somebody else's rows, the change stands, and this one run fails to say so. */
    private Optional<Outcome> undo(Entry published, String why) {
        Optional<String> obstacle = Resumption.obstacleToSuperseding(context, published);
        if (obstacle.isEmpty()) {
            access.update(
                    published.run(),
                    entry -> entry.aborting(why, context.services().clock().now()));
            return Optional.of(Outcome.SWAP_PARTITIONS);
        }
        makeFinal();
        if (context.task().fullRefresh() && context.failure() == null) {
            return Optional.empty();
        }
        throw new PartitaException(
                ("The run %s changed %s without reporting success, and cannot be undone: %s. Its changes stay, and this run has made none. "
                                + "From now on runs add to them; run with --full-refresh if that would double rows")
                        .formatted(published.run(), context.task().table(), obstacle.get()));
    }

    private void makeFinal() {
        access.update(all ->
                all.changing(entry -> entry.isProvisional() && hasStopped(entry), entry -> entry.with(Standing.FINAL)));
    }

    private boolean isStrandedHook(Journal journal, Entry entry) {
        return entry.isOfHooks()
                && entry.isProvisional()
                && hasStopped(entry)
                && journal.claimedBy(entry.claim().execution())
                        .filter(own -> own.state() == State.PUBLISHED)
                        .isEmpty();
    }

    private boolean isOthersProvisional(Entry entry) {
        return entry.isProvisional() && !entry.claim().equals(context.claim());
    }

    /** Whoever made the entry will add nothing to it. A step that is replayed meets its own execution's entries too. */
    private boolean hasStopped(Entry entry) {
        return context.failure() != null || !entry.claim().equals(context.claim());
    }

    private static Optional<Entry> newestPublished(Journal journal) {
        return journal.newest(entry -> entry.state() == State.PUBLISHED);
    }
}
