package io.partita.e2e;

import static java.util.stream.Collectors.joining;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.spi.ObjectStore;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Hive and Iceberg tables with the columns v, g and d, and random changes to them. */
final class RandomInputs {
    static final List<String> BY_DAY = List.of(
            "select v, g, d from hive_day",
            "select * from over_projected",
            "select v, g, d from hive_both",
            "select v, g, d from ice_both",
            "select v, g, cast(ts as date) d from ice_time");
    static final List<String> BY_GROUP = List.of("select v, g, d from hive_both", "select v, g, d from ice_both");
    static final List<String> ALL = Stream.concat(BY_DAY.stream(), Stream.of("select v, g, d from hive_flat"))
            .toList();

    private static final List<String> TABLES = List.of("hive_day", "hive_both", "ice_both", "ice_time", "hive_flat");
    private static final List<String> GROUPS = List.of("'a'", "'b'", "'ab'", "''", "null", "'null'", "'o''k/%'");
    private static final List<String> DAYS =
            List.of("'2023-12-31'", "'2024-01-30'", "'2024-01-31'", "'2024-02-01'", "'2024-02-02'", "null");

    private final Shop shop;
    private final Random random;

    RandomInputs(Shop shop, Random random) {
        this.shop = shop;
        this.random = random;
        create("hive_day", "partitioned_by = array['d'], external_location");
        create("hive_both", "partitioned_by = array['g', 'd'], external_location");
        create("hive_flat", "external_location");
        String iceberg = "table_type = 'ICEBERG', is_external = false, partitioning = array[%s], location";
        create("ice_both", iceberg.formatted("'g', 'd'"));
        create("ice_time", iceberg.formatted("'day(ts)'"));
        shop.sql("""
                create external table projected_day (v bigint, g string) partitioned by (d date) stored as parquet
                location '%s' tblproperties ('projection.enabled' = 'true', 'projection.d.type' = 'date',
                  'projection.d.format' = 'yyyy-MM-dd', 'projection.d.range' = '2024-01-29,2024-02-02')""".formatted(shop.root.resolve("raw/hive_day").folderUri()));
        shop.sql("create view over_projected as select v * 2 v, g, d from projected_day where v % 5 > 0");
    }

    /** Changes one table or more, and says how. */
    List<String> change() {
        List<String> changes = TABLES.stream()
                .filter(table -> random.nextInt(table.equals("hive_flat") ? 8 : 2) == 0)
                .map(table -> table.startsWith("ice") ? changeIceberg(table) : changeHive(table))
                .toList();
        return changes.isEmpty() ? change() : changes;
    }

    private String changeHive(String table) {
        Partitions partitions = TestStack.CATALOG.partitionsOf(new TableName(shop.database, table));
        List<Partition> all = partitions.all().stream()
                .sorted(Comparator.comparing(Partition::location))
                .toList();
        int kind = all.isEmpty() ? 0 : random.nextInt(4);
        if (kind < 2) {
            return insert(table);
        }
        Partition partition = pick(all);
        if (kind == 2) {
            partitions.unregister(List.of(partition.values()));
            return "drop " + partition.location();
        }
        TestStack.STORE.delete(TestStack.STORE
                .list(S3Path.parse(partition.location()))
                .map(ObjectStore.Listed::path)
                .toList());
        return "empty " + partition.location();
    }

    private String changeIceberg(String table) {
        String day = table.equals("ice_time") ? "date(ts)" : "d";
        String moved = table.equals("ice_time") ? "ts = ts + interval '1' day" : "g = 'b'";
        return switch (random.nextInt(6)) {
            case 0 ->
                run("delete from %s where %s is not distinct from cast(%s as date)".formatted(table, day, pick(DAYS)));
            case 1 -> run("delete from %s where v %% 7 = %s".formatted(table, random.nextInt(7)));
            case 2 -> run("update %s set v = v + 1, %s where v %% 9 = %s".formatted(table, moved, random.nextInt(9)));
            case 3 -> insert(table) + "; " + run("optimize %s rewrite data using bin_pack".formatted(table));
            default -> insert(table);
        };
    }

    private void create(String table, String properties) {
        run("create table %s with (%s = '%s') as %s"
                .formatted(table, properties, shop.root.resolve("raw/" + table).folderUri(), rows(table, 14)));
    }

    private String insert(String table) {
        return run("insert into " + table + " " + rows(table, 1 + random.nextInt(2)));
    }

    private String rows(String table, int count) {
        String values = Stream.generate(() -> "(%s, cast(%s as varchar), cast(%s as date))"
                        .formatted(random.nextInt(100), pick(GROUPS), pick(DAYS)))
                .limit(count)
                .collect(joining(", "));
        String columns = switch (table) {
            case "hive_both" -> "nullif(g, '') g, d";
            case "ice_time" -> "g, date_add('millisecond', v % 2 * 86399999, cast(d as timestamp(6))) ts";
            default -> "g, d";
        };
        return "select cast(v as bigint) v, %s from (values %s) t (v, g, d)".formatted(columns, values);
    }

    private String run(String statement) {
        shop.sql(statement);
        return statement;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
