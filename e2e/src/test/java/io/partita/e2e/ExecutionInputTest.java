package io.partita.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.LocalNames;
import io.partita.api.RunReport;
import io.partita.api.Timetable;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.schedule.ScheduleMarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** Executions as the console and the schedule start them, without the command line. */
class ExecutionInputTest extends ShopTest {
    private static final Path EVENTS = Path.of("..", "events");

    @Test
    void everySampleEventRunsTheBundledExample() throws IOException {
        S3Path example = Shop.deploy(Path.of("..", "examples", "shop"));
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put("build-everything.json", "orders 2400, monthly_sales 16");
        expected.put("plan-with-counts.json", "orders 0, monthly_sales 0");
        expected.put("scheduled-run.json", "monthly_sales 4");
        expected.put("full-refresh-with-vars.json", "monthly_sales 16");
        expected.put("rollback.json", "monthly_sales 0");
        expected.put("history.json", "monthly_sales 0");
        expected.put("maintain.json", "");
        expected.put("run-one-model-and-its-children.json", "orders 140, monthly_sales 0");
        assertThat(EVENTS.toFile().list()).containsExactlyInAnyOrderElementsOf(expected.keySet());

        for (Map.Entry<String, String> event : expected.entrySet()) {
            ObjectNode input = Json.read(Files.readString(EVENTS.resolve(event.getKey())), ObjectNode.class);
            DescribeExecutionResponse ended =
                    TestStack.execute(input.put("project", example.toString()).toString());

            assertThat(ended.status()).as(ended.cause()).isEqualTo(ExecutionStatus.SUCCEEDED);
            assertThat(Json.read(ended.output(), RunReport.class).models().stream()
                            .map(node -> node.name() + " " + node.rows())
                            .collect(joining(", ")))
                    .as(event.getKey())
                    .isEqualTo(event.getValue());
        }
    }

    @Test
    void anUnknownKeyIsRefusedBeforeAnythingRuns() {
        S3Path project = shop.model(TABLE, "select 1 as v").deploy();

        DescribeExecutionResponse ended =
                TestStack.execute("{\"project\": \"%s\", \"full_refresh\": true}".formatted(project));

        assertThat(ended.error()).isEqualTo(RunReport.REFUSED);
        assertThat(ended.cause()).contains("full_refresh", "fullRefresh");
        assertThat(shop.tables()).isEmpty();
    }

    @Test
    void aFailedModelFailsTheExecutionWithItsErrorAndTheReportsLocation() {
        S3Path project = shop.model(TABLE, "select nope as v").deploy();

        DescribeExecutionResponse ended = TestStack.execute("{\"project\": \"%s\"}".formatted(project));

        assertThat(ended.error()).isEqualTo(RunReport.RUN_FAILED);
        assertThat(ended.cause())
                .contains(
                        "nope",
                        RunReport.locationOf(LocalNames.BUCKET, ended.name()).toString());
    }

    @Test
    void aScheduledRunIsNotedForItsSchedulesAlarm() {
        ScheduleMarks marks = new ScheduleMarks(TestStack.STORE, LocalNames.BUCKET);
        Timetable monthly = new Timetable("cron(0 3 1 * ? *)", "UTC");
        Instant later = Instant.parse("2025-02-02T00:00:00Z");
        marks.missed("monthly", monthly, Instant.parse("2025-01-15T00:00:00Z"));
        assertThat(marks.missed("monthly", monthly, later)).isPresent();

        shop.model(TABLE, "select 1 as v").succeeds("test", "--run-key", "2025-02-01T03:00:00Z/monthly");

        assertThat(marks.missed("monthly", monthly, later)).isEmpty();
        marks.keepOnly(List.of());
    }
}
