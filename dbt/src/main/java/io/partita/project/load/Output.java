package io.partita.project.load;

import io.partita.ingest.Field;
import io.partita.project.Settings;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code out}.
 *
 * @param backup where {@code replace_backup} keeps what it replaces
 * @param clustering the columns that queries mostly filter by
 * @param bigQuery null for any other type
 */
public record Output(
        Type type,
        Destination destination,
        Mode mode,
        @Nullable Destination backup,
        @Nullable PartitionRule partitioning,
        List<String> clustering,
        Schema schema,
        boolean createsDataset,
        boolean createsTable,
        int maxBadRecords,
        @Nullable String description,
        @Nullable BigQueryOptions bigQuery) {

    /** The kinds of destination. */
    public enum Type {
        ATHENA,
        BIGQUERY
    }

    private static final String GOOGLE_OPTIONS = """
            auth_method json_keyfile p12_keyfile service_account_email project destination_project location gcs_bucket
            auto_create_gcs_bucket job_status_max_polling_time job_status_polling_interval is_skip_job_result_check
            timeout_sec open_timeout_sec read_timeout_sec send_timeout_sec retries application_name sdk_log_level
            progress_log_interval retain_column_descriptions retain_column_policy_tags""";
    private static final String TRANSFER_OPTIONS = """
            source_format compression field_delimiter encoding allow_quoted_newlines path_prefix sequence_format file_ext
            delete_from_local_when_job_end temporary_table_expiration""";
    private static final String OPTIONS = """
            type dataset table mode dataset_old table_old table_name_old time_partitioning range_partitioning clustering
            auto_create_dataset auto_create_table max_bad_records description""";

    static Output of(
            Settings written, String defaultDataset, Instant time, UnaryOperator<String> files, Consumer<String> warn) {
        written.requiredText("type");
        Type type = written.choice("type", Type.class).orElseThrow();
        Settings out = supported(type, written, warn);
        String dataset = out.text("dataset").orElse(defaultDataset);
        PartitionRule declared = declared(out, warn);
        ZonedDateTime local = declared instanceof TimePartitioning byTime && byTime.zone() != null
                ? byTime.clock(time)
                : time.atZone(Schema.zone(out));
        String table = out.requiredText("table");
        if (type == Type.BIGQUERY && declared instanceof TimePartitioning byTime && !byTime.isUtc()) {
            throw out.error(
                    "BigQuery's partitions are in UTC. For another zone's days, partition by a column whose column_options say type: DATE and that timezone");
        }
        if (type == Type.ATHENA && table.matches("[^$]*%.*")) {
            throw out.error(
                    "a table's name cannot follow the time, since models ref it. Use a partition, such as name$%Y%m%d, or a var");
        }
        Destination destination = Destination.of(out, dataset, table, local);
        Mode mode = out.choice("mode", Mode.class).orElse(Mode.APPEND);
        PartitionRule partitioning =
                destination.decorator() instanceof String decorator ? decorated(out, declared, decorator) : declared;
        if (mode == Mode.REPLACE_PARTITIONS && partitioning == null) {
            throw out.error("the mode replace_partitions needs 'time_partitioning' or 'range_partitioning'");
        }
        Settings clustering = Options.section(out, "clustering");
        Options.allowOnly(clustering, "fields");
        return new Output(
                type,
                destination,
                mode,
                mode == Mode.REPLACE_BACKUP ? backup(out, destination, local) : null,
                partitioning,
                clustering.texts("fields").stream().map(Field::columnName).toList(),
                Schema.of(out, dataset, files),
                out.flag("auto_create_dataset").orElse(false),
                out.flag("auto_create_table").orElse(true),
                out.wholeNumber("max_bad_records", 0, Integer.MAX_VALUE).orElse(0),
                out.text("description").orElse(null),
                type == Type.BIGQUERY ? BigQueryOptions.of(out, dataset, mode == Mode.REPLACE_BACKUP, local) : null);
    }

    public Output with(@Nullable PartitionRule other) {
        return new Output(
                type,
                destination,
                mode,
                backup,
                other,
                clustering,
                schema,
                createsDataset,
                createsTable,
                maxBadRecords,
                description,
                bigQuery);
    }

    /** The partition that the decorator names, if there is one. */
    public Optional<String> partition() {
        String decorator = destination.decorator();
        return decorator == null || partitioning == null ? Optional.empty() : partitioning.partitionNamed(decorator);
    }

    /** Whether nothing stays of the table as it was. */
    public boolean replacesTable() {
        return !mode.appends() && mode != Mode.REPLACE_PARTITIONS && destination.decorator() == null;
    }

    private static Settings supported(Type type, Settings written, Consumer<String> warn) {
        Settings out = written.has("table_old") || !written.has("table_name_old")
                ? written
                : written.with("table_old", written.get("table_name_old"));
        if (type == Type.BIGQUERY) {
            out = BigQueryOptions.effective(out, warn);
        } else {
            out = Options.ignoring(out, GOOGLE_OPTIONS, "it is for Google Cloud", warn);
            out = Options.ignoring(out, TRANSFER_OPTIONS, "it describes the files that Embulk sends to BigQuery", warn);
        }
        out = Options.ignoring(
                out,
                "with_rehearsal rehearsal_counts abort_on_error",
                "every row is checked and counted before any is published",
                warn);
        out = Options.ignoring(
                out, "prevent_duplicate_insert", "give the run a runKey, or use the mode replace_partitions", warn);
        Options.allowOnly(
                out, String.join(" ", OPTIONS, Schema.OPTIONS, type == Type.BIGQUERY ? BigQueryOptions.OPTIONS : ""));
        return out;
    }

    private static @Nullable PartitionRule declared(Settings out, Consumer<String> warn) {
        if (out.has("time_partitioning") && out.has("range_partitioning")) {
            throw out.error("a table has either 'time_partitioning' or 'range_partitioning'. Keep one");
        }
        if (out.has("range_partitioning")) {
            return RangePartitioning.of(Options.section(out, "range_partitioning"));
        }
        return out.has("time_partitioning")
                ? TimePartitioning.of(Options.section(out, "time_partitioning"), warn)
                : null;
    }

    private static PartitionRule decorated(Settings out, @Nullable PartitionRule declared, String decorator) {
        PartitionRule partitioning = declared == null ? TimePartitioning.impliedBy(decorator) : declared;
        if (partitioning.partitionNamed(decorator).isEmpty()) {
            throw out.error(
                    "the partition decorator '$%s' must be %s".formatted(decorator, partitioning.decoratorForm()));
        }
        return partitioning;
    }

    private static Destination backup(Settings out, Destination destination, ZonedDateTime time) {
        Destination backup = Destination.of(
                out,
                out.text("dataset_old").orElse(destination.table().database()),
                out.text("table_old").orElse(out.requiredText("table")),
                time);
        if (backup.table().equals(destination.table())) {
            throw out.error("the mode replace_backup needs 'dataset_old' or 'table_old' to name another table");
        }
        if (backup.decorator() != null && !backup.decorator().equals(destination.decorator())) {
            throw out.error("'table_old' must have the same partition decorator as 'table', or none");
        }
        return backup;
    }
}
