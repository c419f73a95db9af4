package io.partita.infra;

import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import io.partita.compile.Project;
import io.partita.project.ProjectBundle;
import io.partita.schedule.PlanRun;
import io.partita.schedule.RunRequests;
import java.util.List;
import java.util.stream.Stream;

/** Does at synthesis what a schedule's run does first, so that a mistake shows now and not at night. */
final class ScheduleCheck {
    private static final String ANY_BUNDLE = "s3://assets/project.zip";

    private ScheduleCheck() {}

    /** The project as the schedule's runs see it. */
    static Project projectOf(PartitaSchedule schedule, ProjectBundle bundle, Project withoutVars) {
        try {
            RunRequest request = RunRequests.parse(schedule.input, ANY_BUNDLE);
            if (!request.command().canBeScheduled()) {
                throw new PartitaException(request.command() + " cannot be scheduled. Run it from the command line.");
            }
            Project project = request.vars().isEmpty() ? withoutVars : Project.load(bundle, request.vars());
            checkSelection(project, request);
            return project;
        } catch (PartitaException e) {
            throw PartitaSchedule.refusal(schedule.name, e);
        }
    }

    private static void checkSelection(Project project, RunRequest request) {
        List<String> unmatched = project.unmatched(Stream.concat(request.select().stream(), request.exclude().stream())
                .toList());
        if (!unmatched.isEmpty()) {
            throw new PartitaException("'" + unmatched.getFirst() + "' selects nothing. `partita ls` lists the nodes.");
        }
        if (project.select(request.select(), request.exclude()).stream()
                .noneMatch(node -> PlanRun.concerns(request.command(), node))) {
            throw new PartitaException("its selection leaves nothing to " + request.command()
                    + ". Change it, or set the schedule to off.");
        }
    }
}
