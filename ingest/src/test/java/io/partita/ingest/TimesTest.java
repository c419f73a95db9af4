package io.partita.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

    private static List<Object> read(String format, ZoneId zone, String lines) {
        return Tables.read(
                lines.getBytes(UTF_8),
                Tables.options(CsvDialect.standard("|")),
                new Field("at", ValueType.TIMESTAMP, format, zone, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %c                 | Thu Aug 20 09:00:00 2020           | 2020-08-20T00:00:00Z
            %F %r              | 2020-08-20 09:00:00 PM             | 2020-08-20T12:00:00Z
            %F %T              | 2020-08-19 24:00:00                | 2020-08-19T15:00:00Z
            %F %T %Z           | 2016-12-31 23:59:60 UTC            | 2017-01-01T00:00:00Z
            %F %T %z           | 2020-08-20 09:00:00 EST            | 2020-08-20T14:00:00Z
            %F %T %Z           | 2020-08-20 09:00:00 JST            | 2020-08-20T00:00:00Z
            %F %T %Z           | 2020-08-20 09:00:00 Europe/Paris   | 2020-08-20T07:00:00Z
            %F %T%:z           | 2020-08-20 09:00:00+05:30          | 2020-08-20T03:30:00Z
            %F %T.%6N          | 2020-08-20 09:00:00.000001         | 2020-08-20T00:00:00.000001Z
            %b %e %Y           | aug   2 2020                       | 2020-08-01T15:00:00Z
            %-d.%-m.%y         | 2.8.20                             | 2020-08-01T15:00:00Z
            %Y%j               | 2020233                            | 2020-08-19T15:00:00Z
            %H:%M              | 09:30                              | 1970-01-01T00:30:00Z
            %s.%N              | 1597881600.25                      | 2020-08-20T00:00:00.250Z
                               | Thu, 20 Aug 2020 09:00:00 GMT      | 2020-08-20T09:00:00Z
                               | 2020-08-20 09:00:00 UTC            | 2020-08-20T09:00:00Z
                               | 2020-08-20 09:00:00,5 +0100        | 2020-08-20T08:00:00.500Z
                               | 8/20/2020 9:05 pm                  | 2020-08-20T12:05:00Z
                               | 20. 8. 2020                        | 2020-08-19T15:00:00Z
                               | 2020年8月20日                       | 2020-08-19T15:00:00Z
            """)
    void aTimeIsReadAsRubyOrAPersonWould(String format, String text, Instant expected) {
        assertThat(read(format, TOKYO, text)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %F          | 2020-02-30
            %F          | 24-01-31
            %F          | 2020-08-20 and more
            %F %T %Z    | 2020-08-20 09:00:00 XYZ
            %Y-%d-%m    | 2020-01-13
            %G-%V       | 2020-34
                        | 45357.4
                        | 01/02/20
            """)
    void whatWouldBeMisreadIsABadRow(String format, String text) {
        assertThat(read(format, TOKYO, text)).singleElement().asString().contains("is not a real time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %F %T.%N          | uuuu-MM-dd HH:mm:ss.SSS
            %d/%b/%Y:%T %z    | dd/MMM/uuuu:HH:mm:ss xx
            %F %I:%M:%S %p    | uuuu-MM-dd hh:mm:ss a
            %F %S:%M:%H       | uuuu-MM-dd ss:mm:HH
                              | uuuu-MM-dd hh:mm:ss a
                              | uuuu-MM-dd'T'HH:mm:ss.SSSxxx
                              | uuuu/M/d H:mm:ss
            """)
    void aRememberedDayGivesWhatParsingWould(String format, String pattern) {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        DateTimeFormatter layout =
                DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(berlin);
        Instant start = Instant.parse("2020-03-26T23:00:00Z");
        List<Instant> times = new Random(1)
                .longs(2000, 0, Duration.ofDays(5).toSeconds())
                .mapToObj(second -> start.plusSeconds(second).plusMillis(pattern.contains("S") ? second % 1000 : 0))
                .collect(Collectors.toCollection(() -> new ArrayList<>(List.of(start))));

        assertThat(read(format, berlin, times.stream().map(layout::format).collect(joining("\n"))))
                .isEqualTo(times);
    }
}
