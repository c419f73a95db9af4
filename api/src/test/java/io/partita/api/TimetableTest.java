package io.partita.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimetableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rate(90 minutes)              | UTC          | 2027-01-04T03:00:00Z | 2027-01-04T04:30:00Z
            rate(1 day)                   | Europe/Paris | 2027-03-27T12:00:00Z | 2027-03-28T12:00:00Z
            cron(0 3 * * ? *)             | UTC          | 2027-01-04T03:00:00Z | 2027-01-05T03:00:00Z
            cron(0 3 * * ? *)             | Asia/Tokyo   | 2027-01-04T03:00:00Z | 2027-01-04T18:00:00Z
            cron(0 22-2 * * ? *)          | UTC          | 2027-01-04T02:00:00Z | 2027-01-04T22:00:00Z
            cron(0/15 8-17 ? * MON-FRI *) | UTC          | 2027-01-08T17:45:00Z | 2027-01-11T08:00:00Z
            cron(0 3 ? * sat,1 *)         | UTC          | 2027-01-09T03:00:00Z | 2027-01-10T03:00:00Z
            cron(0 3 ? * 6#3 *)           | UTC          | 2027-01-15T03:00:00Z | 2027-02-19T03:00:00Z
            cron(0 3 L * ? *)             | UTC          | 2027-01-31T03:00:00Z | 2027-02-28T03:00:00Z
            cron(0 3 1W * ? *)            | UTC          | 2027-07-01T03:00:00Z | 2027-08-02T03:00:00Z
            cron(0 3 * * ? 2027)          | UTC          | 2027-12-31T03:00:00Z |
            # A time that the clocks skip does not fire, and one that they repeat fires once.
            cron(30 2 * * ? *)            | Europe/Paris | 2027-03-27T01:30:00Z | 2027-03-29T00:30:00Z
            cron(30 2 * * ? *)            | Europe/Paris | 2027-10-31T00:30:00Z | 2027-11-01T01:30:00Z
            """)
    void theNextFiringIsKnown(String expression, String zone, Instant after, Instant next) {
        assertThat(new Timetable(expression, zone).nextAfter(after).orElse(null))
                .isEqualTo(next);
    }
}
