package io.partita.hive;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.catalog.Contract;
import io.partita.catalog.Formats;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.SchemaChange;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.LossyValues;
import io.partita.table.RowCheck;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Works out, from the columns of the new rows, the table that they must be written for. */
public final class TargetTable {
    private TargetTable() {}

    /**
     * The table that takes rows of these columns.
     *
     * @throws PartitaException if the contract or {@code on_schema_change} forbids them, or the table has
     *     one as another kind of thing
     */
    public static TableDefinition of(Job job, List<Column> columns, Consumer<String> warn) {
        Contract.check(job.config().contract(), columns);
        Map<String, Column> byName = SchemaChange.byName(columns);
        List<Column> keys = job.partitionKeys().stream()
                .map(key -> requireNonNull(byName.remove(key)))
                .toList();
        List<Column> data = List.copyOf(byName.values());
        return job.extended()
                .map(live ->
                        extended(job, withRoomFor(columns, ProjectionSettings.NONE.appliedTo(live)), data, keys, warn))
                .orElseGet(() ->
                        TableDefinition.external(job.location(), Formats.layout(job.storage(), data), keys, Map.of()));
    }

    /** What the new rows must pass to be written for the table. Their types are in Glue's spelling. */
    public static List<RowCheck> checks(Job job, List<Column> columns, TableDefinition target) {
        return Stream.concat(
                        LossyValues.checks(job, HiveTypes.inQueries(columns), HiveTypes.inQueries(target.allColumns()))
                                .stream(),
                        TextFiles.checks(target, columns).stream())
                .toList();
    }

    private static TableDefinition extended(
            Job job, TableDefinition live, List<Column> data, List<Column> keys, Consumer<String> warn) {
        TableDefinition target = live.withColumns(
                new SchemaChange(job.table(), live, data).decide(job.config().onSchemaChange(), warn),
                live.partitionKeys());
        Map<String, Column> declared = SchemaChange.byName(target.allColumns());
        Stream.concat(data.stream(), keys.stream()).forEach(given -> {
            if (declared.get(given.name()) instanceof Column wanted
                    && !HiveTypes.converts(given.type(), wanted.type())) {
                throw new PartitaException(
                        ErrorCode.TABLE_STATE,
                        "The column %s is %s in the model and %s in %s. Cast it in the model, or run with --full-refresh. The table is unchanged"
                                .formatted(given.name(), given.type(), wanted.type(), job.table()));
            }
        });
        return target;
    }

    /** As in dbt, longer text is no change of schema. It changes no file, as the length is only in the catalog. */
    private static TableDefinition withRoomFor(List<Column> given, TableDefinition live) {
        Map<String, Column> byName = SchemaChange.byName(given);
        UnaryOperator<Column> roomy = column -> new Column(
                column.name(),
                HiveTypes.withRoomFor(
                        byName.getOrDefault(column.name(), column).type(),
                        column.type(),
                        live.layout().bucketColumns().contains(column.name())),
                column.comment());
        return live.withColumns(
                live.layout().columns().stream().map(roomy).toList(),
                live.partitionKeys().stream().map(roomy).toList());
    }

    /** Whether a staging table's files can be published as they are, with the same result as an INSERT would have. */
    static boolean accepts(TableDefinition target, TableDefinition staged) {
        Map<String, Column> declared = SchemaChange.byName(target.allColumns());
        boolean dataFits = staged.layout().columns().stream()
                .allMatch(column ->
                        declared.get(column.name()) instanceof Column to && HiveTypes.fits(column.type(), to.type()));
        // A key is stored as text in the catalog, where an int reads just as well as a bigint.
        boolean keysFit = staged.partitionKeys().stream()
                .allMatch(key ->
                        declared.get(key.name()) instanceof Column to && HiveTypes.widens(key.type(), to.type()));
        return dataFits
                && keysFit
                && SchemaChange.keepsBuckets(staged, target.layout().columns())
                && Formats.sameFiles(target.layout(), staged.layout())
                && (Formats.readsByName(target.layout())
                        || Column.names(target.layout().columns())
                                .equals(Column.names(staged.layout().columns())));
    }

    /** Refuses a model that lacks a column it is partitioned by, or has no other. */
    public static void requireKeys(Job job, List<String> columns) {
        List<String> missing = job.partitionKeys().stream()
                .filter(key -> !columns.contains(key))
                .toList();
        if (!missing.isEmpty()) {
            throw new PartitaException(
                    "partitioned_by names %s, but the model's columns are %s. Select the partition column, or correct partitioned_by"
                            .formatted(String.join(", ", missing), String.join(", ", columns)));
        }
        if (job.partitionKeys().containsAll(columns)) {
            throw new PartitaException(
                    "Every column of the model is in partitioned_by. Athena needs at least one that is not");
        }
    }
}
