package io.partita.node;

import io.partita.journal.Journal;
import io.partita.preview.Forecast;
import io.partita.preview.PlanSheet;
import io.partita.project.Node;
import io.partita.reuse.Work;
import io.partita.spi.TableDefinition;
import io.partita.table.Next;
import org.jspecify.annotations.Nullable;

/** What is particular to one kind of node. */
@FunctionalInterface
public interface NodeKind {

    /**
     * What a plan has found before it asks the kind.
     *
     * @param templates these may write nothing
     * @param live null if the table does not exist
     * @param work null unless the run reuses
     * @param afterHooks whether a build would run a hook first
     */
    record Outlook(
            Node node,
            Templates templates,
            Journal journal,
            @Nullable TableDefinition live,
            @Nullable Work work,
            boolean afterHooks,
            PlanSheet sheet) {}

    /** Begins to build or to check the node. */
    Next.Begun begin();

    /** For the command {@code plan}, which asks only the kinds that have a table. */
    default void foresee(Outlook outlook, Forecast forecast) {
        throw new IllegalStateException(outlook.node().name() + " has no table");
    }
}
