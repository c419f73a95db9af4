package io.partita.schedule;

import io.partita.api.RunRequest;
import io.partita.compile.Period;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.journal.UnbuiltPeriods;
import io.partita.project.Node;
import io.partita.replay.Services;
import java.util.List;

/** Settles which periods a run builds of a microbatch model, and notes them as unbuilt until each has succeeded. */
final class MicrobatchPeriods {
    private final Services services;
    private final Project project;
    private final RunRequest request;
    private final RunContext context;
    private final String run;

    MicrobatchPeriods(Services services, Project project, RunRequest request, RunContext context, String run) {
        this.services = services;
        this.project = project;
        this.request = request;
        this.context = context;
        this.run = run;
    }

    /** A run that names its dates builds just those. */
    List<Period> of(Node node, boolean fullRefresh) {
        boolean incremental =
                !fullRefresh && context.warehouse().describe(node.table()).isPresent();
        List<Period> asked =
                project.microbatches(node, context, request.eventTimeStart(), request.eventTimeEnd(), incremental);
        UnbuiltPeriods unbuilt =
                new UnbuiltPeriods(services.store(), services.settings().bucket(), node.table());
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
