package io.partita.node;

import io.partita.journal.Journal;
import io.partita.load.LoadJob;
import io.partita.load.LoadPlanner;
import io.partita.load.LoadTarget;
import io.partita.load.PlannedLoad;
import io.partita.load.RowTotals;
import io.partita.preview.Forecast;
import io.partita.project.Node;
import io.partita.project.load.LoadSpec;
import io.partita.table.Job;
import io.partita.table.Next;

/** Where a load's rows go. Choosing, reading, checking and filtering its files are the same for all. */
public interface LoadDestination {
    /** The load with what its table decides in the place of its own options. The other methods are given that one. */
    default LoadSpec fit(LoadSpec spec) {
        return spec;
    }

    /** Takes out the files that the table has from a run that could not be undone. False if none is left. */
    default boolean sift(LoadSpec spec, LoadPlanner planner) {
        return true;
    }

    /** Looks at the table before any file is read, and refuses one that the load cannot write. */
    LoadTarget survey(LoadSpec spec, Node node);

    /** Settles what the run will do, and records that in the journal. The clean copies go to the job's scratch folder. */
    Job open(Journal journal, Node node, PlannedLoad load);

    /**
     * Takes the clean copies, whose every row has been accounted for, and names the step that goes on to publish them. If
     * {@link LoadJob#recordsFiles}, that publish must also make the table name this run, for the next survey to find.
     */
    Next take(Job job, LoadJob load, RowTotals findings);

    /** Takes the place of {@link #open} for the command {@code plan}, and changes nothing. */
    void foresee(Journal journal, Node node, PlannedLoad load, Forecast forecast);
}
