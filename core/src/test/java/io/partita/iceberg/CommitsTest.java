package io.partita.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.base.Json;
import io.partita.base.S3Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class CommitsTest {
    private static final S3Path HOME = new S3Path("lake", "t");
    private static final Schema SCHEMA = new Schema(Types.NestedField.optional(1, "k", Types.LongType.get()));

    /** All that is written stays in memory, so it needs no store. */
    private final MetadataFiles files = new MetadataFiles(null);

    @Test
    void commitsAreNotOverlookedWhenTheirChildHasForgottenItsParent() {
        Draft draft = create(PartitionSpec.builderFor(SCHEMA).identity("k").build());
        long first = append(draft, "k=1");
        long second = append(draft, "k=2");
        append(draft, "k=3");
        assertThat(changedSince(first, draft.current())).contains(Set.of(List.of("2"), List.of("3")));

        JsonNode json = Json.read(
                TableMetadataParser.toJson(TableMetadata.buildFrom(draft.current())
                        .removeSnapshots(List.of(second))
                        .build()),
                JsonNode.class);
        json.path("snapshots").forEach(snapshot -> ((ObjectNode) snapshot).remove("parent-snapshot-id"));
        TableMetadata expired = TableMetadataParser.fromJson(json.toString());

        assertThat(changedSince(first, expired)).isEmpty();
        assertThat(changedSince(null, expired)).isEmpty();
    }

    @Test
    void aCommitWithoutFilesChangesNothing() {
        Draft draft = create(PartitionSpec.unpartitioned());
        long first = append(draft, "");

        draft.table().newAppend().commit();
        assertThat(draft.current().snapshots()).hasSize(2);
        assertThat(changedSince(first, draft.current())).contains(Set.of());

        append(draft, "");
        assertThat(changedSince(first, draft.current())).isEmpty();
    }

    private Draft create(PartitionSpec spec) {
        return new Draft(TableMetadata.newTableMetadata(SCHEMA, spec, HOME.toString(), Map.of()), files, HOME);
    }

    private static long append(Draft draft, String partition) {
        draft.table()
                .newAppend()
                .appendFile(DataFiles.builder(draft.current().spec())
                        .withPath(HOME.resolve(draft.current().snapshots().size() + ".parquet")
                                .toString())
                        .withPartitionPath(partition)
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();
        return draft.current().currentSnapshot().snapshotId();
    }

    private Optional<Set<List<String>>> changedSince(Long earlier, TableMetadata table) {
        return new Commits(table, files).changedSince(earlier);
    }
}
