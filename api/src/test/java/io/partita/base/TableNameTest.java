package io.partita.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableNameTest {
    private static final TableName TABLE = new TableName("db", "m");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from \"awsdatacatalog\".\"db\".\"m\"",
                "select * from DB . /* it's */ M",
                "show partitions `db`.`m`",
                "select max(k) from db.\"m$partitions\"",
                "select * from m",
                "select * from a join \"M\" on true",
                "select * from unnest(x) with ordinality t(a, b), m",
                "select * from (m cross join a)",
                "with m as (select * from m) select * from m",
                "select * from (with m as (select 1) select * from m) a, m",
                "-- a comment\rselect * from db.m"
            })
    void isFoundHoweverItIsSpelt(String sql) {
        assertThat(TABLE.isNamedIn(sql)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 'from db.m' -- from db.m\n/* from m */",
                "select * from other.m, db.m2, mydb.m",
                "select a, m, f(b, m) from t m where m.a in (1, m) order by a, m",
                "select * from (select a, m from t)",
                "with m as (select 1), n as (select * from m) select * from m",
                "with a as (select 1), m (v) as (select 1) select * from a, m",
                "with recursive m (v) as (select 1 union all select v from m) select * from m"
            })
    void isNotFoundInWhatOnlyLooksLikeIt(String sql) {
        assertThat(TABLE.isNamedIn(sql)).isFalse();
    }

    @Test
    void isFoundAtAnyDepth() {
        assertThat(TABLE.isNamedIn("select * from " + "(".repeat(20_000) + "m" + ")".repeat(20_000)))
                .isTrue();
    }
}
