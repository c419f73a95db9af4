package io.partita.artifact;

import com.google.common.collect.Sets;
import io.partita.api.Command;
import io.partita.api.IndirectSelection;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.compile.Project;
import io.partita.project.Choice;
import io.partita.project.GraphSelection;
import io.partita.project.Node;
import io.partita.project.ResourceTypes;
import io.partita.project.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Carries out a request's options for selecting and deferring. It opens a state only if they need it. */
public final class NodeChooser {
    private final Project project;
    private final RunRequest request;
    private final Function<String, EarlierState> opener;
    private final Map<String, EarlierState> opened = new HashMap<>();

    /** @param opener finds a state by what the request calls it */
    public NodeChooser(Project project, RunRequest request, Function<String, EarlierState> opener) {
        this.project = project;
        this.request = request;
        this.opener = opener;
    }

    public GraphSelection selection(Consumer<String> warnings) {
        String selector = request.text(RunOption.SELECTOR).orElse(null);
        if (selector != null && (request.has(RunOption.SELECT) || request.has(RunOption.EXCLUDE))) {
            warnings.accept("The selector '" + selector + "' decides alone, so --select and --exclude have no effect");
        }
        String key = RunOption.INDIRECT_SELECTION.option();
        IndirectSelection indirect = request.text(RunOption.INDIRECT_SELECTION)
                .flatMap(mode ->
                        Settings.of("The run's options", Map.of(key, mode)).choice(key, IndirectSelection.class))
                .orElse(null);
        Choice.Past past = state(RunOption.STATE)
                .<Choice.Past>map(state -> new StateMethods(project, state, warnings))
                .orElse(Choice.Past.NONE);
        return project.selection(new Choice(request.select(), request.exclude(), selector, indirect, past));
    }

    /** What a run chooses from: a macro, sources, what an earlier run left to do, or the selected nodes. */
    public List<Node> nodes(Consumer<String> warnings) {
        if (retry().orElse(null) instanceof Retry retry) {
            return leftBy(retry, warnings);
        }
        return switch (request.command()) {
            case RUN_OPERATION -> List.of(project.operations().macro());
            case FRESHNESS -> project.operations().sources(selection(warnings).ids());
            default -> {
                ResourceTypes types = ResourceTypes.of(request);
                yield project.select(selection(warnings)).stream()
                        .filter(node -> types.admit(node.id()))
                        .toList();
            }
        };
    }

    /** What an earlier run left to do. */
    public List<Node> leftBy(Retry retry, Consumer<String> warnings) {
        retry.requireTarget(project.target().name());
        return retry.among(
                request.command() == Command.RUN_OPERATION
                        ? List.of(project.operations().macro())
                        : project.nodes(),
                request.flag(RunOption.WARN_ERROR),
                warnings);
    }

    public Optional<Retry> retry() {
        return state(RunOption.RETRY_OF).map(Retry::of);
    }

    /** What is read from the state in place of the nodes that are not built. None, unless the request defers. */
    public List<Deferral> deferrals(Collection<Node> built, Function<String, Collection<TableName>> tablesOfDatabase) {
        if (!request.flag(RunOption.DEFER)) {
            return List.of();
        }
        if (!request.flag(RunOption.FAVOR_STATE)) {
            return Deferral.around(built, project, deferredTo("--defer"), tablesOfDatabase);
        }
        // A retry must read what the first try built.
        List<TableName> tried = retry().isPresent() && request.command().builds()
                ? project.select(selection(_ -> {})).stream().map(Node::table).toList()
                : List.of();
        return Deferral.around(
                built,
                project,
                deferredTo("--defer"),
                database -> tried.isEmpty()
                        ? tried
                        : Sets.intersection(Set.copyOf(tried), Set.copyOf(tablesOfDatabase.apply(database))));
    }

    /** The tables that a clone of these nodes reads. */
    public List<Deferral> originals(List<Node> cloned) {
        return Deferral.of(cloned, project, deferredTo("clone"));
    }

    /** The state that an option names, if it is given. */
    public Optional<EarlierState> state(RunOption option) {
        return request.text(option).map(name -> opened.computeIfAbsent(name, opener));
    }

    private EarlierState deferredTo(String user) {
        return state(RunOption.DEFER_STATE)
                .or(() -> state(RunOption.STATE))
                .orElseThrow(() -> new PartitaException(
                        user + " needs the manifest.json of the tables to read. Name its folder with --state"));
    }
}
