package io.partita.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file's way of writing numbers and dates is settled from all of it, or the load says what to set. */
class NotationTest {
    private static final String NUMBERS =
            "skip_header_lines: 1, columns: [{name: a, type: double}, {name: b, type: double}]";
    private static final String TIMES = "columns: [{name: a, type: timestamp}, {name: b, type: timestamp}]";

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            a;b/1.234;9,50#            1234.0
            a;b/1.234;9.50#            1.234
            a;b/1,234;9,50#            1.234
            a;b/1,234;1/2;0.5#         1234.0
            a,b/1.234,"9,50"#          1234.0
            a,b/1.234,1#               1.234
            a,b/"1,234",1#             1234.0
            a;b/1.234;0,5/0.5;1#       1.234
            a;b/1.234,50 €;1#          1234.5
            a;b/1'234.5;1#             1234.5
            a,b/"($1,234.50)",1#       -1234.5
            a,b/19.99-,1#              -19.99
            a,b/"12,34,567.5",1#       1234567.5
            """)
    void oneReadingGivesTheNumber(String lines, String first) {
        assertThat(Reading.of(NUMBERS, lines.replace('/', '\n')).column(0))
                .first()
                .isEqualTo(first);
    }

    @Test
    void theLastRowOfALargeFileSettlesTheFirst() {
        String numbers = "a;b\n" + "1.234;1\n".repeat(50_000) + "1;0,5\n";
        String times = "01/02/2024,\n".repeat(30_000) + ",01/13/2024\n";

        assertThat(Reading.of(NUMBERS, numbers).column(0)).first().isEqualTo("1234.0");
        assertThat(Reading.of(TIMES, times).column(0).getFirst())
                .isEqualTo(Long.toString(Instant.parse("2024-01-02T00:00:00Z").toEpochMilli()));
    }

    @Test
    void aWholeColumnHasThousandsMarksUnlessCommasSeparateTheValues() {
        String whole = NUMBERS.replace("double", "long");

        assertThat(Reading.of(whole, "a;b\n1.234;12.500\n").column(1)).containsExactly("12500");
        assertThatThrownBy(() -> Reading.of(whole, "a,b\n1.234,1\n")).hasMessageContaining("not a whole number");
        assertThatThrownBy(() -> Reading.of(whole, "a;b\n1.000;1\n")).hasMessageContaining("could be 1.000 or 1000");
    }

    @Test
    void twoReadingsAreBothShownAndNeverLeftOutAsBadRows() {
        assertThatThrownBy(() -> Reading.of(NUMBERS, "max_bad_records: 9", "a;b\n1;1.234\n"))
                .hasMessageContainingAll("line 2, column b", "could be 1.234 or 1234", "in.parser.decimal_mark to '.'");
        assertThatThrownBy(() -> Reading.of(TIMES, "max_bad_records: 9", "01/02/2024,\n"))
                .hasMessageContainingAll(
                        "1 February 2024 or 2 January 2024", "in.parser.date_order to day_first", "month_first");
    }

    @Test
    void columnsThatDisagreeSettleNoThird() {
        String three = NUMBERS.replace("]", ", {name: c, type: double}]");

        assertThatThrownBy(() -> Reading.of(three, "a;b;c\n0,5;0.5;1.234\n")).hasMessageContaining("decimal_mark");
    }

    @Test
    void theSettingsChoose() {
        assertThat(Reading.of(NUMBERS + ", decimal_mark: ','", "a;b\n1;1.234\n").column(1))
                .containsExactly("1234.0");
        assertThat(Reading.of(TIMES + ", date_order: month_first", "01/02/2024,\n")
                        .times(0))
                .containsExactly(Instant.parse("2024-01-02T00:00:00Z"));
    }

    @Test
    void aFormatIsNotOverruledForSomeOfItsRows() {
        assertThatThrownBy(() -> Reading.of(
                        "columns: [{name: a, type: timestamp, format: '%d/%m/%Y'}]", "01/02/2024\n01/13/2024\n"))
                .hasMessageContaining("line 2, column a: '01/13/2024' has day and month in another order");
    }

    @Test
    void aCurrencyGoesWithAWarningUnlessTheColumnHasTwo() {
        assertThat(Reading.of(NUMBERS, "a,b\n$5,1\n").warnings()).contains("'$5' is read without its $");
        assertThatThrownBy(() -> Reading.of(NUMBERS, "a,b\n$5,1\n€6,1\n"))
                .hasMessageContaining("'€6' has another sign");
    }
}
