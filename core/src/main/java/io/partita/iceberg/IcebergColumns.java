package io.partita.iceberg;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.Contract;
import io.partita.project.GlueSpelling;
import io.partita.project.IcebergConfig;
import io.partita.project.MergeConfig;
import io.partita.replay.Replay;
import io.partita.table.BadKeys;
import io.partita.table.Job;
import io.partita.table.LossyValues;
import io.partita.table.RowCheck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Checks the columns and keys of an Iceberg model's new rows against its config. */
public final class IcebergColumns {
    private IcebergColumns() {}

    /** Takes the schema, as Glue's types tell neither a timestamp's zone, nor a time or a UUID from text. */
    public static void check(Job job, Schema staged, Consumer<String> warn) {
        List<Column> columns = PlannedTable.inQueries(staged);
        Contract.check(GlueSpelling.of(IcebergFormat.CASTS.nearest(job.config().contract())), columns);
        IcebergConfig config = requireNonNull(job.config().iceberg());
        List<String> names = Column.names(columns);
        List<String> partitionColumns = config.partitioning().stream()
                .map(term -> names.contains(term.column())
                        ? term.column()
                        : term.column().replaceFirst("\\..*", ""))
                .toList();
        require("partitioned_by", partitionColumns, names);
        if (config.merge() instanceof MergeConfig merge) {
            require("unique_key", merge.keys(), names);
            warnOfUnknown("merge_update_columns", merge.updateColumns(), names, warn);
            warnOfUnknown("merge_exclude_columns", merge.excludeColumns(), names, warn);
            warnOfUnknown("merge_update_columns_rules", merge.rules().keySet(), names, warn);
        }
    }

    /** What new rows must pass to be given the types of their table. */
    public static List<RowCheck> checks(Job job, Schema staged, Schema table) {
        return LossyValues.checks(job, PlannedTable.inQueries(staged), PlannedTable.inQueries(table));
    }

    /** Refuses rows that a merge would double: those that share a key, and those whose only key column is NULL. */
    static void requireUniqueKeys(Replay replay, Job job, TableName rows, List<String> columns) {
        MergeConfig merge = job.config().merge();
        if (merge == null) {
            return;
        }
        List<String> keys = merge.keys();
        String query = MergeSql.badKeys(requireNonNull(job.config().iceberg()), columns, rows, BadKeys.EXAMPLES);
        List<List<@Nullable String>> found =
                replay.query("keys", query, BadKeys.EXAMPLES).rows();
        if (!found.isEmpty()) {
            throw new PartitaException(
                    ErrorCode.CHECK_FAILED,
                    "The new rows have %s\nMake the model give one row for each key%s. %s is unchanged"
                            .formatted(
                                    BadKeys.describe(keys, found, replay.showsValues()),
                                    BadKeys.nullAdvice(keys),
                                    job.table()));
        }
    }

    private static void require(String setting, List<String> named, List<String> columns) {
        unknown(named, columns).ifPresent(missing -> {
            throw new PartitaException("%s names %s, but the model's columns are %s. Select the column, or correct %s"
                    .formatted(setting, missing, String.join(", ", columns), setting));
        });
    }

    private static void warnOfUnknown(
            String setting, Collection<String> named, List<String> columns, Consumer<String> warn) {
        unknown(named, columns)
                .ifPresent(missing ->
                        warn.accept("%s names %s, which the model does not select".formatted(setting, missing)));
    }

    private static Optional<String> unknown(Collection<String> named, List<String> columns) {
        return named.stream().filter(name -> !columns.contains(name)).reduce((one, other) -> one + ", " + other);
    }

    /**
     * The parts of a composite key in which a table's manifests allow for a NULL. The others keep the plain {@code =},
     * by which Athena skips files.
     */
    static List<String> partsWithNulls(List<String> keys, TableMetadata rows, MetadataFiles files) {
        Table table = new Draft(rows, files, S3Path.parse(rows.location())).table();
        return keys.size() == 1
                ? List.of()
                : keys.stream().filter(key -> mayBeNull(table, key)).toList();
    }

    private static boolean mayBeNull(Table table, String column) {
        NestedField field =
                requireNonNull(IcebergTypes.byName(table.schema().asStruct()).get(column));
        if (field.type().isNestedType()) {
            return true;
        }
        try (CloseableIterable<FileScanTask> files =
                table.newScan().filter(Expressions.isNull(field.name())).planFiles()) {
            return files.iterator().hasNext();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
