package io.partita.destination.bigquery;

import static io.partita.ingest.Field.columnName;
import static java.util.Objects.requireNonNull;

import io.partita.project.load.LoadSpec;
import io.partita.project.load.Mode;
import io.partita.project.load.Output;
import io.partita.project.load.PartitionRule;
import io.partita.project.load.RangePartitioning;
import io.partita.project.load.TimePartitioning;
import io.partita.spi.BigQuery.Field;
import io.partita.spi.BigQuery.Layout;
import io.partita.spi.BigQuery.Range;
import io.partita.spi.BigQuery.Table;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Settles how the table is partitioned and clustered. BigQuery cannot change either, so an existing table keeps its
 * layout unless the mode creates the table again.
 *
 * @param whole whether nothing stays of the table's rows
 */
record Layouts(LoadSpec spec, Survey survey, boolean whole, Consumer<String> warn) {
    private static final String REMAKE =
            "To change that, load all its files once with the mode delete_in_advance and no decorator";

    static boolean takes(Table table, String decorator) {
        return partitioningOf(table, null) instanceof PartitionRule own
                && own.partitionNamed(decorator).isPresent();
    }

    /** The partitioning that the rows will have, with the expiration that BigQuery will apply. */
    @Nullable
    PartitionRule partitioning() {
        Output output = spec.output();
        PartitionRule declared = output.partitioning();
        TimePartitioning byTime = declared instanceof TimePartitioning time ? time : null;
        Table live = kept();
        if (live == null) {
            return byTime == null || byTime.expiration() != null
                    ? declared
                    : new TimePartitioning(
                            byTime.unit(), byTime.field(), survey.dataset().partitionExpiration(), byTime.zone());
        }
        PartitionRule own = partitioningOf(live, byTime == null ? null : byTime.zone());
        String decorator = output.destination().decorator();
        if (decorator != null && !takes(live, decorator)) {
            throw spec.error("%s is %s, so it has no partition $%s. %s"
                    .formatted(survey.target(), describe(own), decorator, REMAKE));
        }
        if (requireNonNull(output.bigQuery()).statesPartitioning()
                && !describe(own).equals(describe(declared))) {
            String difference = "%s is %s, and this load is %s. %s"
                    .formatted(survey.target(), describe(own), describe(declared), REMAKE);
            if (decorator == null && !output.mode().appends()) {
                throw spec.error(difference);
            }
            warn.accept(difference);
        } else if (byTime != null
                && byTime.expiration() != null
                && !byTime.expiration().equals(live.partitionExpiration())) {
            warn.accept("%s keeps its own partition expiration, as expiration_ms counts only for a new table"
                    .formatted(survey.target()));
        }
        return own;
    }

    /** For a load that has the {@link #partitioning} already. */
    Layout layout(List<Field> fields) {
        List<String> clustering = spec.output().clustering();
        if (kept() instanceof Table live) {
            List<String> own = live.layout().clustering();
            if (!clustering.isEmpty()
                    && !clustering.equals(normal(live.layout()).clustering())) {
                warn.accept("%s is clustered by %s, and this load by %s. %s"
                        .formatted(survey.target(), own, clustering, REMAKE));
            }
            return live.layout();
        }
        UnaryOperator<String> spelled = key -> fields.stream()
                .map(Field::name)
                .filter(name -> columnName(name).equals(key))
                .findFirst()
                .orElseThrow(() -> spec.error("clustering names '%s', which is not one of the columns".formatted(key)));
        PartitionRule partitioning = spec.output().partitioning();
        return new Layout(
                partitioning instanceof TimePartitioning time ? time.unit().name() : null,
                partitioning != null && partitioning.field() instanceof String field ? spelled.apply(field) : null,
                partitioning instanceof RangePartitioning range
                        ? new Range(range.start(), range.end(), range.interval())
                        : null,
                clustering.stream().map(spelled).toList());
    }

    @Nullable
    Duration expiration() {
        return spec.output().partitioning() instanceof TimePartitioning time ? time.expiration() : null;
    }

    /** Whether one table can take the other's rows as they are. */
    static boolean agree(Table one, Table other) {
        return normal(one.layout()).equals(normal(other.layout()))
                && Objects.equals(one.partitionExpiration(), other.partitionExpiration());
    }

    private @Nullable Table kept() {
        return whole && spec.output().mode() == Mode.DELETE_IN_ADVANCE ? null : survey.live();
    }

    private static Layout normal(Layout layout) {
        return new Layout(
                layout.unit(),
                layout.field() instanceof String field ? columnName(field) : null,
                layout.range(),
                layout.clustering().stream().map(name -> columnName(name)).toList());
    }

    private static @Nullable PartitionRule partitioningOf(Table table, @Nullable ZoneId zone) {
        Layout layout = normal(table.layout());
        if (layout.range() instanceof Range range) {
            return new RangePartitioning(requireNonNull(layout.field()), range.start(), range.end(), range.interval());
        }
        return layout.unit() instanceof String unit
                ? new TimePartitioning(
                        TimePartitioning.Unit.valueOf(unit), layout.field(), table.partitionExpiration(), zone)
                : null;
    }

    static String describe(@Nullable PartitionRule partitioning) {
        return switch (partitioning) {
            case null -> "not partitioned";
            case TimePartitioning time ->
                "partitioned by the %s of %s".formatted(time.unit(), time.field() == null ? "the load" : time.field());
            case RangePartitioning range ->
                "partitioned by %s, from %d to %d in steps of %d"
                        .formatted(range.field(), range.start(), range.end(), range.interval());
        };
    }
}
