package io.partita.simulation;

import static io.partita.sweep.Configs.APPEND;
import static io.partita.sweep.Configs.BY_K;
import static io.partita.sweep.Configs.EXPIRING;
import static io.partita.sweep.Configs.OVERWRITE;
import static io.partita.sweep.Configs.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.api.Command;
import io.partita.api.NodeReport;
import io.partita.api.RunOption;
import io.partita.api.RunReport;
import io.partita.fake.FakeAws;
import io.partita.sweep.Testbed;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiveStrategiesTest extends ModelTest {
    @Test
    void insertOverwriteReplacesOnlyTheOverlappingPartitionsWithOneQuery() {
        stack.model(OVERWRITE, TWO_ROWS);
        run(1);

        assertThat(run(2))
                .extracting(
                        NodeReport::rows,
                        NodeReport::partitionsCreated,
                        NodeReport::partitionsReplaced,
                        NodeReport::queries)
                .containsExactly(2L, 1, 1, 1);
        assertThat(rows()).containsExactly("1 1", "2 2", "3 2");
    }

    @Test
    void appendJoinsExistingPartitions() {
        stack.model(APPEND + BY_K, TWO_ROWS);
        run(1);

        assertThat(run(2).queries()).isOne();
        assertThat(rows()).containsExactly("1 1", "2 1", "2 2", "3 2");
        assertThat(stack.files()).isEqualTo(liveFiles());
    }

    @Test
    void insertOverwriteWithoutPartitionsIsRefusedBeforeItDoublesARow() {
        stack.model("materialized='incremental', incremental_strategy='insert_overwrite'", TWO_ROWS);
        run(1);

        assertThat(error(2)).contains("models/m.sql", "partitioned_by");
        assertThat(rows()).containsExactly("1 1", "2 1");
    }

    @Test
    void changedPartitionKeysAskForAFullRefresh() {
        stack.model(OVERWRITE, "select * from (values (1, 2, 3)) as t(v, j, k)");
        run(0);
        stack.model(
                "materialized='incremental', partitioned_by=['j', 'k']",
                "select * from (values (4, 5, 6)) as t(v, j, k)");

        assertThat(error(0)).contains("partition keys", "--full-refresh");
        assertThat(rows()).containsExactly("3 1");

        run(request(0).with(RunOption.FULL_REFRESH, true));
        assertThat(stack.catalog().partitionsOf(stack.table()).all())
                .singleElement()
                .satisfies(partition -> assertThat(partition.values()).containsExactly("5", "6"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", BY_K})
    void aTableHoldsOnlyTheLastRunsRows(String partitioning) {
        stack.model(TABLE + partitioning, TWO_ROWS);
        run(1);
        run(2);

        assertThat(rows()).containsExactly("2 2", "3 2");
        assertThat(stack.catalog().get(stack.table()).parameters()).containsEntry("classification", "parquet");
        assertThat(stack.catalog().tables(stack.table().database(), "")).containsOnlyKeys(stack.table());
    }

    @Test
    void isIncrementalIsFalseAtFirstAndOnAFullRefresh() {
        stack.model(APPEND + BY_K, """
                select {{ var('n') }} as v, k from unnest(array[1, 2 {{ ', 3' if var('n') > 1 }}]) t(k)
                {% if is_incremental() %} where not k in (select k from {{ this }}) {% endif %}""");
        run(1);
        run(2);
        assertThat(rows()).containsExactly("1 1", "2 1", "3 2");

        run(request(3).with(RunOption.FULL_REFRESH, true));
        assertThat(rows()).containsExactly("1 3", "2 3", "3 3");
    }

    @Test
    void everyQueryNamesItsModelAndRun() {
        stack.model(OVERWRITE + ", force_batch=true", TWO_ROWS);
        run(1);
        String run =
                run(Testbed.request(Command.HISTORY, 0)).history().getFirst().run();

        assertThat(stack.aws.queries.since(Instant.EPOCH))
                .hasSize(3)
                .allMatch(query -> query.sql().startsWith("-- partita {\"run\": \"" + run + "\", \"model\": \"m\"}\n"));
    }

    @Test
    void aRunsPageHasItsPartitionsAndBatchesThoughTheModelRetainsNothing() {
        stack.model(
                TABLE + BY_K + ", force_batch=true" + EXPIRING,
                "select * from (values (1, 'a/b+%'), (2, 'k{{ var('n') }}')) as t(id, k)");
        run(1);

        String run = stack.succeeds(request(2)).report().run();

        assertThat(new String(stack.store().read(RunReport.pageOf(FakeAws.SETTINGS.bucket(), run)), UTF_8))
                .contains("<code>k=a/b+%</code> replaced", "<code>k=k1</code> removed", "<code>k=k2</code> created")
                .contains("<title>spill: ", "<title>plan: ", "<title>batch 1: ");
    }
}
