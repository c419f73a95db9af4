package io.partita.table;

import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.journal.Action;
import io.partita.project.IcebergConfig;
import io.partita.project.Materialization;
import io.partita.project.NodeConfig;
import io.partita.project.PartitionTerm;
import io.partita.project.Storage;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What render-model has settled about a run. Later steps refine its SELECT and its terms.
 *
 * @param live the table as it was found, if there was one
 * @param location the location of the table, if it is a partitioned Hive one
 * @param folder holds one new folder for each attempt at a CTAS or a batch
 * @param scratch holds what is never published, such as the spill
 * @param period set if the run overwrites one microbatch period of a table that is there
 */
public record Job(
        TableName table,
        NodeConfig config,
        Action action,
        @Nullable TableDefinition live,
        S3Path location,
        S3Path folder,
        S3Path scratch,
        @Nullable OwnPeriod period,
        Select select,
        PublishTerms terms) {
    /**
     * The model's query, and what has been mended in it after a complaint of Athena's.
     *
     * @param casts what to select from it, in types that the table can have
     * @param order its columns with the partition keys last
     */
    public record Select(
            String sql, @Nullable String casts, @Nullable List<String> order) {
        public static Select of(String sql) {
            return new Select(sql, null, null);
        }

        public String withCasts() {
            return casts == null ? sql : "SELECT %s FROM %s".formatted(casts, Sql.subquery(sql));
        }
    }

    public TableKind kind() {
        return kindOf(config);
    }

    public static TableKind kindOf(NodeConfig config) {
        if (config.materialized() == Materialization.VIEW) {
            return TableKind.VIEW;
        }
        return config.iceberg() == null ? TableKind.HIVE : TableKind.ICEBERG;
    }

    public String sql() {
        return select.sql();
    }

    public Storage storage() {
        return config.storage();
    }

    /** The keys of its partitions in the catalog, which only a Hive table has. */
    public List<String> partitionKeys() {
        return kind() == TableKind.HIVE ? storage().partitionedBy() : List.of();
    }

    /** The settings that the table is to have. */
    public ProjectionSettings projection() {
        return new ProjectionSettings(config.hive().projection());
    }

    public List<PartitionTerm> partitioning() {
        return config.iceberg() instanceof IcebergConfig iceberg
                ? iceberg.partitioning()
                : partitionKeys().stream()
                        .map(key -> new PartitionTerm(PartitionTerm.Transform.IDENTITY, key, 0))
                        .toList();
    }

    public boolean isPartitioned() {
        return !partitioning().isEmpty();
    }

    /** The table that the new rows join; empty if they make up the whole table. */
    public Optional<TableDefinition> extended() {
        return action.isIncremental() ? Optional.ofNullable(live) : Optional.empty();
    }

    public Job at(S3Path newLocation, S3Path newFolder) {
        return new Job(table, config, action, live, newLocation, newFolder, scratch, period, select, terms);
    }

    public Job with(Select next) {
        return new Job(table, config, action, live, location, folder, scratch, period, next, terms);
    }

    public Job with(PublishTerms next) {
        return new Job(table, config, action, live, location, folder, scratch, period, select, next);
    }
}
