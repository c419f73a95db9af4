package io.partita.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.NodeReport;
import io.partita.base.Column;
import io.partita.base.Json;
import io.partita.base.S3Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadsTest extends ShopTest {
    private static final String COLUMNS =
            "columns: [{name: k, type: long}, {name: v, type: timestamp, format: '%Y-%m-%d'}]";
    private static final String BY_DAY = ", time_partitioning: {type: DAY, field: v}";

    private void put(String file, String text) {
        TestStack.STORE.write(shop.root.resolve("in").resolve(file), text.getBytes(UTF_8));
    }

    private void load(String prefix, String parser, String out) {
        shop.write(
                "loads/m.yml",
                "in: {type: s3, bucket: %s, path_prefix: '%s/in/%s', parser: {%s}}\nout: {type: athena, %s}\n"
                        .formatted(TestStack.BUCKET, shop.database, prefix, parser, out));
    }

    private List<String> keys(String table) {
        return shop.sql("select k from " + table + " order by k");
    }

    @Test
    void everyTypeReachesAModelThatRefsTheLoad() {
        shop.write(
                        "loads/data/a.csv",
                        "1,\"表\n\"\"😀\",2.5,yes,2020-08-20 09:00:00.123,\"{\"\"a\"\": 1}\",1.10,2020-08-20 23:00:00\n2,,,,,,,\n")
                .write("loads/m.yml.liquid", """
                        in:
                          type: file
                          path_prefix: data/
                          parser:
                            columns:
                              - {name: k, type: long}
                              - {name: Some Text, type: string}
                              - {name: price, type: double}
                              - {name: paid, type: boolean}
                              - {name: at, type: timestamp, format: '%F %T.%N', timezone: {{ env.ZONE }}}
                              - {name: more, type: json}
                              - {name: exact, type: string}
                              - {name: day, type: timestamp}
                        out:
                          type: athena
                          table: m
                          description: Orders
                          time_partitioning: {type: HOUR, field: at}
                          column_options: [{name: exact, type: NUMERIC}, {name: day, type: DATE, timezone: {{ env.ZONE }}}]
                        """)
                .model("seen", "materialized='view'", "select * from {{ ref('m') }}");

        shop.succeeds("build", "--vars", "{ZONE: Asia/Tokyo}");

        assertThat(shop.sql("select * from seen order by k"))
                .containsExactly(
                        "1 表\n\"😀 2.5 true 2020-08-20 00:00:00.123 {\"a\":1} 1.100000000 2020-08-21 2020-08-20-00",
                        "2 null null null null null null null null");
        assertThat(shop.table().description()).isEqualTo("Orders");
    }

    @Test
    void jsonBecomesRecordsAndListsWhoseValuesAreChecked() {
        put("a", """
                {"k": 1, "v": {"At": "2020-08-20T09:00:00+09:00", "prices": [1.5, "2"]}}
                {"k": 2, "v": {"prices": ["free"]}}
                """);
        load("a", "type: json", """
                table: m, max_bad_records: 1, column_options: [{name: v, type: RECORD,
                  fields: [{name: at, type: TIMESTAMP}, {name: prices, type: FLOAT, mode: REPEATED}]}]""");

        assertThat(shop.run().warnings())
                .anyMatch(warning -> warning.contains("has 'free' for prices, which is not a number"));

        assertThat(shop.sql("select k, v.\"at\", v.prices[2] from m")).containsExactly("1 2020-08-20 00:00:00.000 2.0");
    }

    @Test
    void partitionsAreReplacedEmptiedAndRolledBackOneByOne() {
        put("a", "1,2020-08-20\n2,2020-08-21\n");
        put("b", "3,2020-08-21\n4,2020-08-22\n");
        put("empty", "k,v\n");
        put("nothing", "");
        load("a", COLUMNS, "table: m, mode: replace_partitions" + BY_DAY);
        shop.run();
        load("b", COLUMNS, "table: m, mode: replace_partitions" + BY_DAY);
        shop.run();
        assertThat(keys("m")).containsExactly("1", "3", "4");

        load("nothing", COLUMNS, "table: m$20200821, mode: replace" + BY_DAY);
        assertThat(shop.error(0)).contains("in/nothing is empty", "allow_empty_files");
        load("empty", COLUMNS, "table: m$20200821, mode: replace" + BY_DAY);
        assertThat(shop.run().partitionsRemoved()).isOne();
        assertThat(keys("m")).containsExactly("1", "4");

        shop.succeeds("rollback", "m");
        assertThat(keys("m")).containsExactly("1", "3", "4");

        load("a", COLUMNS, "table: m, mode: replace" + BY_DAY);
        assertThat(shop.run().warnings()).anyMatch(warning -> warning.contains("have no rows for them: 1."));
    }

    @Test
    void daysInAnotherZoneReplaceOnlyThemselves() {
        String tokyo = "default_timezone: Asia/Tokyo, " + COLUMNS.replace("%d", "%d %H");
        put("a", "1,2020-08-20 08\n2,2020-08-20 20\n");
        put("b", "3,2020-08-21 08\n4,2020-08-21 20\n");
        for (String day : List.of("a", "b")) {
            load(day, tokyo, "table: m, mode: replace_partitions, time_partitioning: {field: v, timezone: Asia/Tokyo}");
            shop.run();
        }
        load("b", tokyo, "table: m, mode: replace_partitions, time_partitioning: {field: v, timezone: UTC}");

        assertThat(shop.error(0)).contains("is partitioned by [partition_day_asia_tokyo]");
        assertThat(shop.sql("select k, partition_day_asia_tokyo from m order by k"))
                .containsExactly("1 2020-08-20", "2 2020-08-20", "3 2020-08-21", "4 2020-08-21");
    }

    @Test
    void aTemplateTableGivesTheColumnsTheirOrderAndTypes() {
        shop.source("pattern", "select cast('' as varchar) as note, date '2020-01-01' as v, double '0' as k");
        put("a", "1,2020-08-20\n");
        load("a", COLUMNS, "table: m, template_table: pattern");

        shop.run();

        assertThat(shop.sql("select * from m")).containsExactly("null 2020-08-20 1.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "STRING | STRING, timestamp_format: '%d.%m.%Y %H', timezone: Asia/Tokyo | 1 20.08.2020 09",
                "BOOLEAN | INTEGER | true 1597881600",
                "TIMESTAMP | DATETIME, timezone: Asia/Tokyo | 1970-01-01 00:00:01.000 2020-08-20 09:00:00.000"
            })
    void columnOptionsConvertNumbersAndTimes(String number, String time, String row) {
        put("a", "1,2020-08-20\n");
        load(
                "a",
                COLUMNS,
                "table: m, column_options: [{name: k, type: %s}, {name: v, type: %s}]".formatted(number, time));

        shop.run();

        assertThat(rows()).containsExactly(row);
    }

    @Test
    void aFailedLoadChangesNothing() {
        put("a", "1,2020-08-20\n");
        put("b", "2,2020-08-20\n3,2020-08-21\n4,2020-08-22\n");
        put("c", "5,2020-08-20,x\n");
        load("a", COLUMNS, "table: m$20200820, mode: delete_in_advance" + BY_DAY);
        shop.run();

        load("b", COLUMNS, "table: m$20200820, mode: delete_in_advance" + BY_DAY);
        assertThat(shop.error(0)).contains("2 of the 3 rows", "m$20200820", "in/b: line 2, column v: '2020-08-21'");
        load("none", COLUMNS, "table: m, mode: replace");
        assertThat(shop.error(0)).contains("no file matches");
        load("c", COLUMNS.replace("]", ", {name: note, type: string}]"), "table: m" + BY_DAY);
        assertThat(shop.error(0)).contains("'note'", "ALLOW_FIELD_ADDITION");
        load("a", COLUMNS, "table: m, dataset: nowhere");
        assertThat(shop.error(0)).contains("auto_create_dataset");

        assertThat(keys("m")).containsExactly("1");
    }

    @Test
    void rowsReadAreRowsPublishedPlusRowsRejected() {
        put("old", "1,2020-08-20\n");
        load("old", COLUMNS, "table: m" + BY_DAY);
        shop.run();
        IntStream.range(0, 60).forEach(number -> put("new/" + number, "2,2999-01-01\n"));
        put("new/odd", "three,2999-01-01\n4,2020-08-21\n");
        load("new/", COLUMNS, "table: m, max_bad_records: 1, time_partitioning: {field: v, expiration_ms: 86400000}");

        NodeReport report = shop.run();

        assertThat(report.message()).isEqualTo("append; files: 61, rows read: 62, rejected: 2");
        assertThat(keys("m")).hasSize(60).containsOnly("2");
        S3Path rejects = S3Path.parse(report.warnings().getFirst().replaceFirst(".* listed in (\\S+)\\. .*", "$1"));
        assertThat(new String(TestStack.STORE.read(rejects.resolve("2.jsonl")), UTF_8))
                .hasLineCount(2)
                .contains("three", "has expired");
    }

    @Test
    void aDecoratorFollowsTheRunKeyAndConfinesTheBackup() {
        load("a", "", "table: m$%Y%m%d, mode: replace_backup, table_old: m_old$%Y%m%d");
        List<String> times =
                List.of("2020-08-20T03:00:00Z", "2020-08-21T03:00:00Z", "2020-08-20T04:00:00Z", "2020-08-21T04:00:00Z");
        for (String time : times) {
            put("a", "k\n" + times.indexOf(time) + "\n");
            TestStack.execute(Json.text(Map.of("project", shop.deploy(), "runKey", time)));
        }
        assertThat(shop.sql("select * from m order by k")).containsExactly("2 2020-08-20", "3 2020-08-21");
        assertThat(keys("m_old")).containsExactly("0", "1");

        shop.succeeds("rollback", "m");

        assertThat(keys("m")).containsExactly("1", "2");
        assertThat(keys("m_old")).containsExactly("0");
    }

    @Test
    void aLargeJsonFileFillsRangesAndBucketsByItsSchemaFile() {
        String padding = "x".repeat(1000);
        put(
                "a",
                IntStream.range(0, 18_000)
                        .mapToObj(k -> "{\"k\": %d, \"v\": \"%s\", \"extra\": 1}%n".formatted(k, padding))
                        .collect(joining()));
        shop.write("loads/schema.json", """
                [{"name": "v", "type": "STRING"}, {"name": "k", "type": "INTEGER", "mode": "REQUIRED"}, {"name": "later", "type": "DATE"}]""");
        load("a", "type: jsonl", """
                table: m, schema_file: schema.json, ignore_unknown_values: true, clustering: {fields: [k]},
                  range_partitioning: {field: k, range: {start: 0, end: 15000, interval: 500}}""");

        assertThat(shop.run().batches()).isEqualTo(2);

        assertThat(Column.names(shop.table().allColumns())).containsExactly("v", "k", "later", "partition_range");
        assertThat(shop.sql("select count(distinct k), count(partition_range), max(partition_range) from m"))
                .containsExactly("18000 15000 14500");
    }
}
