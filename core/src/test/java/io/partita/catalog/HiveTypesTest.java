package io.partita.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveTypesTest {
    @ParameterizedTest
    @CsvSource({
        "varchar(3), string, true, true",
        "varchar(3), varchar(4), true, true",
        "string, varchar(4), false, false",
        "integer, INT, true, true",
        "int, bigint, false, true",
        "bigint, int, false, false",
        "float, double, false, true",
        "int, double, false, false",
        "array<varchar(1)>, array<string>, true, true",
        "array<int>, array<bigint>, false, false"
    })
    void aTypeFitsOrWidensToAnother(String from, String to, boolean fits, boolean widens) {
        assertThat(HiveTypes.fits(from, to)).isEqualTo(fits);
        assertThat(HiveTypes.widens(from, to)).isEqualTo(widens);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar(3)                     | varchar(2)                        | string                        | true
            varchar(1)                     | VARCHAR(2)                        | VARCHAR(2)                    | true
            char(3)                        | varchar(2)                        | string                        | true
            struct<a:string,b:varchar(1)>  | struct<a:varchar(2),b:varchar(2)> | struct<a:string,b:varchar(2)> | true
            array<double>                  | array<decimal(3,1)>               | array<decimal(3,1)>           | true
            int                            | varchar(2)                        | varchar(2)                    | false
            string                         | date                              | date                          | false
            struct<a:int,b:int>            | struct<b:int,a:int>               | struct<b:int,a:int>           | false
            """)
    void aColumnMakesRoomForTextAndTakesOnlyItsOwnKind(String given, String declared, String roomy, boolean converts) {
        assertThat(HiveTypes.withRoomFor(given, declared, false)).isEqualTo(roomy);
        assertThat(HiveTypes.converts(given, declared)).isEqualTo(converts);
    }

    @Test
    void nestedTypesAreRespelledButNotTheirFieldNames() {
        assertThat(HiveTypes.inQueries("struct<int:map<string,decimal(9,2)>,b:array<float>>"))
                .isEqualTo("row(\"int\" map(varchar,decimal(9,2)),\"b\" array(real))");
    }

    @ParameterizedTest
    @CsvSource({
        "int, 01, 1, true",
        "string, 01, 1, false",
        "'decimal(5,2)', 1.50, 1.5, true",
        "bigint, 10, 1, false",
        "timestamp, 2024-01-01 10:00:00.0, 2024-01-01 10:00:00, true",
        "timestamp, 2024-01-01 10:00:00.5, 2024-01-01 10:00:00, false",
        "int, __HIVE_DEFAULT_PARTITION__, 0, false"
    })
    void partitionValuesAreComparedByType(String type, String one, String other, boolean same) {
        assertThat(HiveTypes.canonicalValue(type, one).equals(HiveTypes.canonicalValue(type, other)))
                .isEqualTo(same);
    }
}
