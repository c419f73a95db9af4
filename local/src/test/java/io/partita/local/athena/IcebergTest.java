package io.partita.local.athena;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

class IcebergTest extends IcebergFixture {
    private static final String BY_K = "partitioning = ARRAY['k']";

    @Test
    void eachWriteCountsItsRowsAndKeepsTheHistory() {
        assertThat(written(iceberg("partitioning = ARRAY['bucket(id, 2)']", "SELECT 1 id, 'old' v")))
                .isOne();
        long first = metadata().path("current-snapshot-id").asLong();
        assertThat(written("INSERT INTO t VALUES (2, 'old'), (4, 'old')")).isEqualTo(2);
        assertThat(written("""
                MERGE INTO t USING (VALUES (2, 'new'), (3, 'new')) s(id, v) ON t.id = s.id
                WHEN MATCHED THEN UPDATE SET v = s.v WHEN NOT MATCHED THEN INSERT (id, v) VALUES (s.id, s.v)""")).isEqualTo(2);
        assertThat(written("UPDATE t SET v = 'newer' WHERE id = 3")).isOne();
        String beforeDelete = metadataLocation();
        assertThat(written("DELETE FROM t WHERE id = 1")).isOne();
        // Not current_timestamp, which the engine now and then refuses as not being in the past.
        Instant afterDelete = Instant.now().truncatedTo(ChronoUnit.MILLIS);

        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("2|new", "3|newer", "4|old");
        assertThat(rows("SELECT * FROM t FOR VERSION AS OF " + first)).containsExactly("1|old");
        assertThat(rows("""
                SELECT (SELECT count(*) FROM "t$snapshots"), (SELECT count(*) FROM "t$history"),
                  (SELECT count(*) FROM "t$partitions"), (SELECT count(*) > 2 FROM "t$files"),
                  (SELECT count(*) FROM t FOR TIMESTAMP AS OF from_iso8601_timestamp('%s'))""".formatted(afterDelete))).containsExactly("5|5|2|true|3");
        assertThat(run("SELECT max(v) FROM t").statistics().dataScannedInBytes())
                .isPositive();
        assertThat(table("t").parameters()).containsEntry("previous_metadata_location", beforeDelete);
        assertThat(files("t/metadata")).allMatch(key -> key.endsWith(".avro") || key.endsWith(".metadata.json"));
    }

    @Test
    void aCtasTakesAthenasPropertiesAndRegistersAsAthenaDoes() {
        run(iceberg("""
                partitioning = ARRAY['hour(ts)', 'month(d)', 'truncate("order", 2)', 'bucket("a b", 4)'], format = 'orc',
                write_compression = 'zlib', vacuum_max_snapshot_age_seconds = 60, vacuum_min_snapshots_to_keep = 3,
                vacuum_max_metadata_files_to_keep = 1, write_target_data_file_size_bytes = 1000000,
                optimize_rewrite_delete_file_threshold = 7""", """
                SELECT CAST(now() AS timestamp(6)) ts, current_date d, 'abc' "order", 1 "a b" WITH NO DATA"""));
        run("INSERT INTO t VALUES (TIMESTAMP '2026-01-01 10:00:00', DATE '2026-01-01', 'longer', 1)");
        run("INSERT INTO t SELECT * FROM t");

        Table entry = table("t");
        assertThat(entry.parameters())
                .containsOnlyKeys("table_type", "metadata_location", "previous_metadata_location")
                .containsEntry("table_type", "ICEBERG");
        assertThat(entry.storageDescriptor().location()).isEqualTo(folder + "/t");
        assertThat(entry.storageDescriptor().columns())
                .extracting(column -> column.name() + ":" + column.type())
                .containsExactly("ts:timestamp", "d:date", "order:string", "a b:int");
        assertThat(metadata().path("format-version").asInt()).isEqualTo(2);
        assertThat(metadata().path("properties").toString())
                .contains(
                        "\"history.expire.max-snapshot-age-ms\":\"60000\"",
                        "\"history.expire.min-snapshots-to-keep\":\"3\"",
                        "\"write.metadata.previous-versions-max\":\"1\"");
        assertThat(rows("SHOW TBLPROPERTIES t"))
                .contains(
                        "format\torc",
                        "write_compression\tzlib",
                        "write_target_data_file_size_bytes\t1000000",
                        "optimize_rewrite_delete_file_threshold\t7");
        assertThat(files("t/metadata"))
                .filteredOn(key -> key.endsWith(".metadata.json"))
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            partitioned_by = ARRAY['k']                 | partitioned_by
            external_location = 's3://b/t'              | external_location
            format_version = 2                          | format_version
            format = 'json'                             | JSON
            partitioning = ARRAY['void(k)']             | void(k)
            vacuum_min_snapshots_to_keep = 0            | vacuum_min_snapshots_to_keep
            optimize_rewrite_data_file_threshold = 50   | from 1 to 49
            """)
    void otherPropertiesAreRefused(String property, String named) {
        assertThat(refusal(iceberg(property, "SELECT 1 k"))).hasMessageContaining(named);
    }

    @Test
    void aCtasNeedsAnEmptyLocationAFittingCompressionAndTheColumnBeforeTheNumber() {
        assertThat(refusal("CREATE TABLE t WITH (table_type = 'ICEBERG', is_external = false) AS SELECT 1 k"))
                .hasMessageContaining("location");
        assertThat(failure(iceberg("write_compression = 'lz4'", "SELECT 1 k"))).contains("LZ4");
        assertThat(failure(iceberg("partitioning = ARRAY['bucket(4, k)']", "SELECT 1 k")))
                .contains("bucket(4, k)");
        put("t/data/left", "over");
        assertThat(failure(iceberg("", "SELECT 1 k"))).startsWith("ICEBERG_FILESYSTEM_ERROR: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TINYINT '1'                         | Iceberg: tinyint
            ARRAY[SMALLINT '1']                 | Iceberg: smallint
            CHAR 'a'                            | Iceberg: char(1)
            TIMESTAMP '2026-01-01 00:00:00.000' | Use timestamp(6)
            now()                               | timestamp(3) with time zone
            uuid()                              | Iceberg: uuid
            NULL                                | unknown
            """)
    void typesThatAthenasIcebergLacksAreNotWidened(String value, String named) {
        assertThat(failure(iceberg("", "SELECT " + value + " c"))).contains(named);
    }

