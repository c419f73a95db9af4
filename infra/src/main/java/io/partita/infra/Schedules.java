package io.partita.infra;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.RunKeys;
import io.partita.api.Timetable;
import java.util.List;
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

/** Makes the schedules. */
final class Schedules {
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
}
