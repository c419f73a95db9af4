package io.partita.publish;

import io.partita.base.PartitaException;
import io.partita.journal.Entry;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the two publishing steps share: they work through half of the open entry's plan, under the lock. */
final class PublishPass {
    private PublishPass() {}

    /** Empty once the half is done; otherwise the outcome to answer with. */
    static Optional<Outcome> run(StepContext context, Entry open, Function<Publication, List<Runnable>> half) {
        TableJournal journal = context.journal();
        try {
            Publication publication =
                    new Publication(context.services(), context.task().table(), journal.plan(open.run()), open.state());
            if (open.state() != State.PUBLISHING && !publication.recognisesTable()) {
                context.warn("%s has been dropped or replaced since the run %s, so there was nothing to undo"
                        .formatted(context.task().table(), open.run()));
                return Optional.empty();
            }
            List<Runnable> pieces = half.apply(publication).stream()
                    .<Runnable>map(piece -> () -> {
                        journal.held();
                        piece.run();
                    })
                    .toList();
            return context.workThrough(pieces) ? Optional.empty() : Optional.of(Outcome.MORE);
        } catch (IcebergPublication.BuiltUpon standing) {
            boolean rollback = open.state() == State.ROLLING_BACK;
            journal.update(all -> all.withRollbackGivenUp()
                    .changing(
                            entry -> entry.run().equals(open.run()),
                            entry -> entry.with(rollback ? Standing.FINAL : entry.standing())
                                    .in(
                                            State.PUBLISHED,
                                            context.services().clock().now())));
            context.warn("The run %s was not undone: %s".formatted(open.run(), standing.getMessage()));
            return Optional.empty();
        } catch (PartitaException failure) {
            return Optional.of(afterLastingFailure(context, open, failure));
        }
    }

    private static Outcome afterLastingFailure(StepContext context, Entry open, PartitaException failure) {
        if (open.state() == State.PUBLISHING) {
            context.say(String.valueOf(failure.getMessage()));
            return Outcome.ABORT;
        }
        // A rebuild needs nothing of the table as it is, so it is the way out when nothing else is.
        boolean rebuildFollows = context.task().fullRefresh()
                && !context.step().assignment().recovery()
                && context.failure() == null
                && !open.run().equals(context.run());
        if (rebuildFollows) {
            context.journal()
                    .update(
                            open.run(),
                            entry -> entry.in(
                                    State.ABORTED, context.services().clock().now()));
            context.warn("The run %s could not be undone: %s".formatted(open.run(), failure.getMessage()));
            return Outcome.RENDER;
        }
        throw new PartitaException(
                "The run %s could not be undone, so %s is partly changed: %s. Mend that and run again, or run with --full-refresh"
                        .formatted(open.run(), context.task().table(), failure.getMessage()),
                failure);
    }
}
