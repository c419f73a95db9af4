package io.partita.e2e.iam;

import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.compile.Project;
import io.partita.infra.Reach;
import io.partita.local.LocalStack;
import io.partita.local.gateway.Call;
import io.partita.local.gateway.CallListener;
import io.partita.local.states.StateEntry;
import io.partita.project.ProjectBundle;
import io.partita.spi.ObjectStore;
import io.partita.task.Invocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rights that a local stack's callers have needed, and the projects that they ran. */
public final class Recording implements AutoCloseable {
    private static final Pattern PLANNED_RUN = Pattern.compile("/([^/]+/runs/[^/]+/invocation\\.json)");

    private final LocalStack stack;
    private final ObjectStore store;
    private final CallListener onCall = this::record;
    private final Set<Tasks.Entered> entered = ConcurrentHashMap.newKeySet();
    private final Consumer<StateEntry> onState = this::enter;
    private final Set<Need> needs = ConcurrentHashMap.newKeySet();
    private final Set<S3Path> runs = ConcurrentHashMap.newKeySet();
    private final Set<Reach> projects = new HashSet<>();
    private final Set<String> unread = ConcurrentHashMap.newKeySet();

    public Recording(LocalStack stack, ObjectStore store) {
        this.stack = stack;
        this.store = store;
        stack.gateway().addListener(onCall);
        stack.deployment().addListener(onState);
    }

    /** Gives the needs since the last time. */
    public List<Need> take() {
        if (!unread.isEmpty()) {
            throw new AssertionError("These calls could not be checked: " + drain(unread));
        }
        List<Need> taken = drain(needs);
        drain(entered).forEach(state -> taken.addAll(Tasks.needsOf(state)));
        drain(runs).forEach(this::readProjectOf);
        return taken;
    }

    /**
     * The needs that the policies do not meet. A call by Athena while several callers had queries under way may have
     * been for any of them, so it passes if one may make it or has no policy here.
     */
    public List<Need> denied(List<Need> taken, Policies policies) {
        StandIns standIns = new StandIns(projects);
        return taken.stream()
                .filter(need -> policies.byCaller().keySet().containsAll(need.callers()))
                .filter(need -> standIns.of(need).stream()
                        .noneMatch(resource -> need.callers().stream()
                                .anyMatch(caller -> policies.allow(caller, need.action(), resource))))
                .toList();
    }

    void forgetProjects() {
        projects.clear();
    }

    @Override
    public void close() {
        stack.gateway().removeListener(onCall);
        stack.deployment().removeListener(onState);
    }

    private void enter(StateEntry state) {
        entered.add(new Tasks.Entered(state.machineArn(), state.state()));
    }

    /** The gateway only logs what a listener throws, which would leave a call unchecked and nobody the wiser. */
    private void record(Call call, int status) {
        try {
            needs.addAll(
                    call.fromEngine()
                            ? Calls.needsOfEngine(call, status, stack.queriesUnderWay())
                            : Calls.needsOf(call, status));
            Matcher run = PLANNED_RUN.matcher(call.text());
            if (call.operation().equals("PutObject") && run.lookingAt()) {
                runs.add(S3Path.parse("s3://" + run.group(1)));
            }
        } catch (RuntimeException e) {
            unread.add(call.operation() + " by " + call.caller() + ": " + e);
        }
    }

    private void readProjectOf(S3Path run) {
        try {
            RunRequest request = store.readJson(run, Invocation.class).request();
            projects.add(Reach.of(Project.load(ProjectBundle.fromZip(store.read(request.project())), request.vars())));
        } catch (PartitaException gone) {
            // A project that cannot be read is granted nothing.
        }
    }

    private static <T> List<T> drain(Set<T> items) {
        List<T> drained = new ArrayList<>(items);
        drained.forEach(items::remove);
        return drained;
    }
}
