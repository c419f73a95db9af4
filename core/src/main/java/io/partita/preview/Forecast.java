package io.partita.preview;

import static java.util.stream.Collectors.joining;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.compile.Warehouse;
import io.partita.journal.Action;
import io.partita.load.LoadJob;
import io.partita.project.LakeConfig;
import io.partita.protect.Protector;
import io.partita.replay.QuerySession;
import io.partita.replay.WorkingFile;
import io.partita.seed.SeedTable;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableKind;
import io.partita.table.Job;
import io.partita.table.ModelColumns;
import io.partita.table.RowCheck;
import io.partita.table.RowChecks;
import io.partita.table.TableFormat;
import io.partita.table.TableShape;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Follows a job as far as is possible without writing, and leaves what its table would be for the tasks after it. */
public final class Forecast {
    /** A longer view is not put into the queries that read it. */
    private static final int MAX_VIEW_LENGTH = 20_000;

    private static final Pattern NOT_FOUND = Pattern.compile("(TABLE|SCHEMA|COLUMN)_NOT_FOUND");

    private final ModelRun run;
    private final QuerySession queries;
    private final Function<TableKind, TableFormat> formats;
    private final PlanSheet sheet;
    private final Upstream upstream;
    private final WorkingFile<ForeseenTable> result;
    private final TableName table;

    /** The table after the period before this one, if this is a later period of a microbatch model. */
    private final Optional<ForeseenTable> earlier;

    private boolean whole;

    public Forecast(
            ModelRun run,
            QuerySession queries,
            Function<TableKind, TableFormat> formats,
            PlanSheet sheet,
            ObjectStore store) {
        this.run = run;
        this.queries = queries;
        this.formats = formats;
        this.sheet = sheet;
        this.upstream = new Upstream(run, store);
        this.result = ForeseenTable.slotOf(store, run, run.assignment().task());
        this.table = run.table();
        this.earlier = upstream.find(table);
        this.whole = isMadeByAnEarlierPeriod();
    }

    /** Whether the table that is there now, if any, would be gone by the time of this task. */
    public boolean isMadeByAnEarlierPeriod() {
        return earlier.filter(ForeseenTable::whole).isPresent();
    }

    public void ofModel(Job job, Action action, Rendering rendering) {
        begin(job, action);
        PlannedWarehouse warehouse = new PlannedWarehouse(rendering.live(), upstream, sheet);
        RunnableQuery rows;
        List<Column> selected;
        try {
            rows = upstream.resolve(rendering.compile().apply(warehouse));
            if (rendering.snapshot() != null) {
                rows = versions(rows, rendering.snapshot());
            }
            selected = ModelColumns.typed(queries, rows.sql());
        } catch (PartitaException failed) {
            throw excused(failed, warehouse, rendering.afterHooks());
        }
        TableShape shape = shape(job, selected);
        checkValues(shape.checks(), rows);
        if (isCounting() && job.kind() != TableKind.VIEW) {
            count(job, action, shape, rows);
        }
        result.put(
                job.kind() == TableKind.VIEW && rows.sql().length() <= MAX_VIEW_LENGTH
                        ? new ForeseenTable(table, true, true, shape.inGlue(), rows.sql(), rows.lacking(), rows.stale())
                        : foreseen(job, shape));
    }

    /**
     * Renders a model whose rows are to be staged, but runs none of its statements that write. If those or hooks may have
     * made what it reads, its SQL is tried.
     */
    public <T> T rendering(Warehouse live, boolean afterHooks, Function<Warehouse, T> render, Function<T, String> sql) {
        PlannedWarehouse warehouse = new PlannedWarehouse(live, upstream, sheet);
        try {
            T rendered = render.apply(warehouse);
            if (afterHooks || warehouse.hasSkippedAny()) {
                queries.complete("tried", _ -> "SELECT * FROM %s LIMIT 0".formatted(Sql.subquery(sql.apply(rendered))));
            }
            return rendered;
        } catch (PartitaException failed) {
            throw excused(failed, warehouse, afterHooks);
        }
    }

    private static RuntimeException excused(PartitaException failed, PlannedWarehouse warehouse, boolean afterHooks) {
        String why = failed.getMessage();
        return warehouse.hasSkippedAny()
                        || (afterHooks && NOT_FOUND.matcher(why).find())
                ? new NotKnown("Its SQL fails, perhaps only because hooks or statements were not run: "
                        + why.lines().findFirst().orElse(""))
                : failed;
    }

