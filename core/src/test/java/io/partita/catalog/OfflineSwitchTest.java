package io.partita.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.project.Placement;
import io.partita.project.Storage;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OfflineSwitchTest {
    private static final TableName NAME = new TableName("db", "m");
    private static final TableDefinition TABLE = TableDefinition.external(
            S3Path.parse("s3://stack/data/db/m"),
            Formats.layout(Storage.DEFAULT, List.of()),
            List.of(new Column("k", "int")),
            Map.of("projection.enabled", "false", "projection.k.type", "integer", "team", "sales"));

    @Test
    void noKeyHasAProjectionWhileTheTableIsOfflineAndAllComeBackAfter() {
        TableDefinition offline = OfflineSwitch.taken(TABLE);

        assertThat(offline.parameters())
                .containsEntry("projection.enabled", "true")
                .doesNotContainKey("projection.k.type");
        assertThat(OfflineSwitch.lifted(OfflineSwitch.taken(offline))).isEqualTo(TABLE);
    }

    @Test
    void aTableThatWasLeftOfflineCanBeRebuiltButNotAddedTo() {
        TableDefinition offline = OfflineSwitch.taken(TABLE);

        LiveTable.requireOurs(NAME, offline, new DataHome(NAME, Placement.DEFAULT, "stack"), List.of());
        assertThatThrownBy(() -> LiveTable.requireExtendable(NAME, offline, Storage.DEFAULT, _ -> {}))
                .hasMessageContainingAll("lacks some of its partitions", "--full-refresh");
    }
}
