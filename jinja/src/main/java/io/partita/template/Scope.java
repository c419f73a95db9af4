package io.partita.template;

import io.partita.base.PartitaException;
import io.partita.template.builtin.Builtins;
import io.partita.template.builtin.Namespace;
import io.partita.template.syntax.Assignee;
import io.partita.template.syntax.Statement.Block;
import io.partita.template.value.Limits;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Undefined;
import io.partita.template.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one block. Assignments stay in it, so a loop body or a macro cannot change an outer name. */
final class Scope {
    private final String file;
    private final Globals globals;
    private final @Nullable Scope parent;
    private final Map<String, Boolean> mentions;
    private final Map<String, @Nullable Object> variables = new HashMap<>();

    private Scope(String file, Globals globals, @Nullable Scope parent, Map<String, Boolean> mentions) {
        this.file = file;
        this.globals = globals;
        this.parent = parent;
        this.mentions = mentions;
    }

    static Scope root(String file, Globals globals) {
        return new Scope(file, globals, null, Map.of());
    }

    Scope inner(Block block) {
        return new Scope(file, globals, this, block.mentions());
    }

    Scope inner() {
        return new Scope(file, globals, this, Map.of());
    }

    String file() {
        return file;
    }

    Globals globals() {
        return globals;
    }

    void define(String name, @Nullable Object value) {
        variables.put(name, value);
    }

    @Nullable
    Object lookup(String name) {
        boolean hidden = false;
        for (Scope scope = this; scope != null; scope = scope.parent) {
            if (scope.variables.containsKey(name)) {
                return scope.variables.get(name);
            }
            Limits.visit(1);
            hidden = scope.mentions.getOrDefault(name, hidden);
        }
        return hidden ? Undefined.named(name) : global(name);
    }

    void assign(Assignee target, @Nullable Object value) {
        switch (target) {
            case Assignee.Variable(String name) -> define(name, value);
            case Assignee.Field(String owner, String name) -> {
                if (!(lookup(owner) instanceof Namespace namespace)) {
                    throw new PartitaException("cannot set '" + owner + "." + name + "', because '" + owner
                            + "' is not a namespace(); change a dict with .update()");
                }
                namespace.assign(name, value);
            }
            case Assignee.Unpacked(List<Assignee> parts) -> {
                List<@Nullable Object> values = Values.elements(value);
                if (values.size() != parts.size()) {
                    throw new PartitaException(
                            "cannot unpack " + values.size() + " value(s) into " + parts.size() + " names");
                }
                for (int index = 0; index < parts.size(); index++) {
                    assign(parts.get(index), values.get(index));
                }
            }
        }
    }

    TemplateException failure(int line, PartitaException cause) {
        return new TemplateException(file, line, cause);
    }

    private @Nullable Object global(String name) {
        Object value = globals.lookup(name);
        if (!Undefined.ABSENT.equals(value)) {
            return value;
        }
        TemplateFunction builtin = name.equals("return") ? Return.FUNCTION : Builtins.function(name);
        return builtin == null ? Undefined.named(name) : builtin;
    }
}
