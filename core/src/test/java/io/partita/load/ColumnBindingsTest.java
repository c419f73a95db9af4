package io.partita.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnBindingsTest {
    private static final String TEXT = "columns: [{name: a, type: string}]";
    private static final String TIME = "columns: [{name: a, type: timestamp}]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            default_timezone: Asia/Tokyo | type: TIMESTAMP, timestamp_format: '%F %R'    | 2020-08-20 09:00       | 2020-08-20T00:00:00Z
            default_timezone: Asia/Tokyo | type: TIMESTAMP                               | 2020-08-20 09:00       | 2020-08-20T00:00:00Z
            default_timezone: Asia/Tokyo | type: TIMESTAMP, timezone: Europe/Paris       | 2020-08-20 09:00       | 2020-08-20T07:00:00Z
            default_timezone: Asia/Tokyo | type: TIMESTAMP                               | 2020-08-20T09:00-01:00 | 2020-08-20T10:00:00Z
            default_timezone: Asia/Tokyo | type: DATETIME                                | 2020-08-20T09:00+09:00 | 2020-08-20T09:00:00Z
            """)
    void textBecomesATimeInTheOutputsZone(String out, String option, String text, Instant expected) {
        String options = "%s, column_options: [{name: a, %s}]".formatted(out, option);

        assertThat(Reading.of(TEXT, options, text).times(0)).containsExactly(expected);
    }

    @Test
    void soDoesAColumnWhoseTypeWasInferred() {
        String out =
                "default_timezone: Asia/Tokyo, column_options: [{name: a, type: TIMESTAMP, timestamp_format: '%s'}]";

        assertThat(Reading.of("", out.formatted("%F %R"), "a\n2020-08-20 09:00\n")
                        .times(0))
                .containsExactly(Instant.parse("2020-08-20T00:00:00Z"));
        assertThat(Reading.of("", out.formatted("%Y%m%d"), "a\n20200820\n").times(0))
                .containsExactly(Instant.parse("2020-08-19T15:00:00Z"));
    }

    @Test
    void aDateKeepsTheDayThatItsTextShows() {
        assertThat(Reading.of(TEXT, "column_options: [{name: a, type: DATE}]", "1970-01-02T00:30+09:00")
                        .column(0))
                .containsExactly("1");
    }

    @Test
    void aNumericIsRoundedTowardsTheCeiling() {
        Reading nine = Reading.of(TEXT, "column_options: [{name: a, type: NUMERIC}]", "0.0000000011\n-0.0000000019\n");

        assertThat(nine.column(0)).containsExactly("0.000000002", "-0.000000001");
        assertThat(nine.warnings()).contains("line 1, column a: '0.0000000011' is rounded");
        assertThat(Reading.of(TEXT, "column_options: [{name: a, type: NUMERIC, scale: 1}]", "1.01")
                        .column(0))
                .containsExactly("1.1");
    }

    @Test
    void microsecondsAreCutOnlyWhenAsked() {
        String text = "2020-08-20 01:00:00.123456";

        assertThatThrownBy(() -> Reading.of(TIME, "max_bad_records: 9", text))
                .hasMessageContainingAll(text, "milliseconds", "scale: 3");
        assertThat(Reading.of(TIME, "column_options: [{name: a, scale: 3}]", text)
                        .times(0))
                .containsExactly(Instant.parse("2020-08-20T01:00:00.123Z"));
        assertThat(Reading.of(TIME, "2020-08-20 01:00:00.123000").rows()).hasSize(1);
    }

    @Test
    void aListOfRecordsHasEveryMemberInItsType() {
        Reading reading = Reading.of("type: json", """
                default_timezone: Asia/Tokyo, column_options: [{name: a, type: RECORD, mode: REPEATED,
                  fields: [{name: at, type: TIMESTAMP}, {name: n, type: INTEGER}]}]""", "{\"a\": [{\"At\": \"2020-08-20 09:00\"}, null]}");

        assertThat(reading.rows().getFirst().get("c0"))
                .hasToString("[{\"at\":\"2020-08-20 00:00:00.000\",\"n\":null},null]");
    }
}
