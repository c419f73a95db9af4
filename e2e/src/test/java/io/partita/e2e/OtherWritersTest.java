package io.partita.e2e;

import static io.partita.e2e.TestStack.AWS;
import static io.partita.e2e.TestStack.CATALOG;
import static io.partita.e2e.TestStack.STORE;
import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.PartitaException;
import io.partita.spi.Extras;
import io.partita.spi.Partition;
import io.partita.spi.Partitions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.glue.model.Order;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.Table;

/** Hive tables that others write, read and annotate too. */
class OtherWritersTest extends ShopTest {
    @Test
    void noInsertBringsRetiredFilesBack() {
        shop.sql(
                "create table m with (external_location = '%s', partitioned_by = array['k']) as select 0 v, k from unnest(sequence(0, 1)) t(k)"
                        .formatted(shop.dataDir.resolve(shop.database + "/m")));
        shop.model(OVERWRITE, TWO_ROWS)
                .model(
                        "hooked",
                        TABLE + BY_K + ", s3_data_naming='table', post_hook='insert into {{ this }} values (9, 9)'",
                        TWO_ROWS)
                .run(1);
        shop.run(2);

        shop.sql("alter table m drop partition (k = 1)");
        shop.sql("msck repair table m");
        shop.sql("insert into m values (7, 1)");

        assertThat(rows()).containsExactly("0 0", "1 7", "2 2", "3 2");
        assertThat(shop.sql("select k, v from hooked order by k")).containsExactly("2 2", "3 2", "9 9");
    }

    @Test
    void anInsertUpToTheLastMomentStopsAnOverwriteAndIsKept() {
        shop.model(OVERWRITE, TWO_ROWS).run(1);

        String beforeThePlan = after("GetQueryResults", "insert into m values (7, 2)", () -> shop.error(2));
        String beforeTheSwap = after(
                "BatchGetPartition",
                "insert into m values (8, 2)",
                () -> after("BatchCreatePartition", "insert into m values (9, 2), (9, 3)", () -> shop.error(2)));

        assertThat(List.of(beforeThePlan, beforeTheSwap)).allMatch(error -> error.contains("Someone else has written"));
        assertThat(rows()).containsExactly("1 1", "2 1", "2 7", "2 8", "2 9", "3 9");
    }

    @Test
    void readersOfATableThatIsMadeAnewGetAllOfItOrAnErrorAndItKeepsItsOwner() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        String rows = "select 1 as v, k from unnest(sequence(1, 2)) t(k)";
        TestStack.watchingCalls(
                (call, _) -> {
                    if (call.mutating() && call.service().equals("glue") && TestStack.isFromAFunction(call)) {
                        seen.add(count());
                    }
                },
                () -> {
                    shop.model(TABLE + BY_K, rows).run();
                    annotate();
                    shop.model(TABLE + ", partitioned_by=['v']", "select k, v from (" + rows + ")")
                            .run();
                    shop.model(ICEBERG + TABLE, rows).run();
                    return shop.succeeds("rollback", "m");
                });

        assertThat(seen).containsExactlyInAnyOrder("2", "absent", "offline");
        assertThat(count()).isEqualTo("2");
        assertThat(entry().owner()).isEqualTo("sales");
        assertThat(entry().parameters())
                .containsEntry("team", "sales")
                .doesNotContainKeys("table_type", "projection.enabled");
    }

    @Test
    void anUpdateKeepsWhatOthersHavePutInTheEntryAndInItsPartitions() {
        shop.model(
                        OVERWRITE + ", on_schema_change='append_new_columns'",
                        "select {{ var('n') }} as v, {{ '1 as w,' if var('n') > 1 }} 1 as k")
                .run(1);
        annotate();
        Partitions partitions = CATALOG.partitionsOf(shop.model);
        Partition one = partitions.all().getFirst();
        Extras sorted = new Extras(
                "{\"storageDescriptor\": {\"sortColumns\": [{\"column\": \"v\", \"sortOrder\": 1}]}}", Map.of());
        partitions.update(
                List.of(new Partition(one.values(), one.location(), one.layout(), Map.of("checked", "yes"), sorted)));

        after("GetQueryResults", "alter table m set tblproperties ('meanwhile' = 'yes')", () -> shop.run(2));

        Table entry = entry();
        assertThat(entry).extracting(Table::owner, Table::retention).containsExactly("sales", 7);
        assertThat(entry.parameters()).containsKeys("team", "meanwhile");
        assertThat(entry.storageDescriptor().columns())
                .hasSize(2)
                .first()
                .matches(column -> column.parameters().containsKey("pii"));
        var partition = AWS.glue()
                .getPartition(
                        get -> get.databaseName(shop.database).tableName("m").partitionValues("1"))
                .partition();
        assertThat(partition.parameters()).containsKey("checked");
        assertThat(List.of(entry.storageDescriptor(), partition.storageDescriptor()))
                .allMatch(storage -> storage.sortColumns().size() == 1);
    }

    @Test
    void aViewWithADescriptionIsRead() {
        shop.model("materialized='view', persist_docs={'relation': true}", "select 1 v, 1 k")
                .write("models/m.yml", "models: [{name: m, description: Orders}]")
                .run();

        assertThat(rows()).containsExactly("1 1");
        assertThat(entry().description()).isEqualTo("Orders");
    }

    @Test
    void aStagedFileThatGoesMissingFailsTheCountOfAnUnbatchedRun() {
        shop.model(OVERWRITE, TWO_ROWS);
        Runnable loss = () -> STORE.delete(shop.files().stream().limit(1).toList());

        assertThat(after("GetQueryResults", loss, () -> shop.error(1))).contains("gave 2 rows", "files hold 1");
        assertThat(shop.tables()).isEmpty();
    }

    private <T> T after(String operation, String statement, Supplier<T> work) {
        return after(operation, () -> shop.sql(statement), work);
    }

    /** Acts once the pipeline has first made a call, and before it has the reply. */
    private <T> T after(String operation, Runnable act, Supplier<T> work) {
        AtomicBoolean due = new AtomicBoolean(true);
        T result = TestStack.watchingCalls(
                (call, _) -> {
                    if (call.operation().equals(operation) && TestStack.isFromAFunction(call) && due.getAndSet(false)) {
                        act.run();
                    }
                },
                work);
        assertThat(due).isFalse();
        return result;
    }

    private String count() {
        try {
            return shop.sql("select count(*) from m").getFirst();
        } catch (PartitaException refused) {
            String message = refused.getMessage();
            return message.contains("registering its partitions")
                    ? "offline"
                    : message.contains("does not exist") ? "absent" : message;
        }
    }

    private Table entry() {
        return AWS.glue()
                .getTable(get -> get.databaseName(shop.database).name("m"))
                .table();
    }

    private void annotate() {
        Table old = entry();
        StorageDescriptor storage = old.storageDescriptor()
                .copy(descriptor -> descriptor
                        .sortColumns(Order.builder().column("v").sortOrder(1).build())
                        .columns(old.storageDescriptor()
                                .columns()
                                .getFirst()
                                .copy(column -> column.parameters(Map.of("pii", "no")))));
        Map<String, String> parameters =
                shop.table().withParameter("team", "sales").parameters();
        AWS.glue()
                .updateTable(update -> update.databaseName(shop.database)
                        .tableInput(table -> table.name("m")
                                .owner("sales")
                                .retention(7)
                                .tableType(old.tableType())
                                .parameters(parameters)
                                .partitionKeys(old.partitionKeys())
                                .storageDescriptor(storage)));
    }
}
