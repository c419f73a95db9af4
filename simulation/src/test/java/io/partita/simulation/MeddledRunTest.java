package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.BATCHED;
import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.OVERWRITE;
import static io.partita.sweep.Configs.PROJECTED;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.partita.base.Json;
import io.partita.base.S3Path;
import io.partita.fake.FakeAws;
import io.partita.spi.ObjectStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Someone else changes a Hive table, or its stored plans, while the run is under way. */
class MeddledRunTest extends ModelTest {
    @Test
    void anInsertStopsTheRebuildOfAnUnpartitionedTableAndIsKept() {
        stack.model(TABLE, TWO_ROWS);
        run(1);

        String error = stack.onEntering(
                "prepare-publish", () -> stack.sql("insert into m (v, k) values (7, 2)"), () -> error(2));

        assertThat(error).contains("Someone else has written");
        assertThat(rows()).containsExactly("1 1", "2 1", "2 7");
    }

    @Test
    void aPartitionThatSomeoneElseCreatesMidwayAbortsThePublishAndStays() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);

        String error = stack.onEntering(
                "batch-create-partitions", () -> stack.sql("insert into m (v, k) values (99, 3)"), () -> error(2));

        assertThat(error).contains("undone", "someone else");
        assertThat(rows()).containsExactly("1 1", "2 1", "3 99");
    }

    @ParameterizedTest
    @ValueSource(strings = {TABLE, TABLE + BY_K, APPEND + BY_K, OVERWRITE, OVERWRITE + BATCHED, OVERWRITE + PROJECTED})
    void aStagedFileThatSomeoneDeletesStopsThePublish(String config) {
        stack.model(config, TWO_ROWS);
        run(1);
        Set<S3Path> before = stack.files();
        Runnable deleteOne = () -> stack.store()
                .delete(List.of(
                        Sets.difference(stack.files(), before).iterator().next()));

        String error = stack.onEntering("prepare-publish", deleteOne, () -> error(2));

        assertThat(error).contains("1 of the", "have gone", "Nothing was published");
        assertThat(rows()).containsExactly("1 1", "2 1");
        run(2);
        assertThat(rows()).contains("2 2", "3 2");
    }

    @Test
    void plansOfFormatVersion1AreFinishedAndRolledBack() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);
        Runnable downgrade = () -> assertThat(stack.store().list(new S3Path(FakeAws.SETTINGS.bucket(), "journals")))
                .map(ObjectStore.Listed::path)
                .filteredOn(file -> file.name().endsWith(".gz"))
                .hasSize(2)
                .allSatisfy(file ->
                        stack.store().write(file, asVersion1(stack.store().read(file))));

        stack.onEntering("batch-create-partitions", downgrade, () -> run(2));
        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");

        run(rollback());
        assertThat(rows()).containsExactly("1 1", "2 1");
        run(rollback());
        assertThat(stack.catalog().find(stack.table())).isEmpty();
    }

    private static byte[] asVersion1(byte[] stored) {
        ByteArrayOutputStream older = new ByteArrayOutputStream();
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(stored));
                OutputStream out = new GZIPOutputStream(older)) {
            ObjectNode plan = ((ObjectNode) Json.MAPPER.readTree(in)).put("formatVersion", 1);
            List.of("knownFiles", "extras")
                    .forEach(added -> plan.findParents(added).forEach(parent -> ((ObjectNode) parent).remove(added)));
            out.write(Json.bytes(plan));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return older.toByteArray();
    }
}
