package io.partita.table;

import io.partita.journal.PublishPlan;
import io.partita.journal.Tally;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a format writes down a change to a table, and carries it out. */
public interface Plans {
    /**
     * The new rows, ready to be published.
     *
     * @param live the table as it is now, if there is one
     */
    record Staged(
            Staging staging, List<Part> parts, @Nullable TableDefinition live, List<Partition> livePartitions) {}

    record Planned(PublishPlan plan, Tally tally) {}

    Planned plan(Job job, Staged staged);

    Committer committer(PublishPlan plan);

    /** Refuses a pre-hook's statement about the table if a run that then failed could not take it back. */
    default void requireUndoable(String sql) {}

    /** Notes a table down before hooks run, in the form of a plan that removes all of it. */
    PublishPlan beforeHooks(TableDefinition live);

    /**
     * The plan that would have made the hooks' changes. Empty if no row or column has changed.
     *
     * @param stored the note, or else the result of an earlier call, which is then given again
     * @param until files and commits that are newer than this are not the hooks'
     */
    Optional<PublishPlan> ofHooks(PublishPlan stored, Instant until);
}
