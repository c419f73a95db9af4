package io.partita.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.partita.base.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project of its own, and checks that no run leaves a staging table behind. */
abstract class ShopTest {
    static final String TABLE = "materialized='table'";
    static final String ICEBERG = "table_type='iceberg', ";
    static final String MERGE = "materialized='incremental', incremental_strategy='merge'";
    static final String BY_K = ", partitioned_by=['k']";
    static final String OVERWRITE = "materialized='incremental', incremental_strategy='insert_overwrite'" + BY_K;
    static final String APPEND = "materialized='incremental', incremental_strategy='append'";

    /** With n = 1: the rows (1, 1) and (1, 2). Each further n overlaps the last in one partition. */
    static final String TWO_ROWS =
            "select {{ var('n') }} as v, k from unnest(sequence({{ var('n') }}, {{ var('n') }} + 1)) t(k)";

    Shop shop;

    @BeforeEach
    void createShop(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @AfterEach
    void leavesNoStagingTable() {
        Set<TableName> left = TestStack.stagingTables();
        TestStack.CATALOG.unregister(left);
        assertThat(left).isEmpty();
    }

    /** Expiry looks through every database, so those of earlier tests would slow each run down. */
    @AfterEach
    void dropDatabases() {
        TestStack.CATALOG.databases().stream()
                .filter(name -> name.equals(shop.database) || name.startsWith(shop.database + "_"))
                .forEach(name -> TestStack.AWS.glue().deleteDatabase(request -> request.name(name)));
    }

    /** The rows of {@code m} as "k v", in order. */
    List<String> rows() {
        return rowsIn("m");
    }

    List<String> rowsIn(String table) {
        return shop.sql("select k, v from " + table + " order by k, v");
    }
}
