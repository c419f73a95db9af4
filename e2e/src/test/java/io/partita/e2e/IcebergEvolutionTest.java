package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.S3Path;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Changes to the columns of an Iceberg table. */
class IcebergEvolutionTest extends ShopTest {
    private static final String SYNC = ICEBERG + APPEND + ", on_schema_change='sync_all_columns'";

    @Test
    void columnsAreAddedDroppedRenamedMovedAndWidenedInMetadataAloneAndRolledBack() {
        String config =
                SYNC + ", partitioned_by=['truncate(%s, 10)'], meta={'renamed_columns': {'id': 'key', 'key': 'order'}}";
        shop.model(
                        config.formatted("id"),
                        "select 1 as id, real '0.5' as f, cast(1.25 as decimal(5, 2)) as d, 'x' as gone")
                .run();
        List<String> before = columns();
        Set<S3Path> data = dataFiles();

        shop.model(config.formatted("order"), """
                select cast(null as row(a int, b array(varchar))) as s, cast(0 as decimal(9, 2)) as d, 0e0 as f, bigint '0' as "order"
                where false""");
        assertThat(shop.run().message())
                .contains("rename id to order", "widen order from int to bigint", "drop gone", "add s");
        assertThat(columns())
                .containsExactly("s struct<a:int,b:array<string>>", "d decimal(9,2)", "f double", "order bigint");
        assertThat(shop.sql("select * from m")).containsExactly("null 1.25 0.5 1");
        assertThat(dataFiles()).isEqualTo(data);

        shop.succeeds("rollback", "m");
        assertThat(columns()).isEqualTo(before);
        assertThat(shop.sql("select * from m")).containsExactly("1 0.5 1.25 x");
    }

    @Test
    void aColumnThatComesBackDoesNotBringItsOldValues() {
        shop.model(SYNC, "select 1 as id, 'old' as note").run();
        shop.model(SYNC, "select 2 as id").run();
        shop.model(SYNC, "select 3 as id, 'new' as note").run();

        assertThat(shop.sql("select * from m order by id")).containsExactly("1 null", "2 null", "3 new");
    }

    @Test
    void fieldsOfStructsMatchByName() {
        String config = ICEBERG + APPEND + ", on_schema_change='append_new_columns'";
        shop.model(config, "select 1 as id, array[cast(row(1, 2, 3) as row(a int, b int, c int))] as items")
                .run();
        shop.model(config, "select array[cast(row(20, 10, 40) as row(b bigint, a int, d int)), null] as items, 2 as id")
                .run();

        assertThat(
                        shop.sql(
                                "select id, items[1].a, items[1].b, items[1].c, items[1].d, element_at(items, -1) is null from m order by id"))
                .containsExactly("1 1 2 3 null false", "2 10 20 null 40 true");
        assertThat(columns()).contains("items array<struct<a:int,b:bigint,c:int,d:int>>");
    }

    @Test
    void aChangeThatIsRefusedChangesNothing() {
        shop.model(SYNC, "select 1 as id, 'a' as v").run();
        TableDefinition before = shop.table();

        shop.model(SYNC, "select 1.5e0 as id, 'a' as v, 2 as extra");
        assertThat(shop.error(0)).contains("id was int and is now double", "Cast it to integer", "--full-refresh");
        assertThat(shop.table()).isEqualTo(before);
    }

    private List<String> columns() {
        return shop.table().allColumns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    private Set<S3Path> dataFiles() {
        return shop.files().stream()
                .filter(file -> file.key().contains("/data/") && !file.key().contains("/metadata/"))
                .collect(Collectors.toSet());
    }
}
