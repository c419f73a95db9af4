package io.partita.cli;

import io.partita.api.IndirectSelection;
import io.partita.cli.output.Terminal;
import io.partita.compile.Project;
import io.partita.project.DbtWarning;
import io.partita.project.GraphSelection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose among a project's nodes. */
final class SelectionOptions {
    @Option(
            names = {"-s", "--select", "-m", "--models", "--model"},
            arity = "1..*",
            paramLabel = "SELECTOR",
            description = "The nodes to use, such as orders+, tag:daily or path:models/marts. Default: all.")
    List<String> select = new ArrayList<>();

    @Option(names = "--exclude", arity = "1..*", paramLabel = "SELECTOR", description = "The nodes to leave out.")
    List<String> exclude = new ArrayList<>();

    @Option(names = "--selector", paramLabel = "NAME", description = "A selector of selectors.yml.")
    @Nullable
    String selector;

    @Option(
            names = "--indirect-selection",
            paramLabel = "MODE",
            description = "The tests that come with a node: eager, buildable, cautious or empty.")
    @Nullable
    IndirectSelection indirectSelection;

    @Mixin
    final StateOptions state = new StateOptions();

    /** What is selected, after the warnings about the project and about selectors that find nothing. */
    GraphSelection resolve(OpenProject open, States states, Terminal terminal) {
        Project project = open.project();
        project.notices(List.of()).forEach(terminal::warn);
        GraphSelection selection = states.chooser().selection(terminal::warn);
        selection.unmatched().stream()
                .map(word -> "The selector '" + word + "' matches nothing.")
                .forEach(project.warningRules().of(DbtWarning.NO_NODES_FOR_SELECTION_CRITERIA, terminal::warn));
        return selection;
    }
}
