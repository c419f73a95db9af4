package io.partita.compile;

import io.partita.compile.Macros.Macro;
import io.partita.template.Globals;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Undefined;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that one rendering of one node sees: the project's macros first, as they may replace dbt's own. */
final class NodeGlobals implements Globals {
    private final ProjectScope scope;
    private final Phase phase;
    private final DbtBuiltins builtins;
    private final List<String> visiblePackages;

    NodeGlobals(ProjectScope scope, Phase phase) {
        this.scope = scope;
        this.phase = phase;
        this.builtins = new DbtBuiltins(scope, phase, this);
        this.visiblePackages = scope.macros()
                .visibleFrom(phase.resource().declaration().owner().name());
    }

    @Override
    public @Nullable Object lookup(String name) {
        Optional<Macro> macro = scope.macros().find(name, visiblePackages);
        if (macro.isPresent()) {
            return bind(macro.get());
        }
        if (Macros.isDispatchedBuiltIn(name)) {
            return dispatch(name, Macros.BUILT_IN);
        }
        return switch (name) {
            case "builtins" -> new NamedMembers(name, builtins::lookup);
            case "context" -> new NamedMembers(name, this);
            default ->
                scope.macros().hasPackage(name)
                        ? new NamedMembers(name, member -> memberOf(name, member))
                        : builtins.lookup(name);
        };
    }

    @Override
    public boolean lenient() {
        return !phase.executes();
    }

    /** A macro by its package and name, or {@link Undefined#ABSENT}. */
    @Nullable
    Object memberOf(String packageName, String name) {
        Optional<Macro> macro = scope.macros().find(name, List.of(packageName));
        if (macro.isPresent()) {
            return bind(macro.get());
        }
        if (!packageName.equals(Macros.BUILT_IN)) {
            return Undefined.ABSENT;
        }
        return Macros.isDispatchedBuiltIn(name) ? dispatch(name, Macros.BUILT_IN) : builtins.lookup(name);
    }

    TemplateFunction dispatch(String name, @Nullable String namespace) {
        return bind(scope.macros().dispatch(name, namespace, visiblePackages.getFirst()));
    }

    /** Whether rendering has looked at anything that differs from run to run. */
    boolean hasReadRun() {
        return builtins.hasReadRun();
    }

    /** A package's macro also sees its siblings, where nothing else has their names. */
    private TemplateFunction bind(Macro macro) {
        if (visiblePackages.contains(macro.packageName())) {
            return macro.definition().bind(this);
        }
        return macro.definition().bind(new Globals() {
            @Override
            public @Nullable Object lookup(String name) {
                Object value = NodeGlobals.this.lookup(name);
                return value instanceof Undefined ? memberOf(macro.packageName(), name) : value;
            }

            @Override
            public boolean lenient() {
                return NodeGlobals.this.lenient();
            }
        });
    }
}
