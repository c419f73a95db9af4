package io.partita.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import io.partita.api.LocalNames;
import io.partita.api.NodeReport;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.local.gateway.CallListener;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest extends ShopTest {
    private static final String NO_RETENTION = ", meta={'retain_hours': 0}";

    @Test
    void rollbackGoesNewestFirstAndHistoryShowsIt() {
        shop.model(OVERWRITE, TWO_ROWS).run(1);
        shop.run(2);
        shop.run(3);

        shop.succeeds("rollback", "m");
        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
        shop.succeeds("rollback", "m");
        assertThat(rows()).containsExactly("1 1", "2 1");
        assertThat(shop.succeeds("history", "m").node("m").history())
                .extracting(run -> run.action() + " " + run.state())
                .containsExactly("overwrite rolled back", "overwrite rolled back", "create published");

        shop.succeeds("rollback", "m");
        assertThat(shop.tables()).isEmpty();
        assertThat(shop.fails("rollback", "m").node("m").error()).contains("no published run");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert into m values (9, 2)",
                "insert into m values (9, 9)",
                "alter table m drop partition (k = 1)"
            })
    void rollbackIsRefusedAfterAWriteBySomeoneElse(String statement) {
        shop.model(OVERWRITE, TWO_ROWS).run(1);
        shop.run(2);
        shop.sql(statement);
        List<String> before = rows();

        assertThat(shop.fails("rollback", "m").node("m").error()).contains("someone else");
        assertThat(rows()).isEqualTo(before);
    }

    @Test
    void replacedFilesStayUntilTheyExpireAndThenRollbackIsRefused() {
        shop.model(OVERWRITE, TWO_ROWS).run(1);
        Set<S3Path> first = shop.files();
        shop.run(2);
        assertThat(shop.files()).containsAll(first);

        shop.model(OVERWRITE + NO_RETENTION, TWO_ROWS).run(3);

        assertThat(shop.files()).isEqualTo(shop.liveFiles());
        assertThat(rows()).containsExactly("1 1", "2 2", "3 3", "4 3");
        assertThat(shop.fails("rollback", "m").node("m").error()).contains("expired", "retain_hours");
    }

    @Test
    void expirySparesFilesThatAreNotTheModels() {
        S3Path other = shop.dataDir.resolve("other");
        TestStack.STORE.write(other.resolve("rows"), new byte[1]);
        shop.model(OVERWRITE + NO_RETENTION, TWO_ROWS).run(1);
        S3Path note = shop.table().folder().orElseThrow().resolve("README");
        TestStack.STORE.write(note, new byte[1]);
        shop.sql("alter table m add partition (k = 3) location '%s'".formatted(other.folderUri()));

        shop.run(2);

        assertThat(shop.files()).contains(note, other.resolve("rows"));
    }

    @Test
    void expirySparesWhatTablesAndPartitionsOfAnyDatabasePointToAndLooksOnceARun() {
        String elsewhere = shop.database + "-archive";
        TestStack.CATALOG.createDatabaseIfAbsent(elsewhere);
        shop.model(OVERWRITE, TWO_ROWS).model("whole", TABLE, TWO_ROWS).run(1);
        TableName archive = new TableName(elsewhere, "archive");
        TestStack.CATALOG.createIfAbsent(archive, shop.table().at(shop.root.resolve("archive")));
        TestStack.CATALOG
                .partitionsOf(archive)
                .create(TestStack.CATALOG.partitionsOf(shop.model).all());
        TestStack.CATALOG.createIfAbsent(
                new TableName(elsewhere, "copy"), TestStack.CATALOG.get(new TableName(shop.database, "whole")));
        AtomicInteger looks = new AtomicInteger();
        CallListener counting = (call, _) -> looks.addAndGet(
                call.operation().equals("GetDatabases") && !call.text().contains("NextToken") ? 1 : 0);
        TestStack.watchingCalls(counting, () -> shop.run(2));
        assertThat(looks).as("nothing is due").hasValue(0);

        // These runs fail, so all that is due was retired before the first of them looks.
        shop.model(OVERWRITE + NO_RETENTION, "select nope").model("whole", TABLE + NO_RETENTION, "select nope");
        Path profile = shop.folder.resolve("profiles.yml");
        shop.write("profiles.yml", contentOf(profile.toFile()).replace("threads: 4", "threads: 1"));
        Shop.Ended ended = TestStack.watchingCalls(counting, () -> shop.fails("run"));

        assertThat(looks).hasValue(1);
        assertThat(ended.node("m").warnings()).anyMatch(warning -> warning.contains("archive points to them"));
        assertThat(TestStack.sql("select (select sum(v) from archive), sum(v) from copy", elsewhere))
                .containsExactly("2 2");
    }

    @Test
    void maintenanceSparesWhatAPartitionInAnotherDatabasePointsTo() {
        String elsewhere = shop.database + "-guests";
        TestStack.CATALOG.createDatabaseIfAbsent(elsewhere);
        shop.model(ICEBERG + TABLE, TWO_ROWS).run(1);
        TestStack.sql(
                "create external table guest (v int) partitioned by (k int) location '%s'"
                        .formatted(shop.root.resolve("guest")),
                elsewhere);
        TestStack.sql(
                "alter table guest add partition (k = 1) location '%s/data'"
                        .formatted(shop.table().folder().orElseThrow()),
                elsewhere);

        assertThat(shop.fails("maintain", "--vars", "{n: 1}").node("m").error()).contains("guest", "VACUUM");
    }

    @Test
    void aPublishedRunKeyIsSkippedUntilItsRunIsRolledBack() {
        shop.model(APPEND + BY_K, TWO_ROWS).run(1, "--run-key", "monday");
        shop.run(2, "--run-key", "tuesday");

        assertThat(shop.run(1, "--run-key", "monday").status()).isEqualTo(NodeReport.Status.SKIPPED);
        assertThat(rows()).hasSize(4);

        shop.succeeds("rollback", "m");
        assertThat(shop.run(2, "--run-key", "tuesday").status()).isEqualTo(NodeReport.Status.SUCCESS);
        assertThat(rows()).hasSize(4);
    }

    @Test
    void aJournalOfALaterReleaseIsRefusedAndLeftAsItIs() {
        S3Path journal = new S3Path(LocalNames.BUCKET, "journals/" + shop.database + "/m/journal.json");
        byte[] content = "{\"formatVersion\": 3, \"entries\": 7}".getBytes(UTF_8);
        TestStack.STORE.write(journal, content);

        assertThat(shop.model(TABLE, TWO_ROWS).error(1)).contains("format version 3", journal.toString());
        assertThat(TestStack.STORE.read(journal)).isEqualTo(content);
    }
}
