package io.partita.node;

import io.partita.artifact.Deferral;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.journal.Journal;
import io.partita.project.Node;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.function.Supplier;

/** Begins a clone. It is a view of the original, so it has no files that anyone could take for its own. */
public record Clones(
        ModelRun run,
        Supplier<Project> project,
        Catalog catalog,
        Remarks remarks,
        DeliveryCheck delivery,
        JobOpener jobOpener) {
    Next.Begun begin(Journal journal) {
        TableName original = Deferral.standIns(run.invocation().deferred()).get(run.table());
        if (original == null) {
            return leave("the state has no table for it");
        }
        if (original.equals(run.table())) {
            return leave("it is the state's own table");
        }
        if (!run.request().fullRefresh() && catalog.find(run.table()).isPresent()) {
            return leave("it exists, and only --full-refresh replaces it");
        }
        delivery.requireNotOvertaken(journal);
        Node node = project.get().node(run.task().node());
        project.get().extensions().requireBuiltInClone(node);
        Job job = jobOpener.open(
                journal, node.with(node.config().asView()), "select * from " + original.quoted(), null, true);
        return jobOpener.firstStep(job, journal);
    }

    private Next.Begun leave(String why) {
        remarks.say("not cloned: " + why);
        return new Next.Done();
    }
}
