package io.partita.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.SqlType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LossyValuesTest {
    private static String changes(String from, String to) {
        return LossyValues.changes("v", SqlType.parse(from), SqlType.parse(to));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(10,3)               | decimal(10,1)  | true
            decimal(10,1)               | decimal(10,3)  | true
            decimal(5,1)                | decimal(10,3)  | false
            decimal(15,2)               | double         | false
            decimal(16,2)               | double         | true
            decimal(3,1)                | bigint         | true
            decimal(10,0)               | integer        | true
            integer                     | bigint         | false
            integer                     | double         | false
            integer                     | real           | true
            integer                     | decimal(12,2)  | false
            bigint                      | integer        | true
            bigint                      | double         | true
            real                        | double         | false
            real                        | decimal(38,10) | true
            double                      | real           | true
            double                      | bigint         | true
            date                        | timestamp      | false
            timestamp                   | date           | true
            timestamp(9)                | timestamp(6)   | true
            timestamp(6) with time zone | timestamp(6)   | false
            varchar(3)                  | varchar        | false
            varchar(3)                  | char(2)        | true
            array(integer)              | array(bigint)  | false
            """)
    void onlyAConversionThatCanChangeAValueIsChecked(String from, String to, boolean checked) {
        assertThat(!changes(from, to).isEmpty()).isEqualTo(checked);
    }

    @Test
    void nestedValuesAreCheckedByTheNamesOfTheirFields() {
        assertThat(changes("map(date, row(a double, b double, c double))", "map(date, row(b real, a double))"))
                .isEqualTo("any_match(map_values(v), item -> "
                        + "TRY_CAST(TRY_CAST(item.\"b\" AS real) AS double) IS DISTINCT FROM item.\"b\")");
    }
}
