package io.partita.preview;

import static java.util.Objects.requireNonNull;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.hive.HiveTypes;
import io.partita.journal.Action;
import io.partita.journal.PublishPlan;
import io.partita.journal.PublishPlan.Change;
import io.partita.project.GlueSpelling;
import io.partita.publish.TrialPublish;
import io.partita.replay.StepContext;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.RowCheck;
import io.partita.table.TargetTable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The shape of a Hive table or a view. */
final class HiveShape implements Shape {
    private final StepContext context;
    private final Job job;
    private final List<Column> selected;
    private final TableDefinition target;

    HiveShape(StepContext context, Job job, List<Column> selected) {
        this.context = context;
        this.job = job;
        this.selected = selected;
        List<Column> columns = GlueSpelling.of(selected);
        TargetTable.requireKeys(job, Column.names(columns));
        this.target = TargetTable.of(job, columns, context::warn);
    }

    @Override
    public List<RowCheck> checks() {
        return job.isView() ? List.of() : TargetTable.checks(job, GlueSpelling.of(selected), target);
    }

    @Override
    public List<Column> inGlue() {
        return target.allColumns();
    }

    @Override
    public List<Column> inQueries() {
        return job.isView() ? selected : HiveTypes.inQueries(inGlue());
    }

    @Override
    public List<String> schemaChanges() {
        return Differences.of(job, inGlue());
    }

    /** Hive stores NULL and the empty string in one partition, under a name of its own. */
    @Override
    public List<String> partitionTexts() {
        return target.partitionKeys().stream()
                .map(key -> HiveTypes.isText(key.type())
                        ? Sql.identifier(key.name())
                        : "CAST(%s AS %s)".formatted(Sql.identifier(key.name()), HiveTypes.inQueries(key.type())))
                .map(value ->
                        "coalesce(nullif(CAST(%s AS varchar), ''), '__HIVE_DEFAULT_PARTITION__')".formatted(value))
                .toList();
    }

    @Override
    public NodePlan.PartitionChanges place(Action action, List<List<@Nullable String>> texts) {
        List<List<String>> written = texts.stream()
                .map(row -> row.stream().map(text -> requireNonNull(text)).toList())
                .toList();
        TableDefinition live = job.live();
        List<Partition> present = live != null && live.isPartitioned()
                ? context.services().catalog().partitionsOf(job.table()).all()
                : List.of();
        PublishPlan plan = TrialPublish.of(job, context.run(), target, present, written);
        Set<List<String>> created = valuesOf(plan, Change::creates);
        boolean appends = action == Action.APPEND;
        List<String> keys = job.partitionKeys();
        return new NodePlan.PartitionChanges(
                Shape.summary(keys, created),
                Shape.summary(keys, appends ? Set.of() : valuesOf(plan, Change::swaps)),
                Shape.summary(
                        keys,
                        written.stream()
                                .filter(values -> appends && !created.contains(values))
                                .toList()),
                Shape.summary(keys, Set.of()),
                Shape.summary(
                        live == null ? keys : Column.names(live.partitionKeys()), valuesOf(plan, Change::removes)));
    }

    private static Set<List<String>> valuesOf(PublishPlan plan, Predicate<Change> kind) {
        return new HashSet<>(plan.changes(kind).stream().map(Change::values).toList());
    }
}
