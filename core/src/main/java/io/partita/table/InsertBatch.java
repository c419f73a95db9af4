package io.partita.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.hive.Formats;
import io.partita.hive.HiveTypes;
import io.partita.hive.SchemaChange;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.QuerySession;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes one batch into a staging table of its own. Every attempt gets a new table and folder, so the files that a
 * failed one leaves are never read.
 */
public final class InsertBatch implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        int number = requireNonNull(context.step().batch()).number();
        String query = "batch" + number;
        QuerySession.Success inserted = insert(context, number, query);
        String attempt = query + "_" + inserted.attempt();
        TableName staged = context.workspace().stagingTable(attempt);
        TableDefinition table = context.services().catalog().get(staged);
        boolean deleted = context.task().period() != null
                && context.workspace().load(BatchPlan.class).deletes(number);
        long rows = deleted ? 0 : context.services().athena().rowsWritten(inserted.id());
        Part.record(context, number, staged, table, table.folder().orElseThrow(), rows);
        return Outcome.DONE;
    }

    private static QuerySession.Success insert(StepContext context, int number, String query) {
        try {
            return context.queries().complete(query, attempt -> prepare(context, number, query + "_" + attempt));
        } catch (PartitaException failure) {
            LongPartitions.explain(
                    context.queries(),
                    query + "_lengths",
                    context.workspace().load(Job.class),
                    String.valueOf(failure.getMessage()),
                    context.workspace().load(BatchPlan.class).from(number));
            throw failure;
        }
    }

    /** Gives an attempt's statement, and makes the table that it inserts into. */
    private static String prepare(StepContext context, int number, String attempt) {
        Job job = context.workspace().load(Job.class);
        if (job.isIceberg()) {
            return ShadowBatch.prepare(context, job, number, attempt);
        }
        BatchPlan plan = context.workspace().load(BatchPlan.class);
        TableName table = context.workspace().stagingTable(attempt);
        S3Path folder = job.folder().resolve(attempt);
        Map<String, Column> given = SchemaChange.byName(plan.columns());
        String from = plan.from(number);

        if (needsCtas(job, plan.target())) {
            String select = plan.target().allColumns().stream()
                    .map(column -> converted(given.get(column.name()), column) + " AS " + Sql.identifier(column.name()))
                    .collect(joining(", "));
            return Formats.createTableAs(table, folder, job.storage(), "SELECT %s\n%s".formatted(select, from));
        }
        context.services()
                .catalog()
                .createIfAbsent(table, Formats.compressed(plan.target().at(folder), job.storage()));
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
}
