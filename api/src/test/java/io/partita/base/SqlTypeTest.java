package io.partita.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTypeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            DECIMAL ( 10 , 2 )                    | decimal(10,2)                           | decimal(10,2)
            row(at timestamp(6)  with time zone)  | struct<at:timestamp(6) with time zone>  | row("at" timestamp(6) with time zone)
            struct<a b:array<char(1)>,`c`: date>  | struct<a b:array<char(1)>,c:date>       | row("a b" array(char(1)),"c" date)
            row("a""b" map(date, row(x date)))    | struct<a"b:map<date,struct<x:date>>>    | row("a""b" map(date,row("x" date)))
            row(date, decimal(1, 0))              | struct<date,decimal(1,0)>               | row(date,decimal(1,0))
            """)
    void eitherSpellingIsReadAndWritten(String written, String inGlue, String inQueries) {
        assertThat(SqlType.parse(written))
                .extracting(SqlType::inGlue, SqlType::inQueries)
                .containsExactly(inGlue, inQueries);
    }
}
