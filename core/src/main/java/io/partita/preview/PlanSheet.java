package io.partita.preview;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.compile.Period;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.State;
import io.partita.project.IcebergConfig;
import io.partita.publish.Resumption;
import io.partita.replay.StepContext;
import io.partita.table.Job;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link NodePlan}, so that what was found before a refusal is still told. */
public final class PlanSheet {
    private static final int MAX_LINES = 100;
    private static final int MAX_LINE_LENGTH = 500;

    private final StepContext context;
    private final List<String> schemaChanges = new ArrayList<>();
    private final Set<String> notRun = new LinkedHashSet<>();
    private final Set<String> unknown = new LinkedHashSet<>();
    private @Nullable String action;
    private @Nullable String tableType;
    private List<String> partitionedBy = List.of();
    private NodePlan.@Nullable OpenRun openRun;
    private NodePlan.@Nullable Counts counts;

    public PlanSheet(StepContext context) {
        this.context = context;
    }

    public void action(String word) {
        action = word;
        context.say("would " + word);
    }

    public void action(Action what, Job job) {
        action(what.name().toLowerCase(Locale.ROOT));
        if (job.isView()) {
            tableType = "view";
        } else if (job.config().iceberg() instanceof IcebergConfig iceberg) {
            tableType = "iceberg";
            partitionedBy = iceberg.partitioning().stream().map(String::valueOf).toList();
        } else {
            tableType = "hive";
            partitionedBy = job.partitionKeys();
        }
    }

    /** Notes how a build would close an entry that an earlier run has left open. */
    public void closes(Entry open) {
        String obstacle = open.state() == State.PUBLISHING
                ? Resumption.reasonToUndo(context, open.recoveredBy(context.run()))
                        .orElse(null)
                : null;
        Entry closed = open.in(obstacle == null ? open.state().closed() : State.ABORTED, open.since());
        openRun = new NodePlan.OpenRun(
                open.run(), open.summary().state(), closed.summary().state(), obstacle);
        unknown("This plan is for the table as it is now, before that run is closed");
    }

    public void notRun(String what) {
        notRun.add(what);
    }

    public void unknown(String what) {
        unknown.add(what);
    }

    void schemaChanges(List<String> changes) {
        schemaChanges.addAll(changes);
    }

    void counts(NodePlan.Counts value) {
        counts = value;
    }

    /** Leaves the plan for the step that reports. */
    public void save() {
        Period period = context.task().period();
        context.workspace()
                .save(new NodePlan(
                        action,
                        tableType,
                        partitionedBy,
                        period == null ? null : new NodePlan.Period(period.start(), period.end()),
                        openRun,
                        shortened(schemaChanges),
                        counts,
                        shortened(List.copyOf(notRun)),
                        shortened(List.copyOf(unknown))));
    }

    private static List<String> shortened(List<String> lines) {
        return Stream.concat(
                        lines.stream().limit(MAX_LINES).map(line -> Column.oneLine(line, MAX_LINE_LENGTH)),
                        lines.size() > MAX_LINES
                                ? Stream.of("and " + (lines.size() - MAX_LINES) + " more")
                                : Stream.empty())
                .toList();
    }
}
