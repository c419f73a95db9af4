package io.partita.publish;

import com.google.common.collect.Iterators;
import io.partita.base.S3Path;
import io.partita.replay.Deadline;
import io.partita.replay.Suspended;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.spi.Parallel;
import io.partita.spi.QueryEngine;
import io.partita.spi.QueryStatus;
import io.partita.task.Assignment;
import io.partita.task.ModelExecution;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Keeps track of what diffs have staged, and clears it away. A diff takes no lock and writes to no journal, so each of its
 * tasks leaves a note before it stages anything. The note goes last.
 */
public record Leftovers(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        QueryEngine engine,
        Executions executions,
        Clock clock,
        Deadline deadline) {
    /** The name of a diff's last task, and of the recovery of a diff that did not get to it. */
    public static final String TASK = "clear up";

    private static final int FORMAT_VERSION = 1;
    private static final int FILES_PER_PIECE = 1000;
    private static final int MAX_WAITS_FOR_CANCELLING = 25;

    /**
     * @param folder holds all the task's files
     * @param finished whether the task is known to write no more
     */
    record Note(
            int formatVersion,
            String projectExecution,
            Assignment assignment,
            ModelExecution execution,
            S3Path folder,
            boolean finished) {}

    /** The folder of one project execution's notes. */
    public static S3Path folderOf(String bucket, String name) {
        return root(bucket).resolve(name);
    }

    /** No database's folder has such a name. */
    private static S3Path root(String bucket) {
        return new S3Path(bucket, "journals/@diffs");
    }

    public void announce(S3Path folder) {
        save(folder, false);
    }

    /** Ends a task of a diff. If the diff is over, it clears up after that, and after any other that could not. */
    void finish() {
        if (!run.isRecovery()) {
            store.findJson(pathOf(run.assignment(), run.execution()), Note.class)
                    .ifPresent(own -> save(own.folder(), true));
        }
        Map<String, Boolean> ended = new HashMap<>();
        if (run.assignment().name().equals(TASK)) {
            ended.put(run.invocation().execution(), true);
        }
        Predicate<String> isOver = project -> ended.computeIfAbsent(project, _ -> !executions.isRunning(project));
        if (run.isRecovery() || isOver.test(run.invocation().execution())) {
            List<Note> notes = Parallel.map(
                            store.list(root(run.bucket())).toList(), file -> store.findJson(file.path(), Note.class))
                    .stream()
                    .flatMap(Optional::stream)
                    .filter(note -> note.formatVersion() == FORMAT_VERSION)
                    .filter(note -> isRecoveredHere(note) || isOver.test(note.projectExecution()))
                    .toList();
            notes.stream().filter(note -> !note.finished()).forEach(this::cancelQueries);
            Parallel.each(
                    notes.stream()
                            .filter(note -> isRecoveredHere(note) || isAtRest(note))
                            .toList(),
                    this::clear);
        }
    }

    private boolean isRecoveredHere(Note note) {
        return note.assignment().forRecovery().equals(run.assignment());
    }

    /** A task that was stopped a moment ago is left to its own recovery, which comes after its functions are fenced off. */
    private boolean isAtRest(Note note) {
        return note.finished()
                || executions
                        .find(note.execution().arn())
                        .map(found -> found.endedAt() instanceof Instant end
                                && !clock.now().isBefore(end.plus(run.settings().takeover())))
                        .orElse(true);
    }

    private void cancelQueries(Note note) {
        List<QueryStatus> found = StrayQueries.cancel(
                engine, note.execution().run(), note.execution().startedAt());
        if (found.stream().anyMatch(QueryStatus::isUnderWay) && deadline.waits() < MAX_WAITS_FOR_CANCELLING) {
            throw new Suspended();
        }
    }

    private void clear(Note note) {
        requireTime();
        run.dropStagingTables(catalog, note.execution().run());
        Iterators.partition(
                        store.list(note.folder()).map(ObjectStore.Listed::path).iterator(), FILES_PER_PIECE)
                .forEachRemaining(files -> {
                    requireTime();
                    store.delete(files);
                });
        store.delete(List.of(pathOf(note.assignment(), note.execution())));
    }

    private void requireTime() {
        if (deadline.isNear()) {
            throw new Suspended();
        }
    }

    private void save(S3Path folder, boolean finished) {
        store.writeJson(
                pathOf(run.assignment(), run.execution()),
                new Note(
                        FORMAT_VERSION,
                        run.invocation().execution(),
                        run.assignment(),
                        run.execution(),
                        folder,
                        finished));
    }

    private S3Path pathOf(Assignment assignment, ModelExecution execution) {
        return folderOf(run.bucket(), assignment.invocation().name()).resolve(execution.run() + ".json");
    }
}
