package io.partita.cli;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import io.partita.cli.output.NodeLine;
import io.partita.compile.Project;
import io.partita.project.DbtWarning;
import io.partita.project.GraphSelection;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.project.ResourceTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ls", aliases = "list", description = "List the selected nodes.")
final class ListCommand extends StackUser {

    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Mixin
    final ResourceTypeOptions resourceTypes = new ResourceTypeOptions();

    @Option(
            names = "--output",
            paramLabel = "FORM",
            description = "dbt's name, path, selector or json. Sources and exposures are then listed too.")
    private NodeLine.@Nullable Form output;

    @Option(
            names = "--output-keys",
            arity = "1..*",
            paramLabel = "KEY",
            description = "The keys for --output json, such as name or config.materialized.")
    List<String> keys = new ArrayList<>();

    @Option(names = "--json", description = "Print each node's id, file, table and dependencies too, as JSON.")
    boolean json;

    record Entry(
            String name,
            String kind,
            String id,
            String file,
            @Nullable String table,
            List<String> dependsOn) {
        static Entry of(Node node) {
            boolean stored = node.kind().hasTable() && node.config().materialized() != Materialization.EPHEMERAL;
            return new Entry(
                    node.name(),
                    node.kind().name().toLowerCase(Locale.ROOT),
                    node.id(),
                    node.file(),
                    stored ? node.table().toString() : null,
                    node.dependsOn());
        }
    }

    @Override
    public Integer call() throws IOException {
        OpenProject project = projectOptions.open(given(), environment());
        try (LazyWarehouse warehouse =
                new LazyWarehouse(this, project.project().target().schema())) {
            list(project, selection.resolve(project, new States(project, warehouse::stack), terminal()));
        }
        return Failures.SUCCESS;
    }

    private void list(OpenProject open, GraphSelection selected) {
        if ((json && output != null) || (!keys.isEmpty() && output != NodeLine.Form.JSON)) {
            throw new PartitaException("--output-keys goes with --output json, and --json with neither.");
        }
        Project project = open.project();
        ResourceTypes types = ResourceTypes.of(open.request());
        List<Entry> nodes = project.select(selected).stream()
                .filter(node -> types.admit(node.id()))
                .map(Entry::of)
                .sorted(Comparator.comparing(Entry::id))
                .toList();
        List<String> lines = json || (output == null && types.included().isEmpty())
                ? nodes.stream().map(Entry::name).toList()
                : selected.ids().stream()
                        .filter(id -> types.admit(id) && project.manifest().isListed(id))
                        .sorted()
                        .map(id -> NodeLine.line(
                                project.manifest().entry(id), requireNonNullElse(output, NodeLine.Form.NAME), keys))
                        .toList();
        if (lines.isEmpty()) {
            project.warningRules()
                    .of(DbtWarning.NO_NODES_SELECTED, terminal()::warn)
                    .accept("There is nothing to list.");
        }
        if (json) {
            terminal().json(nodes);
        } else {
            lines.forEach(terminal()::result);
        }
    }
}
