package io.partita.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.SqlType;
import io.partita.project.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixtureRowsTest {
    private static final List<Column> COLUMNS = List.of(
            new Column("id", "integer"),
            new Column("day", "date"),
            new Column("price", "decimal(9,2)"),
            new Column("note", "varchar(2)"));
    private static final String CLEAN = "id,day,price,note\n1,2024-01-31,2.5,null\nnull,,,\"a,b\"\n";

    private static String query(String csv) {
        FixtureRows rows = FixtureRows.of(new Fixture.Csv("f.csv", 1, () -> csv.getBytes(UTF_8)), "'src'");
        rows.columnsAmong(Column.names(COLUMNS));
        return rows.query(COLUMNS);
    }

    @Test
    void theWordNullIsATextOnlyInAColumnOfTextWhoseLengthDoesNotCount() {
        assertThat(query(CLEAN))
                .contains("(0,'1','2024-01-31','2.5','null')", "(0,NULL,NULL,NULL,'a,b')", "CAST(c3 AS varchar)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFID;Day;Price;Note\r\n1;31.01.2024;2,5;null\r\n\r\nnull;;;a,b\r\n",
                "\n\nnote\tid\tday\tprice\nnull\t1\t2024/01/31\t2.5\na,b\t\t\t\n",
                "Orders of January\n\nid,day,price,note\n1,2024-01-31,2.5,null\n,,,\"a,b\"\n"
            })
    void aFileAsItIsReallySavedGivesTheRowsOfACleanOne(String csv) {
        assertThat(query(csv)).isEqualTo(query(CLEAN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id,note/1,a/x,b | f.csv: line 3, column id: 'x'
            id,note/1,a/2,b,c | f.csv: line 3
            id,note/3000000000,a | f.csv:2: in the column id, '3000000000' does not fit
            id,nose/1,a | f.csv:1: Invalid column name: 'nose' in unit test fixture for 'src'.
            """)
    void aMistakeIsNamedWithItsLine(String lines, String message) {
        assertThatThrownBy(() -> query(lines.replace('/', '\n')))
                .isInstanceOf(PartitaException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            varchar | it's | 'it''s'
            bigint | 2.0 | '2'
            timestamp(6) | 2024-01-31T10:00:00 | '2024-01-31 10:00:00'
            array(map(varchar, integer)) | [{"a": 1}, null] | ARRAY[MAP(ARRAY['a'], ARRAY['1']),NULL]
            row(a integer, b date) | {"B": "2024-01-31"} | ROW(NULL,'2024-01-31')
            """)
    void aValueBecomesTextThatCastsToItsType(String type, String value, String sql) {
        assertThat(FixtureLiterals.of(value, SqlType.parse(type))).isEqualTo(sql);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer | 1.5
            decimal(9,2) | 1e999999999
            date | 2024-02-30
            boolean | maybe
            array(integer) | 1
            row(a integer) | {"b": 1}
            """)
    void aValueThatItsTypeCannotHoldIsRefused(String type, String value) {
        assertThatThrownBy(() -> FixtureLiterals.of(value, SqlType.parse(type))).isInstanceOf(PartitaException.class);
    }
}
