package io.partita.destination.athena;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.ingest.ValueType;
import io.partita.load.PlannedLoad;
import io.partita.load.TableColumns;
import io.partita.project.Docs;
import io.partita.project.IcebergConfig;
import io.partita.project.Materialization;
import io.partita.project.NodeConfig;
import io.partita.project.OnSchemaChange;
import io.partita.project.PartitionTerm;
import io.partita.project.Storage;
import io.partita.project.Strategy;
import io.partita.project.load.Output;
import io.partita.project.load.PartitionRule;
import io.partita.project.load.TimePartitioning;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * How a load's table lies in Athena.
 *
 * @param base the load's own config, which chooses Hive or Iceberg
 */
record TableLayout(Output output, NodeConfig base) {
    private static final int BUCKETS = 4;
    private static final Set<ValueType> BUCKETABLE = EnumSet.of(ValueType.STRING, ValueType.LONG, ValueType.DATE);

    boolean isIceberg() {
        return base.iceberg() != null;
    }

    /** The column that the table gets for its partitions, unless they are hidden. */
    Optional<Column> partitionColumn() {
        return Optional.ofNullable(output.partitioning())
                .filter(_ -> hidden().isEmpty())
                .map(PartitionRule::column);
    }

    List<PartitionTerm> terms() {
        return hidden()
                .or(() -> partitionColumn()
                        .map(column -> new PartitionTerm(PartitionTerm.Transform.IDENTITY, column.name(), 0)))
                .stream()
                .toList();
    }

    /** Iceberg's transforms know only UTC, and no range that has ends. */
    private Optional<PartitionTerm> hidden() {
        return isIceberg()
                        && output.partitioning() instanceof TimePartitioning byTime
                        && byTime.field() instanceof String field
                        && byTime.isUtc()
                ? Optional.of(new PartitionTerm(
                        PartitionTerm.Transform.valueOf(byTime.unit().name()), field, 0))
                : Optional.empty();
    }

    /** The settings of a model that does what the load does. */
    NodeConfig config(PlannedLoad load, Consumer<String> warn) {
        TableColumns columns = load.columns();

        List<String> bucketedBy = bucketedBy(load, warn);
        Storage storage = new Storage(
                base.storage().format(),
                base.storage().writeCompression(),
                base.storage().fieldDelimiter(),
                base.storage().tableProperties(),
                isIceberg()
                        ? List.of()
                        : Column.names(partitionColumn().stream().toList()),
                bucketedBy,
                bucketedBy.isEmpty() ? 0 : BUCKETS);
        return new NodeConfig(
                output.replacesTable() ? Materialization.TABLE : Materialization.INCREMENTAL,
                output.mode().appends() ? Strategy.APPEND : Strategy.INSERT_OVERWRITE,
                OnSchemaChange.APPEND_NEW_COLUMNS,
                base.fullRefresh(),
                storage,
                base.placement(),
                base.forceBatch(),
                base.partitionsLimit(),
                base.retention(),
                docs(base.persistedDocs(), columns),
                base.contract(),
                base.seed(),
                isIceberg() ? new IcebergConfig(terms(), null, Map.of(), null) : null,
                base.hive(),
                List.of(),
                base.governance());
    }

    private Docs docs(Docs persisted, TableColumns columns) {
        Map<String, String> comments = columns.commentsOver(persisted.columnComments());
        return new Docs(output.description() == null ? persisted.description() : output.description(), comments);
    }

    /** Buckets prune only when all their columns are filtered, so the first field alone serves the most queries. */
    private List<String> bucketedBy(PlannedLoad load, Consumer<String> warn) {
        List<ValueType> types = output.clustering().stream()
                .map(field ->
                        requireNonNull(load.columns().named(field, "clustering").type()))
                .toList();
        List<String> used = !isIceberg() && !types.isEmpty() && BUCKETABLE.contains(types.getFirst())
                ? output.clustering().subList(0, 1)
                : List.of();
        if (used.size() < types.size()) {
            warn.accept(
                    "%s: clustering by %s has no effect: %s"
                            .formatted(
                                    load.spec().file(),
                                    output.clustering().subList(used.size(), types.size()),
                                    isIceberg()
                                            ? "an Iceberg table keeps the bounds of each file instead"
                                            : "only the first field is used, and only if it is a string, an integer or a date"));
        }
        return used;
    }
}
