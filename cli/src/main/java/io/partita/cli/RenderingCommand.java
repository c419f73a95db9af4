package io.partita.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.project.GraphSelection;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that renders nodes, or a query that is typed in, on this machine. */
abstract class RenderingCommand extends StackUser {
    enum Output {
        TEXT,
        JSON
    }

    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Option(names = "--inline", paramLabel = "SQL", description = "A query with Jinja, in place of a selection.")
    @Nullable
    String inline;

    @Option(names = "--output", paramLabel = "FORM", description = "text or json. Default: text.")
    Output output = Output.TEXT;

    @Option(
            names = {"-f", "--full-refresh"},
            description = "Render incremental models as for a rebuild.")
    boolean fullRefresh;

    @Option(names = "--introspect", description = "With --no-introspect, fail where a template asks about tables.")
    @Nullable
    Boolean introspect;

    @Option(names = "--threads", hidden = true)
    @Nullable
    Integer threads;

    abstract int render(Compilation compilation) throws IOException;

    @Override
    public final Integer call() throws IOException {
        RunRequest request = given();
        if (inline != null && (request.has(RunOption.SELECT) || request.has(RunOption.SELECTOR))) {
            throw new PartitaException("--inline takes the place of a selection. Leave one of them out.");
        }
        OpenProject project = projectOptions.open(request, environment());
        try (LazyWarehouse warehouse =
                new LazyWarehouse(this, project.project().target().schema())) {
            return render(new Compilation(project, new States(project, warehouse::stack), warehouse, terminal()));
        }
    }

    final GraphSelection select(Compilation compilation) {
        return selection.resolve(compilation.project(), compilation.states(), terminal());
    }

    /** Prints dbt's object, which names the node unless the query is inline. */
    final void printJson(@Nullable String node, String key, Object value) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        Optional.ofNullable(node).ifPresent(name -> object.put("node", name));
        terminal().json(object.putPOJO(key, value));
    }
}
