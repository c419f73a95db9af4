package io.partita.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.api.Timetable;
import io.partita.base.S3Path;
import io.partita.fake.FakeAws;
import io.partita.schedule.ScheduleMarks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A monthly schedule that was deployed in the middle of January. */
class MissedScheduleTest extends ModelTest {
    private static final Timetable MONTHLY = new Timetable("cron(0 3 1 * ? *)", "UTC");
    private static final Instant FEBRUARY = Instant.parse("2025-02-01T03:00:00Z");
    private static final S3Path MARK = new S3Path(FakeAws.SETTINGS.bucket(), "schedules/monthly.json");

    private final ScheduleMarks marks = new ScheduleMarks(stack.store(), FakeAws.SETTINGS.bucket());

    @BeforeEach
    void deploy() {
        stack.letPass(Duration.ofDays(365));
        assertThat(missedAt("2025-01-15T00:00:00Z")).isEmpty();
    }

    private void start(Command command, String runKey) {
        stack.succeeds(RunRequest.of(command).with(RunOption.RUN_KEY, runKey));
    }

    private Optional<Instant> missedAt(String time) {
        return marks.missed("monthly", MONTHLY, Instant.parse(time));
    }

    @Test
    void aRunIsMissedOnceSchedulerHasGivenUpAndUntilOneStarts() {
        assertThat(missedAt("2025-02-01T04:10:00Z")).isEmpty();
        assertThat(missedAt("2025-02-01T04:20:00Z")).contains(FEBRUARY);

        start(Command.RUN, FEBRUARY + "/monthly");
        start(Command.TEST, "2024-12-01T03:00:00Z/monthly");

        assertThat(missedAt("2025-03-01T04:10:00Z")).isEmpty();
        assertThat(missedAt("2025-03-01T04:20:00Z")).contains(Instant.parse("2025-03-01T03:00:00Z"));
    }

    @Test
    void otherRunsDoNotCount() {
        for (String key : List.of(FEBRUARY.toString(), "2999-01-01T03:00:00Z/monthly", FEBRUARY + "/../monthly")) {
            start(Command.TEST, key);
        }
        start(Command.PLAN, FEBRUARY + "/monthly");

        assertThat(missedAt("2025-02-02T00:00:00Z")).contains(FEBRUARY);
        assertThat(stack.store().list(MARK.parent())).hasSize(1);
    }

    @Test
    void aScheduleThatWasChangedOrSwitchedOffIsWatchedAfresh() {
        assertThat(marks.missed("monthly", new Timetable("rate(1 day)", "UTC"), Instant.parse("2025-01-20T00:00:00Z")))
                .isEmpty();
        assertThat(missedAt("2025-02-02T00:00:00Z")).isEmpty();

        marks.keepOnly(List.of("monthly"));
        assertThat(missedAt("2025-06-02T00:00:00Z")).isPresent();
        marks.keepOnly(List.of("other"));
        assertThat(missedAt("2025-06-02T00:00:00Z")).isEmpty();
    }

    @Test
    void aMarkOfTheFirstFormatIsReadAndADamagedOneStopsNothing() {
        stack.store().write(MARK, """
                {"formatVersion": 1, "timetable": {"expression": "cron(0 3 1 * ? *)", "timeZone": "UTC"},
                 "keptUntil": "2024-12-01T03:00:00Z"}""".getBytes(UTF_8));
        assertThat(missedAt("2025-01-15T00:00:00Z")).isPresent();

        stack.store().write(MARK, "?".getBytes(UTF_8));
        start(Command.TEST, FEBRUARY + "/monthly");

        assertThat(missedAt("2025-01-15T00:00:00Z")).isEmpty();
        assertThat(missedAt("2025-02-02T00:00:00Z")).contains(FEBRUARY);
    }
}
