package io.partita.simulation;

import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.EXPIRING;
import static io.partita.sweep.Configs.OVERWRITE;
import static io.partita.sweep.Configs.TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a Hive table's files go, and what becomes of those that are there already. */
class LocationsTest extends ModelTest {
    private static final String ONE_ROW = "select 0 as v, k from unnest(array[0]) t(k)";

    private final S3Path dataDir = stack.root().resolve("data");

    private TableDefinition entry() {
        return stack.catalog().get(stack.table());
    }

    private void createAt(S3Path location) {
        stack.sql("create table m with (external_location = '%s') as %s".formatted(location, ONE_ROW));
    }

    @ParameterizedTest
    @CsvSource({
        "table, m/",
        "table_unique, m/2",
        "schema_table, shop-db/m/",
        "schema_table_unique, shop-db/m/2",
        "unique, 2"
    })
    void dataNamingDecidesTheLocation(String naming, String start) {
        stack.model(TABLE + BY_K + ", s3_data_naming='" + naming + "'", TWO_ROWS);
        run(1);
        run(2);

        assertThat(entry().location()).startsWith(dataDir.folderUri() + start);
        assertThat(liveFiles()).hasSize(2).allMatch(entry().folder().orElseThrow()::contains);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", BY_K})
    void anExternalLocationHoldsTheFiles(String partitioning) {
        S3Path location = stack.root().resolve("it's here");
        stack.model(TABLE + partitioning + ", external_location=\"" + location + "/\"", TWO_ROWS);
        run(1);
        run(2);

        assertThat(rows()).containsExactly("2 2", "3 2");
        assertThat(stack.store().list(stack.root())).isNotEmpty().allMatch(file -> location.contains(file.path()));
    }

    @Test
    void aPartitionedTableThatDbtBuiltIsTakenOverInPlace() {
        S3Path location = dataDir.resolve("shop-db/m/" + UUID.randomUUID());
        stack.sql(
                "create table m with (external_location = '%s', partitioned_by = array['k']) as select 0 as v, k from unnest(array[0, 1]) t(k)"
                        .formatted(location));
        stack.model(OVERWRITE + EXPIRING, TWO_ROWS);

        run(1);

        assertThat(rows()).containsExactly("0 0", "1 1", "2 1");
        assertThat(liveFiles()).allMatch(location::contains);
        assertThat(stack.files()).isEqualTo(liveFiles());
    }

    @Test
    void anUnpartitionedTableThatFillsItsHomeNeverReadsStagedFiles() {
        createAt(dataDir.resolve("m"));
        stack.model(TABLE + ", s3_data_naming='table'", TWO_ROWS);
        run(1);
        run(2);
        run(rollback());
        run(rollback());

        assertThat(rows()).containsExactly("0 0");
    }

    @Test
    void aPartitionSpelledWithALeadingZeroIsOverwrittenRatherThanDoubled() {
        stack.model(OVERWRITE, "select 0 as v, cast(k as bigint) as k from unnest(array[9]) t(k)");
        run(0);
        Partitions partitions = stack.catalog().partitionsOf(stack.table());
        Partition nine = partitions.all().getFirst();
        partitions.unregister(List.of(nine.values()));
        partitions.create(List.of(new Partition(List.of("01"), nine.location(), nine.layout(), Map.of())));
        stack.model(OVERWRITE, TWO_ROWS);

        run(1);

        assertThat(partitions.all())
                .extracting(partition -> partition.values().getFirst())
                .containsExactlyInAnyOrder("01", "2");
        assertThat(partitions.all()).noneMatch(partition -> partition.location().equals(nine.location()));
    }

    @Test
    void somebodyElsesTableIsLeftAlone() {
        createAt(stack.root().resolve("raw/m"));
        stack.model(TABLE, TWO_ROWS);

        assertThat(error(5)).contains("raw/m", "external_location");
        assertThat(rows()).containsExactly("0 0");
    }

    @Test
    void expirySparesFilesThatAreNotTheModels() {
        S3Path other = dataDir.resolve("other");
        stack.store().write(other.resolve("rows"), new byte[1]);
        stack.model(OVERWRITE + EXPIRING, TWO_ROWS);
        run(1);
        S3Path note = entry().folder().orElseThrow().resolve("README");
        stack.store().write(note, new byte[1]);
        stack.catalog()
                .partitionsOf(stack.table())
                .create(List.of(new Partition(List.of("3"), other.folderUri(), entry().layout(), Map.of())));

        assertThat(run(2).partitionsReplaced()).isEqualTo(2);

        assertThat(stack.files()).contains(note, other.resolve("rows"));
    }

    @Test
    void aFileThatReachesAFolderAfterItsRetirementDoesNotExpire() {
        stack.model(TABLE, TWO_ROWS);
        run(1);
        S3Path late = entry().folder().orElseThrow().resolve("late");
        run(2);
        stack.store().write(late, new byte[1]);
        stack.model(TABLE + EXPIRING, TWO_ROWS);

        assertThat(run(3).warnings()).anyMatch(warning -> warning.contains(late.toString()));

        assertThat(stack.files())
                .filteredOn(file -> !entry().folder().orElseThrow().contains(file))
                .containsExactly(late);
    }
}
