package io.partita.destination.bigquery;

import static java.util.Objects.requireNonNull;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.destination.bigquery.Shipment.Effect;
import io.partita.journal.Action;
import io.partita.load.LoadJob;
import io.partita.load.PlannedLoad;
import io.partita.load.Routing;
import io.partita.load.RowTotals;
import io.partita.project.load.BigQueryOptions;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.Output;
import io.partita.project.load.PartitionRule;
import io.partita.spi.BigQuery.Field;
import io.partita.spi.BigQuery.Ref;
import io.partita.spi.BigQuery.Table;
import io.partita.task.ModelRun;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a run's {@link Shipment}: a draft before the files are read, and the rest once their rows are known. */
record Shipments(ModelRun run, LoadSpec spec, Survey survey, Consumer<String> warn) {
    /** The most that one of BigQuery's jobs may write. */
    private static final int MAX_PARTITIONS = 4000;

    /** BigQuery puts earlier and later rows in a partition that has no decorator. */
    private static final String PARTITIONED_YEARS = "(19[6-9]\\d|20\\d\\d|21[0-5]\\d).*";

    private static final Duration NEVER = Duration.ofDays(365_000);

    Layouts layouts() {
        return new Layouts(spec, survey, isWhole(), warn);
    }

    TableFields fields() {
        return new TableFields(
                spec, survey.live() instanceof Table live ? live.fields() : List.of(), survey.template(), isWhole());
    }

    Action action() {
        if (survey.live() == null) {
            return Action.CREATE;
        }
        return isWhole() ? Action.REBUILD : spec.output().mode().appends() ? Action.APPEND : Action.OVERWRITE;
    }

    Shipment draft(PlannedLoad load, boolean isBackedUp) {
        Output output = spec.output();
        BigQueryOptions options = requireNonNull(output.bigQuery());
        Table live = survey.live();
        List<Field> fields = fields().after(load.columns().bindings());
        Table table = new Table(
                fields,
                layouts().layout(fields),
                layouts().expiration(),
                output.description() != null || live == null ? output.description() : live.description());
        Effect effect = !isWhole() && output.mode().appends()
                ? Effect.APPEND
                : live == null || Layouts.agree(live, table) ? Effect.REPLACE : Effect.REMAKE;
        String decorator = isWhole() ? null : output.destination().decorator();
        boolean copiesWhole = isWhole() || (effect == Effect.APPEND && decorator == null);
        return new Shipment(
                run.id(),
                new Shipment.Terms(
                        survey.project(), survey.dataset().location(), options.retries(), options.longestJob()),
                survey.target(),
                table,
                effect,
                staging(load, table),
                options.backup() instanceof BigQueryOptions.Name name && survey.hasRows() && !isBackedUp
                        ? new Shipment.Backup(
                                new Ref(survey.target().project(), name.dataset(), name.table()),
                                output.destination().decorator(),
                                requireNonNull(output.backup()).decorator())
                        : null,
                copiesWhole ? null : decorator == null ? List.of() : List.of(decorator),
                0,
                load.job().recordsFiles());
    }

    static Shipment completed(Shipment draft, LoadJob load, RowTotals findings, Consumer<String> warn) {
        if (findings.expired().rows() > 0) {
            String rule = "BigQuery deletes the partitions of %s %s after their end"
                    .formatted(
                            draft.target(), inWords(requireNonNull(draft.table().partitionExpiration())));
            // An incremental append would meet the same files for ever.
            if (findings.clean() == 0 && !(load.recordsFiles() && draft.effect() == Effect.APPEND)) {
                throw new PartitaException(
                        "%s: none of the rows would be kept, as %s. Raise the expiration of the table or its dataset; a sandbox allows at most 60 days. Nothing was published"
                                .formatted(load.file(), rule));
            }
            warn.accept(rule);
        }
        if (findings.partitions().size() > MAX_PARTITIONS) {
            throw new PartitaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s: the rows fall in %d partitions, and BigQuery writes at most %d at once. Load them in several runs"
                            .formatted(load.file(), findings.partitions().size(), MAX_PARTITIONS));
        }
        List<String> named = draft.partitions();
        if (named == null || !named.isEmpty()) {
            return draft.with(findings.clean(), named);
        }
        boolean byTime = draft.table().layout().unit() != null;
        for (String partition : findings.partitions()) {
            if (partition.equals(PartitionRule.NULL_PARTITION) || (byTime && !partition.matches(PARTITIONED_YEARS))) {
                throw new PartitaException(
                        "%s: in some rows '%s' is null, or outside the partitions. BigQuery cannot replace those by themselves, so leave them out with a row filter, or use another mode. Nothing was published"
                                .formatted(load.file(), draft.table().layout().field()));
            }
        }
        return draft.with(
                findings.clean(),
                findings.partitions().stream()
                        .map(partition -> byTime ? decoratorOf(partition) : partition)
                        .sorted()
                        .toList());
    }

    private Shipment.Staging staging(PlannedLoad load, Table table) {
        Map<String, Field> fields = TableFields.byName(table.fields());
        Routing routing = load.job().plan().routing();
        return new Shipment.Staging(
                routing == null || routing.partitioning().field() != null
                        ? null
                        : decoratorOf(requireNonNull(routing.partition())),
                load.columns().bindings().stream()
                        .map(binding -> binding.type() == null
                                ? ""
                                : requireNonNull(fields.get(binding.field().columnName()))
                                        .name())
                        .toList(),
                stagingExpiration(table),
                requireNonNull(spec.output().bigQuery()).stagingLife());
    }

    /** The dataset's default would take rows from the staging table that an older table keeps. */
    private @Nullable Duration stagingExpiration(Table table) {
        boolean wouldInherit = table.layout().unit() != null
                && table.partitionExpiration() == null
                && survey.dataset().partitionExpiration() != null;
        return wouldInherit ? NEVER : table.partitionExpiration();
    }

    private boolean isWhole() {
        return spec.output().replacesTable() || run.task().fullRefresh();
    }

    private static String decoratorOf(String timePartition) {
        return timePartition.replace("-", "");
    }

    private static String inWords(Duration age) {
        return age.toDays() > 1 ? age.toDays() + " days" : age.toMillis() + " ms";
    }
}
