package io.partita.node;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.problem.Problem;
import io.partita.publish.Resumption;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Puts a table in order before anything new is done to it. Each call picks one entry for the publishing steps to carry
 * forwards or backwards, and they come back to render-model afterwards.
 *
 * <p>The rule for reruns: a change that was never reported as a success is undone, unless repeating it is harmless.
 */
public record Recovery(
        ModelRun run,
        Catalog catalog,
        Clock clock,
        TableJournal tableJournal,
        DeliveryCheck delivery,
        Resumption resumption) {
    /** So many turns through the publishing steps fit one execution's history. */
    private static final int MAX_TURNS = 400;

    /** Closes what was left half done: a publish, a rollback, or the pre-hooks of a run that published nothing. */
    Optional<Next.Begun> closeInterrupted(Journal journal) {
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
    Optional<Next.Begun> supersede(Journal journal) {
        return unreported(journal)
                .flatMap(entry -> undo(
                        newestPublished(journal).orElseThrow(),
                        entry.isTrial() ? "it " + entry.flaw() : Resumption.SUPERSEDED));
    }

    /**
     * The provisional entry whose success was never reported, if there is one, or for an ordinary run that of a trial.
     * Otherwise all become final, but those of trials.
     */
    Optional<Entry> unreported(Journal journal) {
        Optional<Entry> trial = journal.newest(Entry::isTrial).filter(_ -> !run.isTrial());
        if (trial.isPresent()) {
            return trial;
        }
        Entry last = journal.newest(this::isOthersProvisional).orElse(null);
        if (last != null && !delivery.wasReported(last)) {
            return Optional.of(last);
        }
        if (last != null) {
            makeFinal(entry -> !entry.isTrial());
        }
        return Optional.empty();
    }

    /** The earlier run that has published this run's key, so that this one is skipped. */
    Optional<Entry> publisherOfKey(Journal journal) {
        return Optional.ofNullable(run.runKey())
                .flatMap(journal::publisherOf)
                .filter(_ -> catalog.find(run.table()).isPresent());
    }

    private Next.Begun resume(Entry open) {
        Entry counted = tableJournal
                .update(open.run(), entry -> entry.recoveredBy(run.id()))
                .entry(open.run())
                .orElseThrow();
        if (open.state() != State.PUBLISHING) {
            return new Next.SwapPartitions();
        }
        Optional<String> whyUndo = resumption.reasonToUndo(counted);
        whyUndo.ifPresent(why -> tableJournal.update(open.run(), entry -> entry.aborting(why, clock.now())));
        return new Next.SwapPartitions();
    }

    private Next.Begun rollBack(Journal journal, Entry next) {
        if (journal.entries().stream()
                        .filter(entry -> entry.recoveries().contains(run.id()))
                        .count()
                >= MAX_TURNS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d periods of %s have been rolled back, the most that one execution can. Run the command again for the rest"
                            .formatted(MAX_TURNS, run.table()));
        }
        try {
            resumption.requireUndoable(List.of(next));
        } catch (PartitaException obstacle) {
            if (!Problem.isOfAws(obstacle)) {
                tableJournal.update(Journal::withRollbackGivenUp);
            }
            throw obstacle;
        }
        tableJournal.update(
                next.run(),
                entry -> entry.recoveredBy(run.id()).with(Standing.UNFINISHED).in(State.ROLLING_BACK, clock.now()));
        return new Next.SwapPartitions();
    }

    /** If undoing would lose somebody else's rows, the change stands. This one run then fails, so that the user is told. */
    private Optional<Next.Begun> undo(Entry published, String why) {
        Optional<String> obstacle = resumption.obstacleToSuperseding(published);
        if (obstacle.isEmpty()) {
            tableJournal.update(published.run(), entry -> entry.aborting(why, clock.now()));
            return Optional.of(new Next.SwapPartitions());
        }
        makeFinal(_ -> true);
        if (run.task().fullRefresh() && !run.hasFailed()) {
            return Optional.empty();
        }
        throw Problem.advisingRebuild(
                ErrorCode.TABLE_STATE,
                "The run %s changed %s %s, and cannot be undone: %s. Its changes stay, and this run has made none. From now on runs add to them"
                        .formatted(
                                published.run(),
                                run.table(),
                                published.isTrial() ? "in a trial" : "without reporting success",
                                obstacle.get()),
                "; run with --full-refresh if that would double rows",
                "");
    }

    private void makeFinal(Predicate<Entry> which) {
        tableJournal.update(all -> all.changing(
                entry -> entry.isProvisional() && run.isDoneWith(entry) && which.test(entry),
                entry -> entry.with(Standing.FINAL)));
    }

    private boolean isStrandedHook(Journal journal, Entry entry) {
        return entry.isOfHooks()
                && entry.isProvisional()
                && run.isDoneWith(entry)
                && journal.claimedBy(entry.claim().execution())
                        .filter(own -> own.state() == State.PUBLISHED)
                        .isEmpty();
    }

    private boolean isOthersProvisional(Entry entry) {
        return entry.isProvisional() && !entry.claim().equals(run.claim());
    }

    private static Optional<Entry> newestPublished(Journal journal) {
        return journal.newest(entry -> entry.state() == State.PUBLISHED);
    }
}
