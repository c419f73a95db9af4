package io.partita.node;

import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.replay.Remarks;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes the table's lock and deals with what earlier runs have left, before some work begins. */
public record UnderLock(
        ModelRun run,
        Remarks remarks,
        TableLock tableLock,
        HookWatch hookWatch,
        Recovery recovery,
        CustomTrial customTrial,
        Templates schemas) {

    /** Does the work on the journal as it is found. */
    Next.Begun asFound(Function<Journal, Next.Begun> work) {
        return tableLock.acquire().map(hookWatch::closeAbandoned).map(work).orElseGet(Next.Done::new);
    }

    /** Does it once all that earlier runs left half done has been closed. */
    Next.Begun inOrder(Function<Journal, Next.Begun> work) {
        return asFound(journal -> recovery.closeInterrupted(journal).orElseGet(() -> work.apply(journal)));
    }

    /** Does it once the changes that never reported success have been undone too, unless the run key is published. */
    Next.Begun buildWithoutSchema(Function<Journal, Next.Begun> work) {
        if (onlyClearsUp()) {
            return clearUp();
        }
        return inOrder(found -> {
            Journal journal = customTrial.undoEarlier(found);
            return recovery.supersede(journal)
                    .or(() -> recovery.publisherOfKey(journal).map(this::skip))
                    .orElseGet(() -> work.apply(journal));
        });
    }

    /** Likewise, and once the project's own {@code create_schema} has run, if it has one. */
    Next.Begun build(Function<Journal, Next.Begun> work) {
        return buildWithoutSchema(journal -> {
            schemas.createSchemas(Stream.of(run.table()));
            return work.apply(journal);
        });
    }

    Next.Begun clearUp() {
        return inOrder(_ -> new Next.Done());
    }

    boolean onlyClearsUp() {
        return run.isRecovery() || run.hasFailed();
    }

    private Next.Begun skip(Entry publisher) {
        remarks.skip("the run key %s was already published, by %s".formatted(run.runKey(), publisher.run()));
        return new Next.Done();
    }
}
