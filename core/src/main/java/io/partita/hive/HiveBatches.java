package io.partita.hive;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.catalog.Formats;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.SchemaChange;
import io.partita.project.FileFormat;
import io.partita.project.Storage;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.BatchPlan;
import io.partita.table.Batches;
import io.partita.table.HashRanges;
import io.partita.table.Job;
import io.partita.table.ModelColumns;
import io.partita.table.Next;
import io.partita.table.StagedSource;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each batch of a Hive table is an INSERT into an empty table that is laid out like the target. */
public record HiveBatches(ModelRun run, Catalog catalog, QuerySession queries, Remarks remarks) implements Batches {
    @Override
    public Next.Stage begin(Job job) {
        return new Next.Spill(job);
    }

    @Override
    public String hashedRows(Job job) {
        return HashRanges.hashed(hiveKey(job.partitionKeys()), job.select().withCasts());
    }

    @Override
    public String sharded(TableName table, S3Path folder, String query) {
        // Every byte is billed again when it is read, and ZSTD's files are smaller than those of Athena's default.
        Storage sharded =
                new Storage(FileFormat.PARQUET, "ZSTD", null, Map.of(), List.of(HashRanges.SHARD), List.of(), 0);

        return Formats.createTableAs(table, folder, sharded, query);
    }

    @Override
    public Optional<Job> mendSpill(Job job, String complaint) {
        if (job.partitionKeys().stream()
                .anyMatch(key -> complaint.contains("Column '" + key + "' cannot be resolved"))) {
            TargetTable.requireKeys(job, ModelColumns.names(queries, job.sql()));
        }
        return HiveFormat.CASTS.mend(queries, job, complaint);
    }

    @Override
    public Next.AfterBatchPlan plan(Job job, StagedSource source, List<Column> columns) {
        TargetTable.requireKeys(job, Column.names(columns));
        TableDefinition target = TargetTable.of(job, columns, remarks::warn);
        source.require(queries, job, TargetTable.checks(job, columns, target));
        HivePeriod.Confined confined = HivePeriod.confine(run, queries, job, source.table(), columns, target);
        return confined.restages()
                ? new Next.Ctas(confined.job())
                : BatchPlan.of(queries, run, this, job, source, columns, target).next(confined.job(), 0);
    }

    @Override
    public String prepare(Job job, BatchPlan plan, int number, String attempt) {
        TableName table = run.stagingTable(attempt);
        S3Path folder = job.folder().resolve(attempt);
        Map<String, Column> given = SchemaChange.byName(plan.columns());
        String from = plan.from(number);

        if (needsCtas(job, plan.target())) {
            String select = plan.target().allColumns().stream()
                    .map(column -> converted(given.get(column.name()), column) + " AS " + Sql.identifier(column.name()))
                    .collect(joining(", "));
            return Formats.createTableAs(table, folder, job.storage(), "SELECT %s\n%s".formatted(select, from));
        }
        catalog.createIfAbsent(table, Formats.compressed(plan.target().at(folder), job.storage()));
        List<Column> columns = plan.target().allColumns().stream()
                .filter(column -> given.containsKey(column.name()))
                .toList();
        String values = columns.stream()
                .map(column -> inserted(job, given.get(column.name()), column))
                .collect(joining(", "));
        return "INSERT INTO %s (%s)\nSELECT %s\n%s"
                .formatted(table.quoted(), Sql.identifiers(Column.names(columns)), values, from);
    }

    /** Hive stores an empty key as NULL, but an INSERT first asks Glue for that partition, and Glue refuses "". */
    private static String inserted(Job job, @Nullable Column given, Column wanted) {
        String value = converted(given, wanted);
        return job.partitionKeys().contains(wanted.name()) && HiveTypes.isText(wanted.type())
                ? "nullif(" + value + ", '')"
                : value;
    }

    /** Athena has no INSERT into a bucketed table, and {@code table_properties} are a CTAS's. */
    private static boolean needsCtas(Job job, TableDefinition target) {
        boolean hasProperties =
                !job.storage().tableProperties().isEmpty() && !job.action().isIncremental();
        return target.layout().bucketCount() > 0 || hasProperties;
    }

    /** The plan of the batches has made sure that the CAST changes no value. */
    private static String converted(@Nullable Column given, Column wanted) {
        String name = Sql.identifier(wanted.name());
        return given != null && given.type().equals(wanted.type())
                ? name
                : "CAST(%s AS %s)".formatted(given == null ? "NULL" : name, HiveTypes.inQueries(wanted.type()));
    }

    /**
     * Each key's length goes before it, so that ("ab", "c") and ("a", "bc") differ. NULL, the empty string and Hive's
     * marker for them hash alike, because Hive stores them in one partition.
     */
    private static String hiveKey(List<String> keys) {
        return keys.stream()
                .map(key -> "coalesce(nullif(CAST(%s AS varchar), '__HIVE_DEFAULT_PARTITION__'), '')"
                        .formatted(Sql.identifier(key)))
                .map(value -> "CAST(length(%s) AS varchar) || ':' || %s".formatted(value, value))
                .collect(joining(" || "));
    }
}
