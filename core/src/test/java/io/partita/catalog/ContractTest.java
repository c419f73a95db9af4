package io.partita.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.Column;
import io.partita.project.GlueSpelling;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timestamp(6) with time zone    | timestamp(6) with time zone        | true
            TIMESTAMP WITH TIME ZONE       | timestamp(3) with time zone        | true
            array<timestamptz>             | array(timestamp(6) with time zone) | true
            timestamp(3) without time zone | timestamp                          | true
            timestamp                      | timestamp(6) with time zone        | false
            timestamptz                    | timestamp(6)                       | false
            time                           | time(6)                            | true
            uuid                           | varchar                            | false
            character varying(5)           | string                             | true
            character(2)                   | char(2)                            | true
            numeric                        | decimal(12,2)                      | true
            decimal(10, 2)                 | decimal(10,3)                      | false
            row(a int, b text)             | struct<a:int,b:varchar(1)>         | true
            row(a int, b int)              | struct<b:int,a:int>                | false
            """)
    void aTypeIsRecognisedInEverySpelling(String promised, String given, boolean kept) {
        List<Column> declared = GlueSpelling.of(List.of(new Column("c", promised)));

        assertThat(Contract.breaches(declared, List.of(new Column("c", given)))).hasSize(kept ? 0 : 1);
    }
}
