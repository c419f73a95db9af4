package io.partita.infra;

import io.partita.api.PipelineFunction;
import io.partita.api.PipelineMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.Alarm;
import software.amazon.awscdk.services.cloudwatch.ComparisonOperator;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.cloudwatch.TreatMissingData;
import software.amazon.awscdk.services.cloudwatch.actions.SnsAction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.sns.ITopic;
import software.amazon.awscdk.services.sns.Topic;
import software.amazon.awscdk.services.sns.subscriptions.EmailSubscription;
import software.amazon.awscdk.services.sqs.IQueue;
import software.amazon.awscdk.services.stepfunctions.IStateMachine;
import software.constructs.Construct;

/** The alarms, and the topic that they are sent to. */
final class Alarms {
    private final Construct scope;
    private final Names names;
    private final ITopic topic;
    private final List<Alarm> all = new ArrayList<>();

    Alarms(Construct scope, Names names, PartitaProps props) {
        this.scope = scope;
        this.names = names;
        this.topic = props.alarmTopic == null ? ownTopic() : Topic.fromTopicArn(scope, "Topic", props.alarmTopic);
        props.alarmEmails.forEach(address -> topic.addSubscription(new EmailSubscription(address)));
    }

    ITopic topic() {
        return topic;
    }

    List<Alarm> all() {
        return List.copyOf(all);
    }

    void onFailedRun(IStateMachine project) {
        String advice = "A run failed. Its execution's cause names the report.";
        send(alarm("RunFailed", project.metricFailed(), advice), TreatMissingData.NOT_BREACHING);
    }

    /** It takes two counts out of three, so that a recovery or a retry that is under way does not flip it. */
    void onOpenJournal() {
        String advice = "A publish was left unfinished, so a table may be partly old and partly new. "
                + "The dashboard names it. Run it again, or roll it back.";
        sendBothWays(alarm("OpenJournal", watched(PipelineMetrics.OPEN_JOURNALS), advice)
                .evaluationPeriods(3)
                .datapointsToAlarm(2));
    }

    void onDeadLetter(IQueue queue) {
        String advice = "A schedule could not start its run, or start-recovery failed. "
                + "The dead-letter queue holds the event and the reason. Purge it when they are dealt with.";
        sendBothWays(alarm("DeadLetters", queue.metricApproximateNumberOfMessagesVisible(), advice));
    }

    void onMissedRun(PartitaSchedule schedule) {
        String advice = "The schedule %s was due, but has started no run. See whether it was disabled or deleted."
                .formatted(schedule.name);
        sendBothWays(alarm("ScheduleMissed-" + schedule.name, watched(PipelineMetrics.overdue(schedule.name)), advice));
    }

    /** A metric that the timer has {@code start-recovery} write. */
    private IMetric watched(String name) {
        return names.metric(PipelineFunction.START_RECOVERY, name)
                .with(MetricOptions.builder()
                        .statistic("Maximum")
                        .period(Duration.minutes(RecoveryRules.WATCH_MINUTES))
                        .build());
    }

    private Alarm.Builder alarm(String id, IMetric metric, String advice) {
        return Alarm.Builder.create(scope, id)
                .alarmName(names.prefix() + "-" + id)
                .alarmDescription(advice)
                .metric(metric)
                .comparisonOperator(ComparisonOperator.GREATER_THAN_THRESHOLD)
                .threshold(0)
                .evaluationPeriods(1);
    }

    private Alarm send(Alarm.Builder settings, TreatMissingData missing) {
        Alarm alarm = settings.treatMissingData(missing).build();
        alarm.addAlarmAction(new SnsAction(topic));
        all.add(alarm);
        return alarm;
    }

    /** For an alarm whose end means that the trouble is over. Without data, it stays as it is. */
    private void sendBothWays(Alarm.Builder settings) {
        send(settings, TreatMissingData.IGNORE).addOkAction(new SnsAction(topic));
    }

    /** Requiring TLS replaces the topic's default policy, which is what would have let CloudWatch publish. */
    private ITopic ownTopic() {
        Topic own = Topic.Builder.create(scope, "Topic").enforceSsl(true).build();
        own.addToResourcePolicy(PolicyStatement.Builder.create()
                .principals(List.of(new ServicePrincipal("cloudwatch.amazonaws.com")))
                .actions(List.of("sns:Publish"))
                .resources(List.of(own.getTopicArn()))
                .conditions(Map.of(
                        "ArnLike", Map.of("aws:SourceArn", names.arn("cloudwatch", "alarm:" + names.prefix() + "-*"))))
                .build());
        return own;
    }
}
