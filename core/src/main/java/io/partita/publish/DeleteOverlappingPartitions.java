package io.partita.publish;

import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.journal.Tally;
import io.partita.problem.Problem;
import io.partita.replay.WorkingFile;
import io.partita.spi.Clock;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Opens the publish, and swaps each overlapping partition to its new files. The old files are only retired: they stay
 * for readers and for rollback until they expire. If no partition comes or goes, this is the whole publish.
 */
public record DeleteOverlappingPartitions(
        ModelRun run, Clock clock, TableJournal tableJournal, PublishPass publishPass, WorkingFile<Tally> tally) {
    /** Given a reason to abort, it undoes the publish that is under way instead. */
    public Next.Publishing swap(@Nullable Problem abort) {
        Journal current = tableJournal.held();
        Instant now = clock.now();
        if (abort != null) {
            current = tableJournal.update(all -> all.changing(
                    entry -> entry.state() == State.PUBLISHING, entry -> entry.aborting(abort.message(), now)));
        } else if (current.entry(run.id()).filter(Entry::isStaging).isPresent()
                && tally.find().orElse(null) instanceof Tally planned) {
            // Without a tally, it has only staged ahead, and is here to close what another run left open.
            current = tableJournal.update(run.id(), own -> own.publishing(planned, now));
        }
        return publishPass.workThrough(current, PublishPass.Half.OVERLAPPING, abort);
    }
}
