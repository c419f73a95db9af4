package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import io.partita.base.TableName;
import io.partita.local.gateway.CallListener;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetentionTest extends ShopTest {
    private static final String NO_RETENTION = ", meta={'retain_hours': 0}";

    @Test
    void expiryLeavesOnlyTheFilesThatAreRead() {
        shop.model(OVERWRITE + NO_RETENTION, TWO_ROWS).run(1);

        shop.run(2);

        assertThat(shop.files()).hasSize(3).isEqualTo(shop.liveFiles());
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
}
