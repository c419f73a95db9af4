package io.partita.schedule;

import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.artifact.Deferral;
import io.partita.artifact.NodeChooser;
import io.partita.artifact.Retry;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.compile.RunContext;
import io.partita.project.DbtWarning;
import io.partita.project.Node;
import io.partita.spi.ObjectStore;
import io.partita.state.StackStates;
import io.partita.table.LiveWarehouse;
import io.partita.task.Invocation;
import io.partita.task.Task;
import io.partita.task.Undoing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Makes the tasks of one request, each command in its own way. */
final class TaskPlanner {
    record Plan(Project project, Invocation invocation) {}

    private final PlanRun step;
    private final PlanRun.Start start;
    private final S3Path folder;
    private final RunRequest given;
    private final Project project;
    private final RunRequest request;
    private final ObjectStore store;
    private final String bucket;
    private final StackStates states;
    private final NodeChooser chooser;
    private final List<String> warnings = new ArrayList<>();

    /** What the run that is retried has left to do. */
    private final Optional<Retry> retry;

    TaskPlanner(PlanRun step, PlanRun.Start start, S3Path folder, RunRequest given) {
        this.step = step;
        this.start = start;
        this.folder = folder;
        this.given = given;
        this.project = step.projects().apply(given);
        this.request = project.flags()
                .fill(given)
                .naming(project.target().profileName(), project.target().name());
        this.store = step.store();
        this.bucket = step.settings().bucket();
        this.states = new StackStates(store, bucket, project);
        this.chooser = new NodeChooser(project, request, states::open);
        this.retry = chooser.retry()
                .map(results -> new UndoneTries(states, request, start.arn(), results).amended(warnings::add));
    }

    Plan plan() {
        return switch (request.command()) {
            case BUILD, RUN, SEED, TEST, SNAPSHOT, FRESHNESS, RUN_OPERATION -> ofNodes(concerned(matched()));
            case PLAN -> request.flag(RunOption.DIFF) ? diff() : ofNodes(concerned(matched()));
            case CLONE -> clones();
            case MAINTAIN -> maintenance();
            case HISTORY -> history();
            case ROLLBACK -> rollback();
            case RETRY -> new TaskPlanner(step, start, folder, earlierRequest()).plan();
        };
    }

    private Plan ofNodes(List<Node> nodes) {
        return planOf(tasksOf(nodes), deferrals(nodes));
    }

    private Plan diff() {
        List<Node> staged = DiffTasks.withViewsBetween(concerned(matched()), project);
        return planOf(DiffTasks.withClearingUp(tasksOf(staged)), deferrals(staged));
    }

    private Plan clones() {
        List<Node> cloned = concerned(matched());
        return planOf(tasksOf(cloned), chooser.originals(cloned));
    }

    private Plan maintenance() {
        List<Node> matched = matched();
        HiveNotice.about(matched).ifPresent(warnings::add);
        return ofNodes(concerned(matched));
    }

    private Plan history() {
        List<Node> nodes = concerned(matched());
        if (nodes.isEmpty()) {
            throw noneMatches(request.select());
        }
        return ofNodes(nodes);
    }

    /** One table's newest run is chosen under its lock. Anything more is settled here, and checked by a first task. */
    private Plan rollback() {
        List<Node> nodes = concerned(matched());
        if (!unmatched().isEmpty()) {
            // Going on with the other selectors would undo only part of what was meant.
            throw noneMatches(unmatched());
        }
        if (!request.has(RunOption.RUN) && nodes.isEmpty()) {
            throw noneMatches(request.select());
        }
        if (!request.has(RunOption.RUN) && nodes.size() == 1) {
            return planOf(tasksOf(nodes), List.of(), _ -> 0);
        }
        warnings.addAll(project.notices(nodes));
        ChangeFinder past = new ChangeFinder(store, step.executions(), step.clock(), bucket, start.startedAt());
        RollbackTasks rollback = RollbackTasks.of(
                new RollbackScope(past, store, bucket, project, request, nodes).changes(warnings::add), project);
        store.writeJson(Undoing.pathIn(folder), rollback.undoing());
        return planOf(rollback.tasks(), List.of(), _ -> 0);
    }

    /** Unless a retry names another run, it is of the target's last. */
    private RunRequest earlierRequest() {
        String state =
                given.text(RunOption.STATE).orElse("stack:" + project.target().name());
        RunRequest earlier = states.toRetry(state, step.clock()).request(given);
        return RunRequests.parse(earlier.with(RunOption.RETRY_OF, state).toJson(), null);
    }

    private List<Node> matched() {
        return retry.map(results -> chooser.leftBy(results, warnings::add))
                .orElseGet(() -> chooser.nodes(warnings::add));
    }

    private List<Node> concerned(List<Node> nodes) {
        return nodes.stream().filter(node -> node.isFor(request.command())).toList();
    }

    /** The selectors that select nothing. A retry goes by none. */
    private List<String> unmatched() {
        return retry.isPresent() ? List.of() : chooser.selection(_ -> {}).unmatched();
    }

    private List<Task> tasksOf(List<Node> nodes) {
        warnings.addAll(project.notices(nodes));
        unmatched().stream()
                .map(selector -> "'" + selector + "' selects nothing")
                .forEach(project.warningRules().of(DbtWarning.NO_NODES_FOR_SELECTION_CRITERIA, warnings::add));
        if (request.has(RunOption.EVENT_TIME_START)
                && retry.isEmpty()
                && nodes.stream().noneMatch(node -> node.isMicrobatch() || node.refusal() != null)) {
            throw new PartitaException(
                    "The event time start and end are for microbatch models, and the selection has none. Other models would not keep to those times. Select a microbatch model, or leave the times out");
        }
        if (nodes.isEmpty()) {
            project.warningRules()
                    .of(DbtWarning.NOTHING_TO_DO, warnings::add)
                    .accept("There is nothing to " + request.command());
        }
        RunContext context = new RunContext(
                new LiveWarehouse(step.catalog(), _ -> {
                    throw new PartitaException("No query can run while a run is being planned");
                }),
                Invocation.idOf(start.arn()),
                start.startedAt(),
                request.fullRefresh(),
                Map.of(),
                null,
                _ -> {});
        MicrobatchPeriods periods =
                new MicrobatchPeriods(store, bucket, project, request, context, start.name(), retry);
        return new TaskGraph(project, request.foreseen(), periods).tasks(nodes);
    }

    private List<Deferral> deferrals(List<Node> built) {
        return chooser.deferrals(
                built, database -> step.catalog().tables(database, "").keySet());
    }

    private Plan planOf(List<Task> tasks, List<Deferral> deferred) {
        return planOf(
                tasks,
                deferred,
                task -> task.hasTable() && task.refusal() == null ? project.hookCount(project.node(task.node())) : 0);
    }

    /** @param hooks how many a task runs */
    private Plan planOf(List<Task> tasks, List<Deferral> deferred, ToIntFunction<Task> hooks) {
        int threads = request.number(RunOption.THREADS).orElse(project.target().threads());
        String schema = project.target().schema();
        return new Plan(
                project,
                new Invocation(
                        start.name(),
                        start.arn(),
                        start.startedAt(),
                        project.namingSecrets(request),
                        schema,
                        threads,
                        tasks,
                        new Durations(store, bucket, schema).expected(tasks, threads, hooks),
                        warnings,
                        deferred,
                        request.command().hasArtifacts() ? states.latest() : null));
    }

    private static PartitaException noneMatches(List<String> selectors) {
        return new PartitaException(
                ErrorCode.NOT_FOUND, "No model or seed matches " + selectors + ". `partita ls` lists them");
    }
}
