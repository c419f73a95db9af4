package io.partita.preview;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.compile.Period;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.State;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.table.Job;
import io.partita.task.ModelRun;
import io.partita.task.ReportBuilder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link NodePlan}, so that what was found before a refusal is still told. */
public final class PlanSheet {
    private static final String REUSE = "reuse";
    private static final int MAX_LINES = 100;
    private static final int MAX_LINE_LENGTH = 500;

    private final ModelRun run;
    private final Remarks remarks;
    private final WorkingFile<NodePlan> result;
    private final List<String> schemaChanges = new ArrayList<>();
    private final Set<String> notRun = new LinkedHashSet<>();
    private final Set<String> unknown = new LinkedHashSet<>();
    private @Nullable String action;
    private @Nullable String reason;
    private @Nullable String tableType;
    private List<String> partitionedBy = List.of();
    private NodePlan.@Nullable OpenRun openRun;
    private NodePlan.@Nullable Counts counts;

    public PlanSheet(ModelRun run, Remarks remarks, WorkingFile<NodePlan> result) {
        this.run = run;
        this.remarks = remarks;
        this.result = result;
    }

    public void action(String word) {
        action = word;
        remarks.say("would " + word);
    }

    /** Says why a run that reuses would build the table, or leave it alone. */
    public void reason(String why) {
        reason = Column.oneLine(why, MAX_LINE_LENGTH);
    }

    public void reuse() {
        action = REUSE;
        reason = ReportBuilder.UNCHANGED;
        remarks.reuse(reason);
    }

    /** The whole plan of a table that is reused. */
    public static NodePlan ofReused() {
        return new NodePlan(
                REUSE,
                ReportBuilder.UNCHANGED,
                null,
                List.of(),
                null,
                null,
                List.of(),
                null,
                null,
                List.of(),
                List.of());
    }

    /** For a table outside Athena. */
    public void action(Action what, String type, List<String> partitioning) {
        action(what.name().toLowerCase(Locale.ROOT));
        tableType = type;
        partitionedBy = partitioning;
    }

    public void action(Action what, Job job) {
        action(what.name().toLowerCase(Locale.ROOT));
        tableType = job.kind().name().toLowerCase(Locale.ROOT);
        partitionedBy = job.partitionKeys().isEmpty()
                ? job.partitioning().stream().map(String::valueOf).toList()
                : job.partitionKeys();
    }

    /**
     * Notes whether a build would finish or undo an entry that an earlier run left open. An undoing gets its reason.
     */
    public void closes(Entry open, @Nullable String obstacle) {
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

    public void schemaChanges(List<String> changes) {
        schemaChanges.addAll(changes);
    }

    void counts(NodePlan.Counts value) {
        counts = value;
    }

    /** Leaves the plan for the step that reports. */
    public void save() {
        Period period = run.task().period();
        result.put(new NodePlan(
                action,
                reason,
                tableType,
                partitionedBy,
                period == null ? null : new NodePlan.Period(period.start(), period.end()),
                openRun,
                shortened(schemaChanges),
                counts,
                null,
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
