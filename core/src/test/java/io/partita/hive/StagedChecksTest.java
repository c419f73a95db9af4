package io.partita.hive;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.Formats;
import io.partita.journal.Action;
import io.partita.project.Materialization;
import io.partita.project.NodeConfig;
import io.partita.project.Storage;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.Plans;
import io.partita.table.PublishTerms;
import io.partita.table.Staging;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The checks that stand between a wrong batch and the live table. A correct engine never trips them. */
class StagedChecksTest {
    private static final S3Path FOLDER = S3Path.parse("s3://b/m");
    private static final TableDefinition TABLE = TableDefinition.external(
            FOLDER,
            Formats.layout(Storage.DEFAULT, List.of(new Column("v", "int"))),
            List.of(new Column("k", "int")),
            Map.of());

    private static Part part(String name, long rows, String key) {
        return new Part(
                TABLE,
                FOLDER.resolve(name),
                rows,
                1,
                List.of(new Part.Piece(List.of(key), FOLDER.resolve(name) + "/k=" + key)));
    }

    @Test
    void batchesMustAddUpToTheSpill() {
        List<Part> parts = List.of(part("a", 4, "1"), part("b", 5, "2"));

        assertThatThrownBy(() -> new Staging(TABLE, 2, 10, true).requireAllRows(parts))
                .isInstanceOf(PartitaException.class)
                .hasMessageContainingAll("10 rows", "wrote 9");
    }

    @Test
    void aPartitionInTwoBatchesFailsTheRun() {
        Job job = new Job(
                new TableName("db", "m"),
                NodeConfig.defaults(Materialization.TABLE),
                Action.CREATE,
                null,
                FOLDER,
                FOLDER,
                FOLDER,
                null,
                Job.Select.of(""),
                PublishTerms.NONE);
        List<Part> parts = List.of(part("a", 1, "7"), part("b", 1, "7"));
        HivePlanner planner = new HivePlanner(
                job, TABLE, new Plans.Staged(new Staging(TABLE, 2, 2, true), parts, null, List.of()), List.of());

        assertThatThrownBy(() -> planner.plan(Instant.EPOCH))
                .isInstanceOf(PartitaException.class)
                .hasMessageContaining("[7] was written twice");
    }
}
