package io.partita.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFilterTest {
    private static final String COLUMNS = """
            columns: [{name: id, type: long}, {name: name, type: string}, {name: price, type: double}, \
            {name: timestamp, type: timestamp}, {name: is paid, type: boolean}, {name: more, type: json}]""";
    private static final String ROWS = """
            1,apple,1.5,2020-08-20 00:00:00,true,
            2,"it's
            Pear",-0.0,2020-08-20 15:00:00.5,false,
            3,,,,,
            9007199254740993,りんご,NaN,2020-08-21 00:00:00,true,
            """;

    private static Filtered where(String condition) {
        return new Filtered(COLUMNS, "  - type: row\n    where: |-\n" + condition.indent(6));
    }

    private static String kept(Filtered load) {
        Reading reading = load.read(ROWS);
        assertThat(reading.findings().read()).isEqualTo(4);
        assertThat(reading.findings().filtered()).isEqualTo(4 - reading.rows().size());
        return reading.column(0).stream().map(id -> id.substring(0, 1)).collect(joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id = 2                                                | 2
            id <> 2                                               | 139
            2 <= id AND id < 3.5                                  | 23
            id = 9007199254740993                                 | 9
            id != 9007199254740992                                | 1239
            price = 0                                             | 2
            price > -1                                            | 12
            price != 1.5                                          | 239
            NOT price < 1                                         | 139
            name IS NULL                                          | 3
            name IS NOT NULL AND more IS NULL                     | 129
            name != 'apple'                                       | 239
            name >= 'b'                                           | 29
            name START_WITH 'it\\'s\\n'                           | 2
            name END_WITH 'le' OR name INCLUDE 'ん'               | 19
            'an apple a day' INCLUDE name                         | 1
            name REGEXP '^P'                                      | 2
            name REGEXP '\\\\A\\\\hp{,2}[[:lower:]]e$'            | 1
            name REGEXP '(?m)s.P'                                 | 2
            name REGEXP '^\\\\p{Hiragana}+$'                      | 9
            "is paid" = TRUE                                      | 19
            true != is_paid                                       | 23
            timestamp = TIMESTAMP '2020-08-20'                    | 1
            timestamp > '2020-08-21 +0900'                        | 29
            timestamp = TIMESTAMP '2020-08-21 00:00:00.5 +0900'   | 2
            TIMESTAMP 1597935600.5 = timestamp                    | 2
            timestamp < 1597968000                                | 12
            id = 1 OR id = 2 AND id = 3                           | 1
            (id = 1 OR id = 2) AND NOT (id = 1)                   | 2
            NOT id = 1 AND id < 3                                 | 2
            not id = 1 and name is not null                       | 29
            """)
    void whereKeepsEmbulksRows(String condition, String ids) {
        assertThat(kept(where(condition))).isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            conditions: [{column: id, argument: 2}]                                                          | 2
            conditions: [{column: id, operator: '>', argument: 1}, {column: name, operator: IS NOT NULL}]    | 29
            condition: OR, conditions: [{column: id, argument: 1}, {column: name, operator: is null}]        | 13
            conditions: [{column: name, operator: contains, argument: pp, not: true}]                        | 239
            conditions: [{column: is paid, operator: '!=', argument: true}]                                  | 23
            conditions: [{column: timestamp, operator: '>', argument: 21/08/2020, format: '%d/%m/%Y', timezone: Asia/Tokyo}] | 29
            conditions: [{column: timestamp, argument: 2020-08-21}]                                          | 9
            """)
    void conditionsKeepEmbulksRows(String options, String ids) {
        assertThat(kept(new Filtered(COLUMNS, "  - {type: row, " + options + "}")))
                .isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AND nme = 'a'            | 5 (nme = 'a'): there is no column 'nme'. Did you mean 'name'?
            AND id = 'a'             | 10 ('a'): 'id' is a long column, and this is not a long
            AND id INCLUDE 'a'       | 8 (INCLUDE 'a'): 'id' is a long column, which INCLUDE cannot test
            AND more = '1'           | 10 (= '1'): 'more' is a json column
            AND name = 'a            | 12 ('a): this quote is never closed
            AND name = NULL          | 12 (NULL): test for null with IS NULL
            AND id = price           | 10 (price): a comparison has a column on one side
            AND name REGEXP '\\d'    | 18 (\\d'): this is no escape
            AND name REGEXP '('      | 17 ('('): this is no regular expression
            AND timestamp > '2020-02-30' | 17 ('2020-02-30'): expected a time such as
            AND (id = 1              | 12 (the end): expected AND, OR or a closing bracket
            id IN (1)                | 1 (id IN (1)): expected AND, OR or the end
            && id = 2                | 1 (&& id = 2): this sign means nothing here
            """)
    void aMistakeIsNamedWithItsLineAndPlace(String secondLine, String message) {
        assertThatThrownBy(() -> where("id = 1\n" + secondLine).spec())
                .hasMessageStartingWith("l.yml:6: filters: row: where, character " + message);
    }

    @Test
    void aMisfitWithInferredColumnsSaysThatTheyWere() {
        assertThatThrownBy(() -> new Filtered("", "  - {type: row, where: price > 2}").read("id,price\n1,N/A"))
                .hasMessageContainingAll("'price' is a string column", "were inferred");
    }

    @Test
    void aLongChainIsNoNesting() {
        assertThat(kept(where("id = 0 OR ".repeat(10_000) + "id = 3"))).isEqualTo("3");
        assertThat(kept(where("(id = 3 OR id > 0 AND ".repeat(100) + "id = 1" + ")".repeat(100))))
                .isEqualTo("13");
        assertThatThrownBy(() -> where("(".repeat(50_000)).spec()).hasMessageContaining("limit of 100 levels");
    }

    @Test
    void aPatternThatBacktracksWithoutEndIsStopped() {
        assertThatThrownBy(() -> where("name REGEXP '(.*a){20}b'").read("1," + "a".repeat(60) + ",,,,"))
                .hasMessageStartingWith(
                        "l.yml:5: filters: row: where, character 13: the regular expression takes more than the limit");
        assertThatThrownBy(() -> where("name REGEXP '^(a|b)*c'").read("1," + "a".repeat(1_000_000) + ",,,,"))
                .hasMessageContaining("repeats a group too often");
    }

    @Test
    void aValueThatCannotBeTestedMakesABadRowAndNotAFilteredOne() {
        RowTotals findings = new Filtered(COLUMNS, "  - {type: row, where: id > 1}", "max_bad_records: 1")
                .read("x,,,,,\n1,,free,,,\n2,,,,,")
                .findings();

        assertThat(findings.bad().example()).isEqualTo("a.csv: line 1, column id: 'x' is not a number");
        assertThat(List.of(findings.read(), findings.clean(), findings.filtered(), findings.rejected()))
                .containsExactly(3L, 1L, 1L, 1L);
    }
}
