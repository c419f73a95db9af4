package io.partita.infra;

import io.partita.api.Timetable;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.schedule.StartRecovery;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.events.EventPattern;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.RuleTargetInput;
import software.amazon.awscdk.services.events.Schedule;
import software.amazon.awscdk.services.events.targets.LambdaFunction;
import software.amazon.awscdk.services.lambda.Alias;
import software.amazon.awscdk.services.lambda.EventInvokeConfigOptions;
import software.amazon.awscdk.services.lambda.destinations.SqsDestination;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.stepfunctions.IStateMachine;
import software.constructs.Construct;

/** The rules that call {@code start-recovery}. What it cannot be given, or keeps failing on, goes to the queue. */
record RecoveryRules(Alias function, IQueue deadLetters) {
    static final int WATCH_MINUTES = 10;

    private static final int MAX_INPUT_LENGTH = 8192;

    void create(Construct scope, List<IStateMachine> machines, List<PartitaSchedule> schedules) {
        function.configureAsyncInvoke(EventInvokeConfigOptions.builder()
                .onFailure(new SqsDestination(deadLetters))
                .build());
        Rule.Builder.create(scope, "Recovery")
                .description("Recovers Partita executions that could not clear up after themselves")
                .eventPattern(EventPattern.builder()
                        .source(List.of("aws.states"))
                        .detailType(List.of("Step Functions Execution Status Change"))
                        .detail(new TreeMap<>(Map.of(
                                "stateMachineArn",
                                machines.stream()
                                        .map(IStateMachine::getStateMachineArn)
                                        .toList(),
                                "status",
                                StartRecovery.STATUSES)))
                        .build())
                .targets(List.of(target().build()))
                .build();
        Rule.Builder.create(scope, "Watch")
                .description("Looks for Partita's unfinished publishes and missed schedules")
                .schedule(Schedule.rate(Duration.minutes(WATCH_MINUTES)))
                .targets(List.of(target().event(watchEvent(schedules)).build()))
                .build();
    }

    private static RuleTargetInput watchEvent(List<PartitaSchedule> schedules) {
        Map<String, Timetable> timetables = new TreeMap<>();
        schedules.forEach(schedule -> timetables.put(schedule.name, schedule.timetable));
        StartRecovery.Event event = new StartRecovery.Event(null, new StartRecovery.Watch(timetables));
        if (Json.text(event).length() > MAX_INPUT_LENGTH) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "schedules: these %d are too many to be watched by one EventBridge rule. Merge some, or shorten their names."
                            .formatted(schedules.size()));
        }
        return RuleTargetInput.fromObject(Json.MAPPER.convertValue(event, Map.class));
    }

    private LambdaFunction.Builder target() {
        return LambdaFunction.Builder.create(function).deadLetterQueue(deadLetters);
    }
}
