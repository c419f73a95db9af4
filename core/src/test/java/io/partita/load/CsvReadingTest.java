package io.partita.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.PartitaException;
import io.partita.project.load.TimePartitioning;
import java.nio.charset.Charset;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private static final String TEXTS = "columns: [{name: a, type: string}, {name: b, type: string}]";
    private static final String ORDERS =
            "skip_header_lines: 1, columns: [{name: id, type: long}, {name: price, type: double}, {name: at, type: timestamp, format: '%Y-%m-%d'}]";
    private static final String CLEAN = "id,price,at\n1,1234.5,2020-08-20\n2,0.25,2020-08-21\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFid,price,at\r\n1,1234.5,2020-08-20\r\n2,0.25,2020-08-21",
                "id;price;at\n1;1.234,5;2020-08-20\n2;0,25;2020-08-21\n",
                "sep=|\nid|price|at\n1|1234.5|2020-08-20\n2|0.25|2020-08-21\n",
                "id\tprice\tat\r1\t1234.5\t2020-08-20\r2\t0.25\t2020-08-21\r",
                "Orders,,\n\nID,Price,At\n1,1234.5,2020-08-20\n,,\n\n2,0.25,2020-08-21\n,,\n",
                "id,price,at,\n 1 ,\"1,234.50\",2020/8/20,\n2.0,.25,21 Aug 2020,\n",
                "at,id,price\n2020-08-20,1,1234.5\n2020-08-21,2,0.25\n"
            })
    void aFileAsPeopleSaveItGivesTheRowsOfACleanOne(String text) {
        assertThat(Reading.of(ORDERS, text).rows())
                .hasSize(2)
                .isEqualTo(Reading.of(ORDERS, CLEAN).rows());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            five,1,2020-08-20           | line 4, column id: 'five' is not a number
            1.5,1,2020-08-20            | line 4, column id: '1.5' is not a whole number
            3,4%,2020-08-20             | '4%' has a percent sign, so it could be 4 or 0.04
            1.23457E+11,1,2020-08-20    | '1.23457E+11' has lost its last digits
            1.23457e+11,1,2020-08-20    | '1.23457e+11' has lost its last digits
            3,"1,5",2020-08-20          | '1,5' has another decimal mark
            3,1,2020-02-30              | column at: '2020-02-30' is not a real time
            3,1,01/02/2020              | could be 1 February 2020 or 2 January 2020
            3,1                         | line 4 has 2 of 3 values
            3,1,2020-08-20,x            | line 4 has 4 values, not 3
            id,price,at                 | line 4 repeats the header
            3,"1,2020-08-20             | line 4 opens a quoted value that is never closed
            3,"1"x,2020-08-20           | line 4 has text after a closing quote
            """)
    void aBadRowIsNamed(String row, String message) {
        assertThatThrownBy(() -> Reading.of(ORDERS, CLEAN + row + "\n"))
                .isInstanceOf(PartitaException.class)
                .hasMessageStartingWith("a.csv: ")
                .hasMessageContaining(message);
    }

    @Test
    void aHeaderThatFitsNeitherByNameNorByPositionIsRefused() {
        String text = "b,x\n1,2\n";

        assertThatThrownBy(() -> Reading.of(TEXTS + ", skip_header_lines: 1", text))
                .hasMessageContainingAll("the header has [b, x]", "match_header");
        assertThat(Reading.of(TEXTS + ", skip_header_lines: 1, match_header: false", text)
                        .column(0))
                .containsExactly("1");
        assertThat(Reading.of(TEXTS + ", skip_header_lines: 1", "a,x\n1,2\n").column(1))
                .containsExactly("2");
    }

    @Test
    void aHeaderIsFollowedAboveOtherSkippedLines() {
        assertThat(Reading.of(TEXTS + ", skip_header_lines: 2", "b,a\nkg,m\n1,2\n")
                        .column(0))
                .containsExactly("2");
    }

    @Test
    void anOptionalColumnThatTheHeaderLacksIsNull() {
        Reading reading = Reading.of(ORDERS + ", allow_optional_columns: true", "id,at\n1,1970-01-01\n");

        assertThat(reading.rows()).singleElement().hasToString("{\"p\":\"\",\"c0\":1,\"c2\":0}");
    }

    @Test
    void aDelimiterThatMayBeADecimalCommaIsAskedFor() {
        assertThatThrownBy(() -> Reading.of(TEXTS, "x;1,5\ny;2,5\n")).hasMessageContaining("by ',' or by ';'");
        assertThat(Reading.of(TEXTS, "1,x;y\n2,y;z\n").column(1)).containsExactly("x;y", "y;z");
    }

    @Test
    void aRowOfQuotedEmptyValuesIsARow() {
        assertThat(Reading.of("columns: [{name: a, type: string}]", "x\n\"\"\n\ny\n")
                        .column(0))
                .containsExactly("x", "", "y");
    }

    @Test
    void onlyNullSwitchesQuotingOff() {
        assertThat(Reading.of(TEXTS + ", quote: ''", "x,\"y\"").column(1)).containsExactly("y");
        assertThat(Reading.of(TEXTS + ", quote: null", "x,\"y\"").column(1)).containsExactly("\"y\"");
    }

    @Test
    void theLoadsOwnLimitOnQuotedValuesHolds() {
        assertThatThrownBy(() -> Reading.of(TEXTS + ", max_quoted_size_limit: 3", "x,\"abc\"\nx,\"abcd\"\n"))
                .hasMessageContainingAll("line 2", "max_quoted_size_limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF\r\n", "Service Unavailable\n"})
    void aFileWithoutAHeaderReplacesNothing(String text) {
        assertThatThrownBy(() -> Reading.of(ORDERS, "mode: replace", text))
                .hasMessageContainingAll("a.csv has neither a header nor rows", "allow_empty_files");
        assertThat(Reading.of(ORDERS, "mode: append", text).warnings()).contains("a.csv: it is empty");
    }

    @Test
    void aHeaderAloneIsAnEmptyTable() {
        assertThat(Reading.of(ORDERS, "mode: replace", "番号,価格,日時\n")
                        .findings()
                        .empty()
                        .rows())
                .isZero();
    }

    @Test
    void toleratedRowsGoToTheRejects() {
        Reading reading = Reading.of(ORDERS, (CLEAN + "x,1,2020-08-20\n").getBytes(UTF_8), 1, null);

        assertThat(reading.column(0)).containsExactly("1", "2");
        assertThat(reading.rejects()).isEqualTo("""
                {"file":"a.csv","line":4,"reason":"column id: 'x' is not a number","values":["x","1","2020-08-20"]}
                """);
    }

    @Test
    void onlyAnUnquotedEmptyValueIsNull() {
        assertThat(Reading.of(TEXTS, "x,\nx,\"\"\n").column(1)).containsExactly(null, "");
    }

    @Test
    void aNullStringMakesEmptyValuesText() {
        assertThat(Reading.of(TEXTS + ", null_string: '\\N'", "x,\nx,\\N\n").column(1))
                .containsExactly("", null);
    }

    @Test
    void theEscapeCountsOnlyWithinQuotesAndBeforeAQuoteOrItself() {
        assertThat(Reading.of(TEXTS, "x,C:\\\\new\nx,\"a\\\"b\\\\c\\nd\"\"\"\nx,5\" disk\n")
                        .column(1))
                .containsExactly("C:\\\\new", "a\"b\\c\\nd\"", "5\" disk");
    }

    @Test
    void commentsAreSkippedOutsideQuotesAndSpacesTrimmedOutsideThem() {
        Reading reading = Reading.of(
                TEXTS + ", comment_line_marker: '//', trim_if_not_quoted: true", "// a \"note\n x ,  \" y\n// z\"\n");

        assertThat(reading.column(0)).containsExactly("x");
        assertThat(reading.column(1)).containsExactly(" y\n// z");
    }

    @Test
    void optionalAndExtraColumnsCanBeAllowed() {
        assertThat(Reading.of(TEXTS + ", allow_optional_columns: true, allow_extra_columns: true", "x\nx,y,z\n")
                        .column(1))
                .containsExactly(null, "y");
    }

    @Test
    void aSpaceAfterEachDelimiterIsLeftOutUnlessTheLoadKeepsIt() {
        assertThat(Reading.of(TEXTS, "a, b\nx, \"y, z\"\n").column(1)).containsExactly("y, z");
        assertThat(Reading.of(TEXTS + ", trim_if_not_quoted: false", "a, b\nx, y\n")
                        .column(1))
                .containsExactly(" y");
    }

    @Test
    void aSkippedLineThatLooksLikeDataIsReported() {
        assertThat(Reading.of(ORDERS, "1,2,2020-08-20\n2,2,2020-08-20\n").warnings())
                .contains("line 1 is skipped as a header, but looks like data");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %Y-%m-%d %H:%M:%S       | 2020-08-20 09:00:00             | 2020-08-20T00:00:00Z
            %Y%m%d%H                | 2020082009                      | 2020-08-20T00:00:00Z
            %d/%m/%y %I:%M %p       | 1/2/20 9:05 PM                  | 2020-02-01T12:05:00Z
            %FT%T.%N%z              | 2020-08-20T09:00:00.25-0100     | 2020-08-20T10:00:00.250Z
            %F %T %z                | 2020-08-20 09:00:00 UTC         | 2020-08-20T09:00:00Z
            %F %T %Z                | 2020-08-20 09:00:00 +02:00      | 2020-08-20T07:00:00Z
            %d/%b/%Y:%T %z          | 20/Aug/2020:09:00:00 +0000      | 2020-08-20T09:00:00Z
            %Y年%m月%d日             | 2020年8月2日                     | 2020-08-01T15:00:00Z
            %Y-%m                   | 2020-08                         | 2020-07-31T15:00:00Z
            %s                      | 1597881600.5                    | 2020-08-20T00:00:00.500Z
            %Q                      | 1597881600001                   | 2020-08-20T00:00:00.001Z
            """)
    void timesAreReadByTheirFormatAndZone(String format, String text, Instant expected) {
        Reading reading = Reading.of(
                "default_timezone: Asia/Tokyo, columns: [{name: at, type: timestamp, format: '" + format + "'}]", text);

        assertThat(reading.times(0)).containsExactly(expected);
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void anotherEncodingIsReadOnceItIsNamed() {
        byte[] content = "x,①番\n".getBytes(Charset.forName("MS932"));

        assertThatThrownBy(() -> Reading.of(TEXTS, content, 0, null))
                .hasMessageContainingAll("line 1", "in.parser.charset");
        assertThat(Reading.of(TEXTS + ", charset: cp932", content, 0, null).column(1))
                .containsExactly("①番");
    }

    @Test
    void columnsAreInferredFromTheHeaderAndTheFirstRows() {
        Reading reading = Reading.of(
                "",
                "Report\n\nOrder ID;Zip;Price;Paid;At;Note\n1;01067;1,5;true;2020-08-20 01:00:00;\n2;10115;2;false;2020-08-21;x\n");

        assertThat(reading.fields().stream().map(field -> field.name() + " " + field.type()))
                .containsExactly(
                        "order_id long", "zip string", "price double", "paid boolean", "at timestamp", "note string");
        assertThat(reading.column(2)).containsExactly("1.5", "2.0");
    }

    @Test
    void nothingIsInferredFromAFileWithoutAHeader() {
        assertThatThrownBy(() -> Reading.of("", "1,a\n2,b\n")).hasMessageContaining("line 1 is not a header");
    }

    @Test
    void strayAndExpiredRowsAreCountedAndNotWritten() {
        TimePartitioning byDay = new TimePartitioning(TimePartitioning.Unit.DAY, "at", null, null);

        Reading confined = Reading.of(ORDERS, CLEAN.getBytes(UTF_8), 0, new Routing(byDay, "2020-08-20", null, false));
        Reading expiring = Reading.of(ORDERS, CLEAN.getBytes(UTF_8), 0, new Routing(byDay, null, "2020-08-21", false));

        assertThat(confined.findings().stray())
                .isEqualTo(new RowTotals.Count(1, "a.csv: line 3, column at: '2020-08-21'"));
        assertThat(expiring.column(0)).containsExactly("2");
        assertThat(expiring.rejects()).contains("2020-08-20, which has expired");
    }
}
