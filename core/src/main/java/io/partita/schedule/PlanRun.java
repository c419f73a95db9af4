package io.partita.schedule;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.api.StackSettings;
import io.partita.artifact.Secrets;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.lanes.Dispatcher;
import io.partita.protect.NewDatabases;
import io.partita.reuse.Sweep;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.state.RunArtifacts;
import io.partita.task.Invocation;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the input and the project, and writes down which tasks the execution has and what each waits for. */
public record PlanRun(
        StackSettings settings,
        ObjectStore store,
        Catalog catalog,
        NewDatabases databases,
        Executions executions,
        Clock clock,
        Function<RunRequest, Project> projects,
        BiFunction<S3Path, Invocation, Sweep> sweeps) {
    /** What the state machine says of the execution. */
    public record Start(JsonNode input, String name, String arn, Instant startedAt) {}

    /**
     * The payload of a project execution.
     *
     * @param invocation the folder of its files
     * @param refusal why nothing can run at all
     */
    public record Planned(
            S3Path invocation,
            @Nullable List<Turn> lanes,
            @Nullable String refusal) {}

    private static final int MAX_REFUSAL_LENGTH = 30_000;

    /** It is suspended while it is too early to tell whether an earlier rollback was reported. */
    public Planned plan(Start start) {
        S3Path folder = new S3Path(settings.bucket(), "runs").resolve(start.name());
        try {
            RunRequest given = RunRequests.parse(start.input(), settings.project());
            TaskPlanner.Plan plan = new TaskPlanner(this, start, folder, given).plan();
            Project project = plan.project();
            Invocation invocation = plan.invocation();
            // A project with a create_schema of its own has that called by its nodes.
            if (!projects.apply(invocation.request()).extensions().replaces("create_schema")) {
                invocation.tablesToBuild().stream()
                        .map(TableName::database)
                        .distinct()
                        .forEach(name ->
                                databases.createIfAbsent(name, project.target().databaseTags()));
            }
            if (invocation.latest() != null) {
                new RunArtifacts(store, catalog, folder, invocation).begin(project.manifest());
            }
            if (invocation.request().flag(RunOption.REUSE)) {
                Dispatcher.begin(store, folder, sweeps.apply(folder, invocation).atTheStart());
            }
            store.writeJson(Invocation.pathIn(folder), invocation);
            new ScheduleMarks(store, settings.bucket()).noteStartOf(invocation);
            return new Planned(folder, Turn.first(folder, Math.min(invocation.lanes(), settings.maxQueries())), null);
        } catch (PartitaException refused) {
            String why = Secrets.ofInput(start.input()).mask(refused.getMessage());
            RunRecord.ofUnfinished(store, settings.bucket(), start, clock.now(), "The run was refused: " + why)
                    .save();
            return new Planned(folder, null, Ascii.truncate(why, MAX_REFUSAL_LENGTH, "..."));
        }
    }
}
