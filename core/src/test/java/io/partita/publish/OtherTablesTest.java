package io.partita.publish;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.catalog.Formats;
import io.partita.catalog.OfflineSwitch;
import io.partita.project.Storage;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OtherTablesTest {
    private static final S3Path LOCATION = S3Path.parse("s3://b/other");
    private static final TableDefinition PARTITIONED = TableDefinition.external(
            LOCATION, Formats.layout(Storage.DEFAULT, List.of()), List.of(new Column("k", "int")), Map.of());

    @Test
    void aPartitionedTableReadsItsLocationOnlyByProjection() {
        TableDefinition projected = PARTITIONED.withParameter("projection.enabled", "TRUE");

        assertThat(OtherTables.ownFolders(OfflineSwitch.taken(PARTITIONED))).isEmpty();
        assertThat(OtherTables.ownFolders(projected)).containsExactly(LOCATION);
        assertThat(OtherTables.ownFolders(projected.withParameter("storage.location.template", "s3://b/m/k=${k}/x")))
                .containsExactly(S3Path.parse("s3://b/m"));
    }

    @Test
    void anIcebergTableAlsoReadsWhereItsMetadataLies() {
        TableDefinition registered = PARTITIONED
                .withColumns(List.of(), List.of())
                .withParameter("metadata_location", "s3://b/m/metadata/1.metadata.json");

        assertThat(OtherTables.ownFolders(registered)).containsExactlyInAnyOrder(LOCATION, S3Path.parse("s3://b/m"));
    }

    @Test
    void manyPartitionsAreSummedUpByFewFoldersThatHoldThemAll() {
        Set<S3Path> folders = IntStream.range(0, 1000)
                .mapToObj(k -> k == 0 ? S3Path.parse("s3://b/m") : LOCATION.resolve("a=" + k % 50 + "/k=" + k))
                .collect(toSet());

        assertThat(OtherTables.few(folders)).containsExactlyInAnyOrder(LOCATION, S3Path.parse("s3://b/m"));
    }
}
