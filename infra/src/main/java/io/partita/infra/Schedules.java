package io.partita.infra;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.RunKeys;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.api.Timetable;
import io.partita.artifact.EarlierState;
import io.partita.artifact.NodeChooser;
import io.partita.base.PartitaException;
import io.partita.compile.Project;
import io.partita.project.Choice;
import io.partita.project.ProjectBundle;
import io.partita.schedule.RunRequests;
import io.partita.state.StackStates;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.TimeZone;
import software.amazon.awscdk.services.scheduler.ContextAttribute;
import software.amazon.awscdk.services.scheduler.Schedule;
import software.amazon.awscdk.services.scheduler.ScheduleExpression;
import software.amazon.awscdk.services.scheduler.ScheduleTargetInput;
import software.amazon.awscdk.services.scheduler.targets.ScheduleTargetBaseProps;
import software.amazon.awscdk.services.scheduler.targets.StepFunctionsStartExecution;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.stepfunctions.IStateMachine;
import software.constructs.Construct;

/** Checks and makes the schedules. */
final class Schedules {
    static final Set<RunOption> OWN_OPTIONS = Set.of(RunOption.RUN_KEY, RunOption.PROJECT, RunOption.RETRY_OF);

    private static final int RETRIES = 3;

    private Schedules() {}

    static void create(Construct scope, List<PartitaSchedule> schedules, IStateMachine project, IQueue deadLetters) {
        for (PartitaSchedule schedule : schedules) {
            Timetable timetable = schedule.timetable;
            Schedule.Builder.create(scope, "Schedule-" + schedule.name)
                    .description("Partita's schedule " + schedule.name)
                    .schedule(ScheduleExpression.expression(timetable.expression(), TimeZone.of(timetable.timeZone())))
                    .target(new StepFunctionsStartExecution(
                            project,
                            ScheduleTargetBaseProps.builder()
                                    .input(ScheduleTargetInput.fromText(
                                            inputOf(schedule).toString()))
                                    .retryAttempts(RETRIES)
                                    .maxEventAge(Duration.hours(1))
                                    .deadLetterQueue(deadLetters)
                                    .build()))
                    .build();
        }
    }

    /** Scheduler may deliver twice. The run key holds the scheduled time, so the second run publishes nothing. */
    private static ObjectNode inputOf(PartitaSchedule schedule) {
        return schedule.input.deepCopy().put("runKey", RunKeys.of(ContextAttribute.getScheduledTime(), schedule.name));
    }

    /** The project as the schedule's runs see it. A mistake shows now, at synthesis, and not at night. */
    static Project projectOf(PartitaSchedule schedule, ProjectBundle bundle, Project withoutVars) {
        try {
            RunRequest request = RunRequests.parse(schedule.input, "s3://assets/any-bundle.zip");
            for (RunOption option : OWN_OPTIONS) {
                if (schedule.input.has(option.key())) {
                    throw new PartitaException("'" + option.key() + "' is not for a schedule to set. Leave it out.");
                }
            }
            if (request.isTrial()) {
                throw new PartitaException(
                        "a trial, with empty or sample, cannot be scheduled. Run it from the command line.");
            }
            if (!request.command().canBeScheduled()) {
                throw new PartitaException(request.command() + " cannot be scheduled. Run it from the command line.");
            }
            Project project = request.dbtArguments().equals(Map.of("which", "build"))
                    ? withoutVars
                    : Project.load(bundle, request);
            project.checkWhole();
            checkSelection(project, request);
            return project;
        } catch (PartitaException e) {
            throw PartitaSchedule.refusal(schedule.name, e);
        }
    }

    private static void checkSelection(Project project, RunRequest request) {
        for (RunOption option : List.of(RunOption.STATE, RunOption.DEFER_STATE)) {
            request.text(option).ifPresent(StackStates::requireReadable);
        }
        if (request.has(RunOption.STATE)) {
            // What is selected depends on the runs to come, so only the selectors' form can be checked.
            String selector = request.text(RunOption.SELECTOR).orElse(null);
            project.select(project.selection(
                    new Choice(request.select(), request.exclude(), selector, null, (_, _) -> _ -> true)));
            return;
        }
        List<String> unmatched = project.unmatched(Stream.concat(request.select().stream(), request.exclude().stream())
                .toList());
        if (!unmatched.isEmpty()) {
            throw new PartitaException("'" + unmatched.getFirst() + "' selects nothing. `partita ls` lists the nodes.");
        }
        if (new NodeChooser(project, request, name -> new EarlierState(name, _ -> Optional.empty()))
                .nodes(_ -> {}).stream().noneMatch(node -> node.isFor(request.command()))) {
            throw new PartitaException("its selection leaves nothing to " + request.command()
                    + ". Change it, or set the schedule to off.");
        }
    }
}
