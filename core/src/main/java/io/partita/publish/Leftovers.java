package io.partita.publish;

import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.State;
import io.partita.replay.StepContext;
import java.util.List;

/** Tidying a published run deletes what its plan does not name, so it must be over before a table's files are rewritten. */
public final class Leftovers {
    private Leftovers() {}

    /** Tidies the published runs that were cut short before they could. False if time ran out. */
    public static boolean clear(StepContext context) {
        Housekeeping housekeeping = new Housekeeping(context);
        for (Entry entry : untidy(context)) {
            housekeeping.dropStagingTables(entry.run());
            housekeeping.tidy(entry);
        }
        return untidy(context).isEmpty();
    }

    private static List<Entry> untidy(StepContext context) {
        return context.journal().held().entries().stream()
                .filter(entry -> entry.state() == State.PUBLISHED && entry.cleanup() == Cleanup.UNTIDY)
                .toList();
    }
}