    public void ofSeed(Job job, SeedTable seed) {
        begin(job, job.action());
        TableShape shape = shape(
                job,
                seed.columns().stream()
                        .map(column -> new Column(
                                column.name().toLowerCase(Locale.ROOT),
                                column.type().equals("timestamp") ? "timestamp(3)" : column.type()))
                        .toList());
        if (isCounting()) {
            sheet.counts(new NodePlan.Counts(seed.rowCount(), null, 0));
            if (job.isPartitioned()) {
                sheet.unknown("A seed's partitions are not counted");
            }
        }
        result.put(foreseen(job, shape));
    }

    /** The job's SELECT has the load's columns, and no rows. */
    public void ofLoad(Job job) {
        begin(job, job.action());
        result.put(foreseen(job, shape(job, ModelColumns.typed(queries, job.sql()))));
    }

    /** Takes a way to read the load's files, which gives nothing if they are too many. */
    public void countLoad(LoadJob load, Supplier<OptionalLong> rows) {
        OptionalLong counted = isCounting() ? rows.get() : OptionalLong.empty();
        if (counted.isEmpty()) {
            sheet.unknown("The rows of the load's files, of which there are %d, were neither checked nor counted%s"
                    .formatted(load.files(), isCounting() ? ", as they are too many for a plan" : ""));
            return;
        }
        sheet.counts(new NodePlan.Counts(counted.getAsLong(), null, 0));
        if (load.plan().routing() != null) {
            sheet.unknown("A load's partitions are not counted");
        }
    }

    /** Tells the tasks after this one that nothing is known of its table's columns. */
    public void giveUp(NotKnown why) {
        sheet.unknown(String.valueOf(why.getMessage()));
        result.put(ForeseenTable.unknown(table, whole));
    }

    private void begin(Job job, Action action) {
        sheet.action(action, job);
        whole |= !action.isIncremental();
    }

    /** The check of a snapshot's keys scans its source, so it is given the rows only when they are counted anyway. */
    private RunnableQuery versions(RunnableQuery source, UnaryOperator<String> snapshot) {
        String select = isCounting() ? source.sql() : "SELECT * FROM %s LIMIT 0".formatted(Sql.subquery(source.sql()));
        return new RunnableQuery(snapshot.apply(select), source.lacking(), source.stale());
    }

    private TableShape shape(Job job, List<Column> selected) {
        TableShape.refuseTypes(selected, "unknown", "as a bare NULL is");
        TableShape shape = formats.apply(job.kind()).foresee(job, selected);
        if (job.config().governance().lakeFormation() instanceof LakeConfig config) {
            Protector.requireColumns(config, Column.names(shape.inGlue()));
        }
        if (earlier.isEmpty()) {
            sheet.schemaChanges(shape.schemaChanges());
        }
        return shape;
    }

    /** Values are looked at only when the rows are counted, as that scans them. */
    private void checkValues(List<RowCheck> checks, RunnableQuery rows) {
        if (isCounting() && rows.lacking().isEmpty()) {
            RowChecks.require(queries, "values", checks, "FROM " + Sql.subquery(rows.sql()), table);
        } else {
            checks.forEach(check -> sheet.unknown("A build fails if this is so in any row: " + check.problem()));
        }
    }

    private void count(Job job, Action action, TableShape shape, RunnableQuery rows) {
        if (!rows.lacking().isEmpty()) {
            sheet.unknown("Its rows cannot be counted until a build has written " + listed(rows.lacking()));
            return;
        }
        sheet.counts(RowCount.of(queries, formats.apply(job.kind()), job, action, shape, rows.sql()));
        if (!rows.stale().isEmpty()) {
            sheet.unknown("Counted from the rows now in " + listed(rows.stale()) + ", which a build would write first");
        }
        if (action == Action.MERGE) {
            sheet.unknown("The counts are of the new rows and their partitions. The merge's keys and conditions, "
                    + "which decide the rows that it changes, were not tried");
        }
    }

    /** The table that is there serves as its own stand-in for as long as its columns stay. */
    private ForeseenTable foreseen(Job job, TableShape shape) {
        boolean serves = job.live() != null && shape.schemaChanges().isEmpty();
        return new ForeseenTable(
                table,
                job.kind() == TableKind.VIEW,
                whole,
                shape.inGlue(),
                serves ? null : RunnableQuery.none(shape.inQueries()),
                serves ? Set.of() : Set.of(table),
                serves ? Set.of(table) : Set.of());
    }

    private boolean isCounting() {
        return run.request().count();
    }

    private static String listed(Set<TableName> tables) {
        return tables.stream().map(String::valueOf).sorted().collect(joining(", "));
    }
}