    @Test
    void oneHundredPartitionsAreTheLimitOfEveryWrite() {
        String tooMany = "ICEBERG_TOO_MANY_OPEN_PARTITIONS: ";
        String merge = "MERGE INTO t USING (%s) s ON false WHEN NOT MATCHED THEN INSERT (id, k) VALUES (s.id, s.k)";

        assertThat(failure(iceberg(BY_K, keys(5000)))).startsWith(tooMany);
        run(iceberg(BY_K, keys(1) + " WITH NO DATA"));
        assertThat(failure("INSERT INTO t " + keys(101))).startsWith(tooMany);
        assertThat(failure(merge.formatted(keys(101)))).startsWith(tooMany);
        run(merge.formatted(keys(100)));
        assertThat(total("data-files")).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT iceberg.system.bucket(1, 16)",
                "DELETE FROM t WHERE \"system\".bucket(k, 16) = 1",
                "MERGE INTO t USING (SELECT system.bucket(1, 2) b) s ON true WHEN MATCHED THEN DELETE",
                "INSERT INTO t SELECT system.bucket(1, 2)",
                "SELECT * FROM \"t$properties\"",
                "SELECT * FROM iceberg.d.t"
            })
    void whatOnlyTrinoHasIsRefused(String sql) {
        assertThat(refusal(sql).getMessage()).containsAnyOf("not registered", "does not exist on Athena");
    }

    @Test
    void aFailedWriteLeavesItsFilesAndNeverTouchesGlue() throws Exception {
        run(iceberg(BY_K, "SELECT 1 id, 1 k"));
        Table before = table("t");

        for (String sql : List.of("INSERT INTO t VALUES (2, 2)", "UPDATE t SET id = 3")) {
            int files = files("t/data").size();
            failNextQuery();
            assertThat(failure(sql)).contains("injected");
            assertThat(files("t/data")).hasSizeGreaterThan(files);
        }
        failNextQuery();
        assertThat(failure("DELETE FROM t WHERE k = 1")).contains("injected");
        assertThat(table("t")).isEqualTo(before);
    }

    @Test
    void aFailedCtasLeavesFilesAndNoTable() throws Exception {
        failNextQuery();

        assertThat(failure(iceberg("", "SELECT 1 id"))).contains("injected");
        assertThat(files("t/data")).hasSize(1);
        assertThat(rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void entriesThatOthersRegisterOrRepointAreSeenAtOnce() {
        run(iceberg("", "SELECT 1 id"));
        put(
                "moved/metadata/00001-a.metadata.json",
                ((ObjectNode) metadata()).put("location", folder + "/moved").toString());
        GLUE.createTable(request -> request.databaseName(database)
                .tableInput(entry("shadow", folder + "/moved/metadata/00001-a.metadata.json")));

        run("INSERT INTO shadow VALUES 2");
        assertThat(files("moved/data")).hasSize(1);
        assertThat(rows("SELECT id FROM t")).containsExactly("1");
        GLUE.updateTable(request -> request.databaseName(database)
                .tableInput(entry("t", table("shadow").parameters().get("metadata_location"))));
        assertThat(rows("SELECT id FROM t")).containsExactlyInAnyOrder("1", "2");
    }

    private static TableInput entry(String name, String metadata) {
        return TableInput.builder()
                .name(name)
                .tableType("EXTERNAL_TABLE")
                .parameters(Map.of("table_type", "ICEBERG", "metadata_location", metadata))
                .build();
    }
}
