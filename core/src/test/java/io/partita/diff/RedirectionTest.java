package io.partita.diff;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.TableName;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select t.a from "awsdatacatalog"."db"."t" where 1     | select t.a from "s"."x" AS "t" where 1
            select db.t.a from DB.T                               | select "t".a from "s"."x" AS "t"
            from db.t a join db.t as b on 1, (db.t) left join u   | from "s"."x" a join "s"."x" as b on 1, ("s"."x" AS "t") left join u
            from db.t "left" union table db.t                     | from "s"."x" "left" union table "s"."x"
            select max(k) from db."t$partitions"                  | select max(k) from "s"."x$partitions" AS "t$partitions"
            select 'from db.t', db.t2 from other.db.t -- db.t     |
            select db.t from u db, db."t$files"                   |
            select * from db.t for version as of 1                |
            show columns from db.t                                |
            """)
    void onlyTheTableIsReplacedAndItKeepsItsName(String sql, String expected) {
        assertThat(Redirection.of(sql, Map.of(new TableName("db", "t"), new TableName("s", "x"))))
                .isEqualTo(requireNonNullElse(expected, sql));
    }
}
