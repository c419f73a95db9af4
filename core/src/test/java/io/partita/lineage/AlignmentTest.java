package io.partita.lineage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.project.PartitionTerm;
import io.partita.project.PartitionTerm.Transform;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables a and b have changed in one day each, and e in one day of its timestamp. The table same has not. */
class AlignmentTest implements Alignment.Inputs {
    private static final List<Column> COLUMNS = List.of(
            new Column("v", "bigint"),
            new Column("g", "string"),
            new Column("ts", "timestamp"),
            new Column("d", "date"));
    private static final Key DAY = Key.ofHive(COLUMNS.getLast());
    private static final Map<String, Difference> CHANGES = Map.of(
            "a", new Difference(List.of(DAY), Set.of(List.of("2024-01-03"))),
            "b", new Difference(List.of(DAY), Set.of(List.of("2024-02-07"))),
            "e", new Difference(List.of(iceberg(Transform.DAY, "ts")), Set.of(List.of("2024-01-03"))));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from a",
                "select x.v, x.D from awsdatacatalog.db.a x where v > 0",
                "select db.a.v, db.a.d from db.a",
                "select sum(v) v, d from a group by 2 having count(*) > 1 order by 1",
                "select sum(v) v, d from a group by d, rollup (g)",
                "select distinct g, d from a",
                "select sum(v) over (partition by g, d order by v) v, d from a",
                "select rank() over (w order by v) v, d from a window w as (partition by d)",
                "with a as (select v, d as day from a), b as (select * from a) select v, day d from b",
                "select v, d from (select d, v from a) t (d, v)",
                "select v, day as d from over_a",
                "select a.* from a join same on a.g = same.g",
                "select a.v, s.d from a, same s where s.d = a.d",
                "select a.v, s.d from same s left join a on s.d = a.d and a.v > 0",
                "select a.v, s.d from a right join same s on a.d is not distinct from s.d",
                "select d, 1 v from a join same using (d)",
                "select v, d from a where g in (select g from same limit 3)",
                "select n v, d from a cross join unnest(sequence(1, v)) t (n)",
                "select v, d from a union select v, d from same",
                "select v, d from same except select v, d from a",
                "select a.v, d from a cross join lateral (select max(v) m from same s where s.g = a.g)",
            })
    void reachesOnlyTheChangedDay(String sql) {
        assertThat(reach(sql, DAY))
                .isEqualTo(new Reach(List.of(DAY), List.of(0), Set.of(List.of("2024-01-03")), null, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a.v, a.d from a join b on a.d = b.d",
                "select b.v, a.d from a left join b on b.d = a.d",
                "select 1 v, d from a full join b using (d)",
                "select a.v, coalesce(a.d, b.d) d from a full join b on a.d = b.d",
                "select v, d from a union all select v, d from b",
                "select v, d from a intersect select v, d from b",
            })
    void reachesTheChangedDaysOfBothInputs(String sql) {
        Reach reach = reach(sql, DAY);

        assertThat(reach.known()).containsExactlyInAnyOrder(List.of("2024-01-03"), List.of("2024-02-07"));
        assertThat(reach.query()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select v, d from a limit 5                                                          | LIMIT
            select v, d from (select * from a order by v fetch first 2 rows only)               | LIMIT
            (select v, d from a union all select v, d from same) offset 1                       | LIMIT
            select sum(v) over (order by d) v, d from a                                         | window of sum
            select v - lag(v) over (partition by g order by d) v, d from a                      | window of lag
            select sum(v) over (partition by month(d)) v, d from a                              | window of sum
            select sum(v) over (partition by d) + max(v) over () v, d from a                    | window of max
            select transform(array[1], x -> x + sum(v) over w) v, d from a window w as ()       | window of sum
            select sum(v) v, max(d) d from a group by g                                         | max(d)
            select sum(v) v, d from a group by rollup (d, g)                                    | ROLLUP
            select sum(v) v, d from a group by grouping sets ((d), (g))                         | GROUPING SETS
            select v, d from a where v > (select avg(v) from a)                                 | subquery
            select (select max(v) from b) v, d from same                                        | subquery that reads db.b
            select sum(v) v, d from a group by d having sum(v) > all (select v from b)          | subquery
            select a.v, a.d from a join same s on s.v in (select v from b)                      | subquery
            select n v, d from a, unnest((select array_agg(v) from b)) t (n)                    | JOIN
            select m v, d from a, lateral (select max(v) m from b)                              | JOIN
            select a.v, a.d from a join b on a.g = b.g                                          | JOIN with db.b
            select a.v, a.d from a join b on a.d = b.d or a.g = b.g                             | JOIN
            select a.v, a.d from a join b on a.d >= b.d                                         | JOIN
            select a.v, a.d from a join b on a.d is distinct from b.d                           | JOIN
            select x.v, x.d from a x join a y on x.d = y.ts                                     | JOIN
            select a.v, a.d from same s left join a on s.d = a.d                                | LEFT JOIN
            select a.v, a.d from a right join same s on s.d = a.d                               | RIGHT JOIN
            select a.v, a.d from a full join same s on s.g = a.g join b on b.v = a.v            | JOIN
            select v, date(ts) d from a                                                         | ts, which
            select v, d as day, date(ts) d from a                                               | ts, which
            select v, if(v > 0, d) d from a                                                     | v, which
            select v, date(ts + interval '9' hour) d from e                                     | expression
            select v, date(cast(ts as timestamp(0))) d from e                                   | expression
            select v, date(ts at time zone 'Asia/Tokyo') d from e                               | expression
            select v, date(d) d from (select v, d from a union all select v, ts from same)      | UNION
            select v, d from a union all select v, date(ts) from b                              | ts, which
            with recursive r (v, d) as (select v, d from a) select * from r                     | RECURSIVE
            select v, date(ts) d from a where ts = timestamp '2024-01-03 05:00 Asia/Tokyo'      | ts, which
            select v, case g when 'x' then d end d from a                                       | g, which
            select sum(v) over (partition by g) v, if(d > d, d) d from a                        | window of sum
            select v, d from stale                                                              | out of date
            """)
    void namesWhatStandsInTheWay(String sql, String obstacle) {
        assertThatThrownBy(() -> reach(sql, DAY)).isInstanceOf(Unproved.class).hasMessageContaining(obstacle);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select v, date_trunc('month', d) d from a                              | date_trunc('month', partita_0)
            select v, cast(ts as date) d from e                                    | CAST(partita_0 AS date)
            select s.v, s.d from a join same s on s.d = a.d + interval '1' day     | (partita_0 + INTERVAL '1' DAY)
            select v, case when d is null then date '2000-01-01' else d end d from a | CASE WHEN (partita_0 IS NULL)
            select v, case month(d) when 1 then d end d from a                     | WHEN (month(partita_0) = 1) THEN
            select a.v, a.d from a full join same s on s.d = a.d                   | CAST(NULL AS date)
            """)
    void hasAthenaComputeAKeyThatIsNotTheInputsOwn(String sql, String function) {
        assertThat(reach(sql, DAY).query()).contains(function).contains("(true");
    }

    @Test
    void computesTheKeyForUnchangedPartitionsTooButKeepsOnlyTheChanged() {
        Reach reach = reach("select v, date_trunc('month', d) d from a", DAY);

        assertThat(reach.query()).contains("(false, CAST(DATE '2023-05-05' AS date))");
        assertThat(reach.portion(_ -> List.of(List.of("true", "2024-01-01"), List.of("false", "2023-05-01")))
                        .difference()
                        .partitions())
                .containsExactly(List.of("2024-01-01"));
    }

    @Test
    void aDayOfTimestampsSettlesItsMonthButNotItsHour() {
        assertThat(reach("select * from e", iceberg(Transform.MONTH, "ts")).known())
                .containsExactly(List.of("2024-01"));
        assertThatThrownBy(() -> reach("select * from e", iceberg(Transform.HOUR, "ts")))
                .hasMessageContaining("finer");
        assertThatThrownBy(() -> reach("select * from e", iceberg(Transform.BUCKET, "ts")))
                .hasMessageContaining("transform");
    }

    @Test
    void oneAlignedKeyAmongSeveralIsEnough() {
        Portion portion =
                reach("select * from a", Key.ofHive(COLUMNS.get(1)), DAY).portion(_ -> List.of());

        assertThat(portion.covers(List.of("any", "2024-01-03"))).isTrue();
        assertThat(portion.covers(List.of("any", "2024-01-04"))).isFalse();
        assertThat(portion.select("q")).endsWith("WHERE \"d\" >= DATE '2024-01-03' AND \"d\" < DATE '2024-01-04'");
    }

    @Test
    void theFilterTakesInAllThatSharesThePartitionOfNull() {
        assertThat(filter(Key.ofHive(COLUMNS.get(1)), "__HIVE_DEFAULT_PARTITION__", "o'k"))
                .endsWith("(\"g\" IN ('o''k') OR \"g\" IS NULL OR \"g\" IN ('', '__HIVE_DEFAULT_PARTITION__'))");
        assertThat(filter(iceberg(Transform.IDENTITY, "g"), "null", ""))
                .endsWith("(\"g\" IN ('') OR \"g\" IS NULL OR \"g\" IN ('null'))");
    }

    @Test
    void aValueThatIsNotOfItsKeysTypeProvesNothing() {
        assertThat(Key.ofHive(COLUMNS.getFirst()).canonical("01")).isEqualTo("1");
        assertThatThrownBy(() -> Key.ofHive(COLUMNS.getFirst()).canonical("1 or true"))
                .isInstanceOf(Unproved.class);
        assertThatThrownBy(() -> DAY.canonical("2024-1-3")).isInstanceOf(Unproved.class);
    }

    private static String filter(Key key, String one, String other) {
        return new Portion(new Difference(List.of(key), Set.of(List.of(one), List.of(other))), List.of(0), false)
                .select("q");
    }

    private Reach reach(String sql, Key... keys) {
        return Alignment.of(ParsedSql.of(sql, "db"), List.of(keys), this);
    }

    private static Key iceberg(Transform transform, String column) {
        return Key.ofIceberg(new PartitionTerm(transform, column, 0), COLUMNS);
    }

    @Override
    public Alignment.Input get(TableName name) {
        return switch (name.table()) {
            case "over_a" -> view("day", "date");
            case "stale" -> view("d", "timestamp(3)");
            default ->
                new Alignment.Stored(
                        COLUMNS, CHANGES.containsKey(name.table()) ? List.of(CHANGES.get(name.table())) : List.of());
        };
    }

    private static Alignment.View view(String key, String type) {
        return new Alignment.View(
                ParsedSql.of("select v, d from a", "db"), List.of(COLUMNS.getFirst(), new Column(key, type)));
    }

    @Override
    public Set<List<String>> partitions(TableName name, Difference difference) {
        return Set.of(List.of("2023-05-05"));
    }
}
