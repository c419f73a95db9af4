package io.partita.infra;

import static io.partita.infra.Stacks.DEFAULT;
import static io.partita.infra.Stacks.EXISTING;
import static io.partita.infra.Stacks.SALES;
import static io.partita.infra.Synthesized.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.partita.api.PipelineMachine;
import io.partita.api.PipelineMetrics;
import io.partita.api.Timetable;
import io.partita.base.Json;
import io.partita.schedule.StartRecovery;
import java.util.List;
import org.junit.jupiter.api.Test;

class AlarmsTest {
    private static JsonNode alarm(String name) {
        return SALES.find("AWS::CloudWatch::Alarm", "AlarmName", "Sales-Prod-" + name);
    }

    @Test
    void everyAlarmGoesToTheTopic() {
        assertThat(SALES.all("AWS::CloudWatch::Alarm"))
                .allMatch(alarm -> SALES.follow(alarm.at("/AlarmActions/0")).equals(SALES.only("AWS::SNS::Topic")))
                .map(alarm -> alarm.path("AlarmName").asText().replace("Sales-Prod-", ""))
                .containsExactlyInAnyOrder(
                        "RunFailed",
                        "OpenJournal",
                        "DeadLetters",
                        "ScheduleMissed-default",
                        "ScheduleMissed-hourly",
                        "ScheduleMissed-monthly");
        assertThat(SALES.only("AWS::SNS::Subscription").path("Endpoint").asText())
                .isEqualTo("oncall@example.com");
    }

    @Test
    void theStacksAlarmsMayPublishToItsTopic() {
        assertThat(DEFAULT.only("AWS::SNS::TopicPolicy").at("/PolicyDocument/Statement"))
                .filteredOn(
                        statement -> statement.at("/Principal/Service").asText().equals("cloudwatch.amazonaws.com"))
                .map(statement -> text(statement.at("/Condition/ArnLike/aws:SourceArn")))
                .containsExactly("cloudwatch:alarm:Partita-*");
    }

    @Test
    void anExistingTopicIsUsedAsItIs() {
        assertThat(EXISTING.all("AWS::SNS::Topic")).isEmpty();
        assertThat(EXISTING.all("AWS::CloudWatch::Alarm"))
                .map(alarm -> text(alarm.at("/AlarmActions/0")))
                .containsOnly(Stacks.TOPIC);
    }

    @Test
    void aFailedRunIsOneOfTheProjectMachine() {
        assertThat(alarm("RunFailed").path("MetricName").asText()).isEqualTo("ExecutionsFailed");
        assertThat(SALES.follow(alarm("RunFailed").at("/Dimensions/0/Value")))
                .isEqualTo(SALES.machine(PipelineMachine.PROJECT));
    }

    @Test
    void anOpenJournalsAlarmIsNotLoweredByTheLackOfACount() {
        assertThat(alarm("OpenJournal").path("TreatMissingData").asText()).isEqualTo("ignore");
    }

    @Test
    void theTimerIsToldOfEachScheduleThatHasAnAlarm() {
        String input = SALES.find("AWS::Events::Rule", "ScheduleExpression", "rate(10 minutes)")
                .at("/Targets/0/Input")
                .asText();

        assertThat(Json.read(input, StartRecovery.Event.class).watch().schedules())
                .containsOnlyKeys("default", "hourly", "monthly")
                .containsEntry("monthly", new Timetable("cron(0 3 1 * ? *)", "Europe/Paris"));
        assertThat(alarm("ScheduleMissed-monthly").path("MetricName").asText())
                .isEqualTo(PipelineMetrics.overdue("monthly"));
    }

    @Test
    void whatCannotBeDeliveredOrHandledGoesToTheQueue() {
        List<JsonNode> senders = List.of(
                DEFAULT.only("AWS::Scheduler::Schedule").at("/Target/DeadLetterConfig/Arn"),
                DEFAULT.all("AWS::Events::Rule").getFirst().at("/Targets/0/DeadLetterConfig/Arn"),
                DEFAULT.all("AWS::Events::Rule").getLast().at("/Targets/0/DeadLetterConfig/Arn"),
                DEFAULT.only("AWS::Lambda::EventInvokeConfig").at("/DestinationConfig/OnFailure/Destination"));

        assertThat(senders).map(DEFAULT::follow).containsOnly(DEFAULT.only("AWS::SQS::Queue"));
    }

    @Test
    void theDashboardShowsEveryAlarm() {
        JsonNode body = Json.read(text(SALES.only("AWS::CloudWatch::Dashboard").path("DashboardBody")), JsonNode.class);

        assertThat(body.at("/widgets/0/properties/alarms")).hasSameSizeAs(SALES.all("AWS::CloudWatch::Alarm"));
        assertThat(body.findValuesAsText("title")).contains("Runs", "Bytes scanned", "Unfinished publishes");
    }
}
