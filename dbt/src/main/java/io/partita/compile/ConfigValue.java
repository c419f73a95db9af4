package io.partita.compile;

import io.partita.base.PartitaException;
import io.partita.project.Settings;
import io.partita.project.Trees;
import io.partita.template.value.Arguments;
import io.partita.template.value.Signature;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.TemplateObject;
import io.partita.template.value.Undefined;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code config} object: calling it sets configs, and its methods read them. */
record ConfigValue(Phase phase) implements TemplateObject, TemplateFunction {
    @Override
    public String call(Arguments arguments) {
        boolean oneMapping =
                arguments.positional().size() == 1 && arguments.keywords().isEmpty();
        if (!arguments.positional().isEmpty()
                && !(oneMapping && arguments.positional().getFirst() instanceof Map)) {
            throw new PartitaException("config() takes named arguments, such as config(materialized='table')");
        }
        Object values = oneMapping ? arguments.positional().getFirst() : arguments.keywords();
        phase.configure(Settings.of(phase.resource().declaration().file(), Trees.plain(values)));
        return "";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "get", "require" -> reader(name, NodeView.config(phase.resource()));
            case "meta_get", "meta_require" ->
                reader(name, phase.resource().config().section("meta"));
            case "model" -> NodeView.model(phase);
            case "persist_relation_docs" -> Signature.constant(name, persists("relation"));
            case "persist_column_docs" -> Signature.constant(name, persists("columns"));
            default -> Undefined.ABSENT;
        };
    }

    /** Until the config is settled, every key reads as empty text, as in dbt. */
    private TemplateFunction reader(String method, Settings config) {
        return Signature.of(method + "(name, default, validator)", call -> {
            String key = call.string("name");
            if (!phase.executes()) {
                return "";
            }
            if (method.endsWith("require") && !config.has(key)) {
                throw new PartitaException("the config '" + key + "' is required, but is not set");
            }
            return config.keys().contains(key) ? Trees.copy(config.get(key)) : call.get("default", null);
        });
    }

    private boolean persists(String what) {
        return phase.resource().config().section("persist_docs").flag(what).orElse(false);
    }
}
