package io.partita.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadingTest {
    private static final String ID = "type: json, columns: [{name: id, type: long}]";

    @Test
    void columnsAreTakenByKeyOrByPointer() {
        Reading reading = Reading.of(
                "type: json, columns: [{name: id, type: long}, {name: city, type: string, element_at: /home/city}, {name: tags, type: json}]",
                """
                {"id": 1, "home": {"city": "Kobe"}, "tags": ["a", 1.50], "other": 1}

                {"id": "2", "tags": null}
                """);

        assertThat(reading.column(0)).containsExactly("1", "2");
        assertThat(reading.column(1)).containsExactly("Kobe", null);
        assertThat(reading.column(2)).containsExactly("[\"a\",1.50]", null);
        assertThat(reading.warnings()).contains("line 1 has the key 'other'");
    }

    @Test
    void columnsAreInferredFromAllKeysOfTheFirstRows() {
        Reading reading = Reading.of("type: jsonl", """
                {"id": 1, "price": 2, "code": "12"}
                {"id": 2, "price": 2.125, "at": "2020-08-20T01:00:00Z", "more": {}}
                """);

        assertThat(reading.fields().stream().map(field -> field.name() + " " + field.type()))
                .containsExactly("id long", "price double", "code string", "at timestamp", "more json");
        assertThat(reading.column(1)).containsExactly("2.0", "2.125");
    }

    @Test
    void aKeyThatTheSampleLacksIsNotDropped() {
        assertThatThrownBy(() -> Reading.of("type: json", "{\"id\": 1}\n".repeat(40_000) + "{\"late\": 1}"))
                .hasMessageContaining("line 40001 has the key 'late'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"id\": 1", "{\"id\": 1,", "[{\"id\": 1}]", "7", "{\"id\": 1} x", "{\"id\": 1, \"id\": 2}"})
    void aLineThatIsNoObjectIsOneBadRow(String line) {
        Reading reading = Reading.of(ID, "max_bad_records: 1", "{\"id\": 5}\n" + line + "\n{\"id\": 6}\n");

        assertThat(reading.column(0)).containsExactly("5", "6");
        assertThat(reading.findings().bad().example()).startsWith("a.csv: line 2 is ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                                      | {~  "id": 1~}~{~  "id": 2~}~
                                                      | {"id": 1}~~{"id":~ 2}
                                                      | {"id": 1} {"ID": 2}
                                                      | [{"id": 1},~ {"id": 2}]
            flatten_json_array: true                  | [{"id": 1}]~[]~[{"id": 2}]
            root: /a/1                                | {"a": [{"id": 9}, {"id": 1}]}~{"id": {}, "a": [[], {"id": 2}]}
            root: /items, flatten_json_array: true    | {"n": [2], "items": [{"id": 1}, {"id": 2}], "next": {"items": 3}}
            """)
    void recordsMaySpanLinesAndLieUnderARoot(String options, String text) {
        String parser = options == null ? "" : ", " + options;

        assertThat(Reading.of(ID + parser, text.replace('~', '\n')).column(0)).containsExactly("1", "2");
        assertThat(Reading.of("type: json" + parser, text.replace('~', '\n')).column(0))
                .containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            root: /a                              | {"a": {"id": 1}}~{"b": 1}         | line 2 has nothing at the root /a
            root: /a                              | {"a": [{"id": 1}]}                | line 1 is a list
            flatten_json_array: true              | [{"id": 1}]~{"id": 2}             | line 2 is not a list
            flatten_json_array: true              | [{"id": 1},~{"id": "x"}]          | line 2, column id: 'x'
            flatten_json_array: true              | [{"id": 1},~{"id": 2}             | is not JSON
            root: /a                              | {"a": {"id": 1}, "b":             | is not JSON
            flatten_json_array: false             | {"id": 1}~{~"id": 2~"n": 3}       | line 4 is not JSON
            """)
    void whatIsNotARecordIsNamed(String options, String text, String message) {
        assertThatThrownBy(() -> Reading.of(ID + ", " + options, text.replace('~', '\n')))
                .hasMessageContaining(message);
    }
}
