package io.partita.e2e;

import static io.partita.e2e.ShopTest.APPEND;
import static io.partita.e2e.ShopTest.BY_K;
import static io.partita.e2e.ShopTest.ICEBERG;
import static io.partita.e2e.ShopTest.MERGE;
import static io.partita.e2e.ShopTest.OVERWRITE;
import static io.partita.e2e.ShopTest.TABLE;

import java.util.List;

/** The ways of changing a table that the crash sweep goes through. */
enum Way {
    APPEND_TO_PARTITIONS(APPEND + BY_K),
    APPEND_UNPARTITIONED(APPEND),
    APPEND_IN_BATCHES(APPEND + BY_K + Way.BATCHED),
    OVERWRITE_AND_EXPIRE(OVERWRITE + ", meta={'retain_hours': 0}"),
    OVERWRITE_IN_BATCHES(OVERWRITE + Way.BATCHED),
    REBUILD_PARTITIONS(TABLE + BY_K),
    REBUILD_UNPARTITIONED(TABLE),
    PARTITION_THE_TABLE(TABLE + Way.BY_TURNS),
    UNPARTITION_THE_TABLE(TABLE + Way.BY_TURNS),
    ROLL_BACK(OVERWRITE),
    LOAD_AND_APPEND("mode: append"),
    LOAD_AND_BACK_UP("mode: replace_backup, table_old: old"),
    ICEBERG_APPEND(ICEBERG + APPEND + BY_K),
    ICEBERG_OVERWRITE(ICEBERG + OVERWRITE),
    /** It adds values up, so that a merge that ran twice would show. */
    ICEBERG_MERGE_IN_BATCHES(
            ICEBERG + MERGE + BY_K + Way.BATCHED + ", unique_key='k', merge_update_columns_default_rule='sum'"),
    ICEBERG_REBUILD(ICEBERG + TABLE + BY_K),
    ICEBERG_ROLL_BACK(ICEBERG + OVERWRITE);

    private static final String BATCHED = ", force_batch=true, partitions_limit=2";

    /** Partitioned in odd runs and not in even ones, so that each replaces the Glue entry. */
    private static final String BY_TURNS = ", partitioned_by=(['k'] if var('n') % 2 else none)";

    final String config;

    Way(String config) {
        this.config = config;
    }

    boolean loads() {
        return this == LOAD_AND_APPEND || this == LOAD_AND_BACK_UP;
    }

    boolean replacesTheEntry() {
        return this == PARTITION_THE_TABLE || this == UNPARTITION_THE_TABLE;
    }

    boolean appendsToHive() {
        return name().startsWith("APPEND") || this == LOAD_AND_APPEND;
    }

    boolean rollsBack() {
        return this == ROLL_BACK || this == ICEBERG_ROLL_BACK;
    }

    /** Whether another writer can commit at any time, and its rows must stay. */
    boolean hasRival() {
        return this == ICEBERG_APPEND || this == ICEBERG_OVERWRITE || this == ICEBERG_MERGE_IN_BATCHES;
    }

    /** The table after a run that gives a row with the value v for each key. */
    ExpectedTable after(ExpectedTable before, List<Integer> keys, int v) {
        return switch (this) {
            case APPEND_TO_PARTITIONS, APPEND_UNPARTITIONED, APPEND_IN_BATCHES, LOAD_AND_APPEND, ICEBERG_APPEND ->
                before.append(keys, v);
            case OVERWRITE_AND_EXPIRE, OVERWRITE_IN_BATCHES, ROLL_BACK, ICEBERG_OVERWRITE, ICEBERG_ROLL_BACK ->
                before.overwrite(keys, v);
            case REBUILD_PARTITIONS,
                    REBUILD_UNPARTITIONED,
                    PARTITION_THE_TABLE,
                    UNPARTITION_THE_TABLE,
                    LOAD_AND_BACK_UP,
                    ICEBERG_REBUILD -> ExpectedTable.of(keys, v);
            case ICEBERG_MERGE_IN_BATCHES -> before.addUp(keys, v);
        };
    }
}
