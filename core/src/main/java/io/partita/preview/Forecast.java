package io.partita.preview;

import static java.util.stream.Collectors.joining;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.hive.HiveTypes;
import io.partita.journal.Action;
import io.partita.load.TrialLoad;
import io.partita.replay.StepContext;
import io.partita.seed.SeedTable;
import io.partita.table.Casts;
import io.partita.table.Job;
import io.partita.table.Losses;
import io.partita.table.ModelColumns;
import io.partita.table.RowCheck;
import io.partita.table.RowChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Follows a job as far as is possible without writing, and leaves its table's prospect for the tasks after it. */
public final class Forecast {
    /** A longer view is not put into the queries that read it. */
    private static final int MAX_VIEW_LENGTH = 20_000;

    private static final Pattern NOT_FOUND = Pattern.compile("(TABLE|SCHEMA|COLUMN)_NOT_FOUND");

    private final StepContext context;
    private final PlanSheet sheet;
    private final Upstream upstream;
    private final TableName table;

    /** The table after the period before this one, if this is a later period of a microbatch model. */
    private final Optional<Prospect> earlier;

    private boolean whole;

    public Forecast(StepContext context, PlanSheet sheet) {
        this.context = context;
        this.sheet = sheet;
        this.upstream = new Upstream(context);
        this.table = context.task().table();
        this.earlier = upstream.find(table);
        this.whole = isMadeByAnEarlierPeriod();
    }

    /** Whether the table that is there now, if any, would be gone by the time of this task. */
    public boolean isMadeByAnEarlierPeriod() {
        return earlier.filter(Prospect::whole).isPresent();
    }

    public void ofModel(Job job, Action action, Rendering rendering) {
        begin(job, action);
        PlannedWarehouse warehouse = new PlannedWarehouse(rendering.live(), rendering.readOnly(), upstream, sheet);
        Rows rows;
        List<Column> selected;
        try {
            rows = upstream.resolve(rendering.compile().apply(warehouse));
            if (rendering.snapshot() != null) {
                rows = versions(rows, rendering.snapshot());
            }
            selected = ModelColumns.typed(context.queries(), rows.sql());
        } catch (PartitaException failed) {
            String why = String.valueOf(failed.getMessage());
            if (warehouse.hasSkippedAny()
                    || (rendering.afterHooks() && NOT_FOUND.matcher(why).find())) {
                throw new NotKnown("Its SQL fails, perhaps only because hooks or statements were not run: "
                        + why.lines().findFirst().orElse(""));
            }
            throw failed;
        }
        Shape shape = shape(job, selected);
        checkValues(job, selected, shape, rows);
        if (isCounting() && !job.isView()) {
            count(job, action, shape, rows);
        }
        Prospect prospect = job.isView() && rows.sql().length() <= MAX_VIEW_LENGTH
                ? new Prospect(table, true, true, shape.inGlue(), rows.sql(), rows.lacking(), rows.stale())
                : prospect(job, shape);
        prospect.save(context);
    }

    public void ofSeed(Job job, SeedTable seed) {
        begin(job, job.action());
        Shape shape = shape(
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
        prospect(job, shape).save(context);
    }

    public void ofLoad(Job job, TrialLoad load) {
        begin(job, job.action());
        List<Column> clean = HiveTypes.inQueries(load.clean());
        String sql = "SELECT %s FROM %s".formatted(load.select(), Sql.subquery(Rows.none(clean)));
        Shape shape = shape(job, ModelColumns.typed(context.queries(), sql));
        sheet.unknown(
                "A plan neither checks nor counts the rows of a load's files, of which there are " + load.files());
        prospect(job, shape).save(context);
    }

    /** Tells the tasks after this one that nothing is known of its table's columns. */
    public void giveUp(NotKnown why) {
        sheet.unknown(String.valueOf(why.getMessage()));
        Prospect.unknown(table, whole).save(context);
    }

    private void begin(Job job, Action action) {
        sheet.action(action, job);
        whole |= !action.isIncremental();
    }

    /** The check of a snapshot's keys scans its source, so it is given the rows only when they are counted anyway. */
    private Rows versions(Rows source, UnaryOperator<String> snapshot) {
        String select = isCounting() ? source.sql() : "SELECT * FROM %s LIMIT 0".formatted(Sql.subquery(source.sql()));
        return new Rows(snapshot.apply(select), source.lacking(), source.stale());
    }

    private Shape shape(Job job, List<Column> selected) {
        StorableTypes.check(job, selected);
        Shape shape =
                job.isIceberg() ? new IcebergShape(context, job, selected) : new HiveShape(context, job, selected);
        if (earlier.isEmpty()) {
            sheet.schemaChanges(shape.schemaChanges());
        }
        return shape;
    }

    /** Values are looked at only when the rows are counted, as that scans them. */
    private void checkValues(Job job, List<Column> selected, Shape shape, Rows rows) {
        List<RowCheck> checks = new ArrayList<>(Losses.checks(job, selected, Casts.nearest(job, selected)));
        checks.addAll(shape.checks());
        if (isCounting() && rows.lacking().isEmpty()) {
            RowChecks.require(context.queries(), "values", checks, "FROM " + Sql.subquery(rows.sql()), table);
        } else {
            checks.forEach(check -> sheet.unknown("A build fails if this is so in any row: " + check.problem()));
        }
    }

    private void count(Job job, Action action, Shape shape, Rows rows) {
        if (!rows.lacking().isEmpty()) {
            sheet.unknown("Its rows cannot be counted until a build has written " + listed(rows.lacking()));
            return;
        }
        sheet.counts(RowCount.of(context.queries(), job, action, shape, rows.sql()));
        if (!rows.stale().isEmpty()) {
            sheet.unknown("Counted from the rows now in " + listed(rows.stale()) + ", which a build would write first");
        }
        if (action == Action.MERGE) {
            sheet.unknown("The counts are of the new rows and their partitions. The merge's keys and conditions, "
                    + "which decide the rows that it changes, were not tried");
        }
    }

    /** The table that is there serves as its own stand-in for as long as its columns stay. */
    private Prospect prospect(Job job, Shape shape) {
        boolean serves = job.live() != null && shape.schemaChanges().isEmpty();
        return new Prospect(
                table,
                job.isView(),
                whole,
                shape.inGlue(),
                serves ? null : Rows.none(shape.inQueries()),
                serves ? Set.of() : Set.of(table),
                serves ? Set.of(table) : Set.of());
    }

    private boolean isCounting() {
        return context.invocation().request().count();
    }

    private static String listed(Set<TableName> tables) {
        return tables.stream().map(String::valueOf).sorted().collect(joining(", "));
    }
}
