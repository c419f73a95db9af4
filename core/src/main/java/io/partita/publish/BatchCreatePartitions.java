package io.partita.publish;

import io.partita.base.PartitaException;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import java.util.Optional;

/** Registers the new partitions, removes those that a rebuild no longer produces, and closes the publish. */
public final class BatchCreatePartitions implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        Journal journal = context.journal().held();
        if (journal.open().orElse(null) instanceof Entry open) {
            Optional<Outcome> unfinished = PublishPass.run(context, open, Publication::remaining);
            if (unfinished.isPresent()) {
                return unfinished.get();
            }
            journal = context.journal()
                    .update(
                            open.run(),
                            entry -> entry.in(
                                    entry.state().closed(),
                                    context.services().clock().now()));
            if (open.state() == State.ABORTING && !open.run().equals(context.run())) {
                context.warn("The run %s was undone: %s".formatted(open.run(), open.problem()));
            }
        }
        Entry own = journal.entry(context.run()).orElse(null);
        if (own == null || context.failure() != null) {
            return Outcome.RENDER;
        }
        if (own.state() == State.ABORTED) {
            throw new PartitaException("The publish could not be finished, and was undone: " + own.problem());
        }
        return Outcome.POST_HOOKS;
    }
}
