package io.partita.node;

import io.partita.api.NodeDiff;
import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.diff.Comparison;
import io.partita.diff.Overlay;
import io.partita.diff.UniqueKeys;
import io.partita.problem.Problem;
import io.partita.project.Node;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableKind;
import io.partita.table.Constraints;
import io.partita.table.Job;
import io.partita.table.KeptPartitions;
import io.partita.table.Next;
import io.partita.table.RowChecks;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The step run-tests of a diff: hands the staged table on to the tasks that read it, and compares it with the live one. */
public record CompareTables(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Replay replay,
        Supplier<Project> project,
        TestedTable testedTable,
        Function<TableKind, TableFormat> formats,
        WorkingFile<NodePlan> plan) {
    private static final int MAX_NOTE_LENGTH = 500;

    public Next.Tested compare(Job job) {
        TableName staged = testedTable.register(() -> job).orElse(null);
        if (staged == null) {
            return new Next.More();
        }
        RowChecks.require(
                replay, "constraints", Constraints.checks(job.config()), "FROM " + staged.quoted(), job.table());
        Set<String> notes = new LinkedHashSet<>();
        if (isLastPeriod()) {
            NodeDiff diff = diff(job, staged, note -> notes.add(Column.oneLine(note, MAX_NOTE_LENGTH)));
            plan.put(plan.get().with(diff, notes));
        }
        Overlay.inheritedBy(run, store).with(job.table(), staged).handOn(run, store);
        return new Next.Done();
    }

    private NodePlan.Partitions keptPartitions(Job job, TableName staged) {
        return catalog.find(job.table())
                .filter(live -> job.action().isIncremental() && live.kind() == job.kind())
                .map(live -> formats.apply(job.kind()).keptPartitions(job, live, staged))
                .orElse(KeptPartitions.NONE)
                .inAPlan();
    }

    /** Null if a table cannot be read, as a view may not be. That would not stop a build. */
    private @Nullable NodeDiff diff(Job job, TableName staged, Consumer<String> notes) {
        Node node = project.get().node(run.task().node());
        NodePlan.Partitions kept = replay.once("kept", NodePlan.Partitions.class, () -> keptPartitions(job, staged));
        if (job.action().isIncremental() && !node.isSnapshot() && (kept.count() > 0 || !job.isPartitioned())) {
            notes.accept(
                    "The rows that an incremental run does not replace keep the old logic. --full-refresh compares them too");
        }
        try {
            NodeDiff diff = new Comparison(
                            replay, catalog, job.table(), staged, UniqueKeys.of(project.get(), node), notes)
                    .of(kept);
            if (replay.showsValues()) {
                return diff;
            }
            notes.accept("No examples are shown, as the table is under Lake Formation");
            return diff.withoutExamples();
        } catch (PartitaException failed) {
            if (failed.code() != ErrorCode.QUERY_FAILED) {
                throw failed;
            }
            notes.accept("Not compared: "
                    + Problem.of(failed).message().lines().findFirst().orElse(""));
            return null;
        }
    }

    /** The task that clears up comes after all others. */
    private boolean isLastPeriod() {
        return !run.invocation()
                .tasks()
                .get(run.assignment().task() + 1)
                .node()
                .equals(run.task().node());
    }
}
