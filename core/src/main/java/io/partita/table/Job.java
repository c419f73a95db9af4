package io.partita.table;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.hive.Formats;
import io.partita.iceberg.IcebergSql;
import io.partita.journal.Action;
import io.partita.project.Materialization;
import io.partita.project.NodeConfig;
import io.partita.project.Storage;
import io.partita.replay.Outcome;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What render-model has settled about a run, for the steps after it.
 *
 * @param live the table as it was found, if there was one
 * @param location the location of the table, if it is a partitioned Hive one
 * @param folder holds one new folder for each attempt at a CTAS or a batch
 * @param scratch holds what is never published, such as the spill
 */
public record Job(
        TableName table,
        String sql,
        NodeConfig config,
        Action action,
        @Nullable TableDefinition live,
        S3Path location,
        S3Path folder,
        S3Path scratch) {

    public Storage storage() {
        return config.storage();
    }

    public List<String> partitionKeys() {
        return isView() ? List.of() : storage().partitionedBy();
    }

    public boolean isIceberg() {
        return config.iceberg() != null;
    }

    public boolean isPartitioned() {
        return config.iceberg() == null
                ? !partitionKeys().isEmpty()
                : !config.iceberg().partitioning().isEmpty();
    }

    /** False only if the SQL does not name the model's own table. */
    public boolean mayReadItself() {
        return table.isNamedIn(sql);
    }

    /** A CTAS that gives a table of the model's kind, partitioning and format. */
    String createTableAs(TableName name, S3Path at, String query) {
        return config.iceberg() == null
                ? Formats.createTableAs(name, at, storage(), query)
                : IcebergSql.createTableAs(name, at, storage(), config.iceberg().partitioning(), query);
    }

    /** The first step towards batches, for rows that one CTAS cannot write. */
    public Outcome toBatches() {
        return isIceberg() ? Outcome.SHADOW : Outcome.SPILL;
    }

    public boolean isView() {
        return config.materialized() == Materialization.VIEW;
    }

    /** The table that the new rows join; empty if they make up the whole table. */
    public Optional<TableDefinition> extended() {
        return action.isIncremental() ? Optional.ofNullable(live) : Optional.empty();
    }

    public Job withSql(String query) {
        return new Job(table, query, config, action, live, location, folder, scratch);
    }
}
