package io.partita.publish;

import static java.util.Objects.requireNonNull;

import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.journal.Tally;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import java.time.Instant;

/**
 * Opens the publish, and swaps each overlapping partition to its new files. The old files are only retired: they stay
 * for readers and for rollback until they expire.
 */
public final class DeleteOverlappingPartitions implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        TableJournal journal = context.journal();
        Journal current = journal.held();
        Instant now = context.services().clock().now();
        if (context.step().outcome() == Outcome.ABORT) {
            String why = requireNonNull(context.message());
            current = journal.update(
                    all -> all.changing(entry -> entry.state() == State.PUBLISHING, entry -> entry.aborting(why, now)));
        } else if (current.entry(context.run())
                .filter(own -> own.state() == State.STAGING)
                .isPresent()) {
            Tally tally = context.workspace().load(Tally.class);
            current = journal.update(context.run(), own -> own.publishing(tally, now));
        }
        return current.open()
                .flatMap(open -> PublishPass.run(context, open, Publication::overlapping))
                .orElse(Outcome.CREATE_PARTITIONS);
    }
}
