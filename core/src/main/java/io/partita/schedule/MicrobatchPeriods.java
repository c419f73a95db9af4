package io.partita.schedule;

import io.partita.api.RunRequest;
import io.partita.compile.Period;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.journal.UnbuiltPeriods;
import io.partita.project.Node;
import io.partita.spi.ObjectStore;
import java.util.List;

/** Settles which periods a run builds of a microbatch model, and notes them as unbuilt until each has succeeded. */
public record MicrobatchPeriods(
        ObjectStore store, String bucket, Project project, RunRequest request, RunContext context, String run) {

    /** A run that names its dates builds just those. */
    List<Period> of(Node node, boolean fullRefresh) {
        boolean incremental =
                !fullRefresh && context.warehouse().describe(node.table()).isPresent();
        List<Period> asked =
                project.microbatches(node, context, request.eventTimeStart(), request.eventTimeEnd(), incremental);
        UnbuiltPeriods unbuilt = new UnbuiltPeriods(store, bucket, node.table());
        List<Period> all = request.eventTimeStart() == null && request.eventTimeEnd() == null
                ? project.withUnbuilt(node, context, asked, unbuilt.read())
                : asked;
        if (request.command().builds()) {
            unbuilt.owe(
                    run, new Period(asked.getFirst().start(), asked.getLast().end()));
        }
        return all;
    }
}
