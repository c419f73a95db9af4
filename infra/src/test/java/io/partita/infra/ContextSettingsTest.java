package io.partita.infra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.api.Timetable;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awscdk.App;

class ContextSettingsTest {
    @TempDir
    Path folder;

    private static PartitaProps read(Map<String, ?> context) {
        return ContextSettings.read(context, Repository.ROOT.resolve("examples/shop"), Map.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            projct | x | The context key 'projct' is unknown. The keys are project,
            source-buckets | x | The context key 'source-buckets' is unknown
            project | " " | project: expected some text
            schedule | daily | is neither cron
            schedule | rate(0 hours) | is neither cron
            schedule | cron(0 3 * * *) | needs six fields
            schedule | cron(0 3 * * * *) | needs a ?
            schedule | cron(0 24 * * ? *) | Value 24 not in range [0, 23]
            schedule | cron(0 3 ? * MONDAY *) | Invalid chars: MONDAY
            schedule | cron(0/90 * * * ? *) | cannot be read
            timeZone | Paris | is not a time zone
            stackName | my_stack | is not a letter
            sourceBuckets | good,Not_A_Bucket | 'Not_A_Bucket' is not a bucket's name
            sourceDatabases | * | is not the name of a Glue database
            kmsKeys | alias/lake | is not a key's ARN
            maxQueries | many | is not a whole number
            maxQueries | 0 | Use 1 or more
            project | missing | missing
            target | nowhere | nowhere
            lambdaPackage | nothing.jar | nothing.jar is missing
            scanLimit | 500 | is not a size
            scanLimit | 9MB | Use 10 MB or more
            bucket | s3://lake/partita | is not a bucket's name
            workgroup | analytics | workgroup and workgroupResults go together
            alarmTopic | pages | is not a topic's ARN
            alarmEmails | oncall | is not an email address
            schedules | hourly | this is not JSON
            schedules | [] | expected settings by name
            """)
    void refuses(String key, String value, String message) {
        assertThatThrownBy(() -> new PartitaStack(new App(), read(Map.of(key, value))))
                .isInstanceOf(PartitaException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rate(1 day)",
                "rate(15 minutes)",
                "cron(0/15 8-17 ? * MON-FRI *)",
                "cron(0 3 L JUL,dec ? 2027)",
                "cron(0 3 ? * 6#3 *)",
                "cron(0 3 ? * WED *)",
                "cron(0 3 * * ? 2027-2199)"
            })
    void takesAScheduleInATimeZone(String schedule) {
        assertThat(read(Map.of("schedule", schedule, "timeZone", "Europe/Paris"))
                        .schedules
                        .getFirst()
                        .timetable)
                .isEqualTo(new Timetable(schedule, "Europe/Paris"));
    }

    @Test
    void refusesSettingsThatConflict() {
        assertThatThrownBy(() -> read(Map.of("workgroup", "w", "workgroupResults", "results", "scanLimit", "1 GB")))
                .hasMessageContaining("Set the limit on 'w' itself");
        assertThatThrownBy(() -> read(Map.of(
                        "schedule", "rate(1 day)", "schedules", Map.of("default", Map.of("schedule", "rate(1 hour)")))))
                .hasMessageContaining("Two schedules are named 'default'");
    }

    @Test
    void leavesTheKeysOfCdkAlone() {
        Map<String, ?> context = Map.of(
                "aws:cdk:enable-path-metadata",
                true,
                "@aws-cdk/core:flag",
                true,
                "cli-telemetry",
                false,
                "maxQueries",
                4);

        assertThat(read(context).maxQueries).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"select * from {{ ref('nowhere') }}|nowhere", "select {% if x %} 1|endif"})
    void aBrokenProjectFailsBeforeAnythingIsDeployed(String sql, String cause) throws IOException {
        Path project = Repository.writeProject(folder, Map.of("orders.sql", sql));

        assertThatThrownBy(() -> new PartitaStack(new App(), read(Map.of("project", project.toString()))))
                .isInstanceOf(PartitaException.class)
                .hasMessageContainingAll("orders.sql", cause);
    }

    @Test
    void warnsWhenSourcesHaveNoBuckets() {
        assertThat(Stacks.EXISTING.messages("warning")).anyMatch(text -> text.matches(".*reads raw.*sourceBuckets.*"));
    }

    @Test
    void aKeyToGoogleIsRefusedWhereverItIsPutAndIsNotQuoted() {
        Map<String, String> key = Map.of("private_key", "-----BEGIN PRIVATE KEY-----\nHIDDEN");
        PartitaProps.Builder props = PartitaProps.builder(Repository.ROOT.resolve("examples/shop"));
        PartitaSchedule schedule =
                PartitaSchedule.builder("s", "rate(1 day)").vars(key).build();

        assertThat(List.<ThrowingCallable>of(
                        () -> read(Map.of("googleSecret", key)),
                        () -> props.googleServiceAccount(Json.text(key)),
                        () -> new PartitaStack(
                                new App(), props.addSchedule(schedule).build())))
                .allSatisfy(attempt -> assertThatThrownBy(attempt)
                        .hasMessageContaining("this holds a key")
                        .hasMessageNotContaining("HIDDEN"));
    }
}
