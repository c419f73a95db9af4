package io.partita.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Deferral;
import io.partita.artifact.Secrets;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.project.Node;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A project execution's plan, written once at its start. Its request names one version of the project.
 *
 * @param schema the target's database, against which unqualified table names resolve
 * @param tasks each after all that it waits for; a task is known by its place in this list
 * @param weights the seconds that each task is expected to take; empty if they are to start in their order
 * @param deferred the tables of an earlier run that are read in place of this target's
 * @param latest the folder of its target's latest artifacts; null if it leaves none
 */
public record Invocation(
        String name,
        String execution,
        Instant startedAt,
        RunRequest request,
        String schema,
        int threads,
        List<Task> tasks,
        List<Double> weights,
        List<String> warnings,
        List<Deferral> deferred,
        @Nullable S3Path latest) {
    public Invocation {
        deferred = requireNonNullElse(deferred, List.of());
    }

    public Secrets secrets() {
        return Secrets.among(request.vars());
    }

    public boolean failsFast() {
        return request.flag(RunOption.FAIL_FAST);
    }

    /** Whether a task that only waits for its tests lets the next one start. One thread means one task at a time. */
    public boolean testsNeedNoThread() {
        return threads > 1;
    }

    /** How many tasks can be under way at once. */
    public long lanes() {
        boolean tested =
                tasks.stream().anyMatch(task -> task.hasTable() && !task.tests().isEmpty());
        return Math.min(tasks.size(), tested && testsNeedNoThread() ? 2L * threads : threads);
    }

    /** dbt's {@code invocation_id}, which projects expect to be a UUID. */
    public static String idOf(String execution) {
        return UUID.nameUUIDFromBytes(execution.getBytes(UTF_8)).toString();
    }

    public static S3Path pathIn(S3Path folder) {
        return folder.resolve("invocation.json");
    }

    /** Where a model execution leaves the reports of its task and of the task's tests. */
    public static S3Path resultPathIn(S3Path folder, int task) {
        return folder.resolve("results/" + task + ".json");
    }

    /** The tables whose databases the run makes if they are missing. */
    public List<TableName> tablesToBuild() {
        return !request.command().builds()
                ? List.of()
                : tasks.stream()
                        .filter(task -> task.hasTable() && task.refusal() == null)
                        // A load says itself whether its database may be created.
                        .filter(task -> task.kind() != Node.Kind.LOAD)
                        .map(Task::table)
                        .toList();
    }
}
