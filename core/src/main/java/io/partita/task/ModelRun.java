package io.partita.task;

import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.api.StackSettings;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.Period;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.problem.Failure;
import io.partita.project.Node;
import io.partita.spi.Catalog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which run this is. The names of its files and staging tables all derive from its id, so whoever clears up can find them.
 *
 * @param failure why the execution is failing, if it is
 */
public record ModelRun(
        ModelExecution execution,
        Assignment assignment,
        Invocation invocation,
        StackSettings settings,
        @Nullable Failure failure) {
    public String id() {
        return execution.run();
    }

    public Task task() {
        return invocation.tasks().get(assignment.task());
    }

    public TableName table() {
        return task().table();
    }

    public RunRequest request() {
        return invocation.request();
    }

    public String bucket() {
        return settings.bucket();
    }

    public Claim claim() {
        return new Claim(execution.arn(), invocation.execution());
    }

    /** The request's run key, made distinct for each microbatch period. */
    public @Nullable String runKey() {
        String key = request().runKey();
        return key != null && task().period() instanceof Period period ? key + "/" + period.start() : key;
    }

    /** Whether it only finishes or clears away what a stopped execution left. */
    public boolean isRecovery() {
        return assignment.recovery();
    }

    /** Whether its node reads only some of its rows. Seeds and loads read all of theirs. */
    public boolean isTrial() {
        return request().isTrial() && (task().kind() == Node.Kind.MODEL || task().kind() == Node.Kind.SNAPSHOT);
    }

    /** Whether it stages a table only to compare it. */
    public boolean isDiff() {
        return request().flag(RunOption.DIFF);
    }

    /** This execution, as it looks at the table of another task. */
    public ModelRun onBehalfOf(int task) {
        Assignment other = new Assignment(
                assignment.name(),
                assignment.invocation(),
                task,
                assignment.queriesAtOnce(),
                List.of(),
                false,
                assignment.workGroup());
        return new ModelRun(execution, other, invocation, settings, failure);
    }

    public boolean hasFailed() {
        return failure != null;
    }

    /** Whether an entry's execution will add nothing to it. That is not so for a replayed step's own entries. */
    public boolean isDoneWith(Entry entry) {
        return hasFailed() || !entry.claim().equals(claim());
    }

    /** A working file. */
    public S3Path path(String name) {
        return execution.folderIn(assignment).resolve(name);
    }

    public TableName stagingTable(String purpose) {
        return new TableName(settings.stagingDatabase(), stagingPrefix(id()) + purpose);
    }

    /** Drops the staging tables of this run, or of another. */
    public void dropStagingTables(Catalog catalog, String id) {
        catalog.unregister(
                catalog.tables(settings.stagingDatabase(), stagingPrefix(id)).keySet());
    }

    private static String stagingPrefix(String id) {
        return "run_" + id + "_";
    }
}
