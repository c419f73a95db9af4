package io.partita.project;

import io.partita.base.PartitaException;
import io.partita.template.Globals;
import io.partita.template.Template;
import io.partita.template.TemplateException;
import io.partita.template.value.Arguments;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Undefined;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Renders the templates inside YAML values, where only {@code var}, {@code env_var} and {@code target} exist. */
public final class YamlRenderer {
    /** Keys whose templates belong to a node, and are rendered with it. */
    private static final Set<String> DEFERRED = Set.of(
            "vars",
            "on-run-start",
            "on-run-end",
            "query-comment",
            "pre-hook",
            "post-hook",
            "pre_hook",
            "post_hook",
            "description",
            "tests",
            "data_tests",
            "loaded_at_query",
            "sql_header");

    private final Globals globals;

    private YamlRenderer(Map<String, @Nullable Object> vars, TemplateFunction envVar, @Nullable Target target) {
        TemplateFunction variable = arguments -> {
            Arguments.Bound call = arguments.bind("var", "var_name", "default");
            String name = call.string("var_name");
            if (!vars.containsKey(name) && !call.has("default")) {
                throw Vars.missing(name, vars);
            }
            return vars.containsKey(name) ? Trees.copy(vars.get(name)) : call.get("default");
        };
        globals = name -> switch (name) {
            case "var" -> variable;
            case "env_var" -> envVar;
            case "target" -> target == null ? Undefined.ABSENT : target.asMapping();
            default -> BaseFunctions.lookup(name);
        };
    }

    /** The profile is read on the user's machine, so it alone may read secrets. */
    static YamlRenderer forProfile(Map<String, @Nullable Object> vars, Environment environment) {
        return new YamlRenderer(vars, BaseFunctions.envVar(environment), null);
    }

    static YamlRenderer forProject(Target target, Map<String, @Nullable Object> vars, Environment environment) {
        return new YamlRenderer(vars, BaseFunctions.envVar(environment.withoutSecrets()), target);
    }

    Settings render(Settings settings) {
        return Settings.of(settings.place(), render(settings.place(), "", settings.values()));
    }

    private @Nullable Object render(String file, String key, @Nullable Object value) {
        boolean isConfigTree = value instanceof Map && (key.equals("tests") || key.equals("data_tests"));
        if (DEFERRED.contains(key.replaceFirst("^\\+\\s*", "")) && !isConfigTree) {
            return value;
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> rendered = new LinkedHashMap<>();
            map.forEach((name, item) -> rendered.put(name, render(file, String.valueOf(name), item)));
            return rendered;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> rendered = new ArrayList<>();
            items.forEach(item -> rendered.add(render(file, key, item)));
            return rendered;
        }
        if (!(value instanceof String text) || !isTemplate(text)) {
            return value;
        }
        String place = file + ": in '" + key + "'";
        return plain(place, evaluate(place, text, globals));
    }

    /** As {@link Trees#plain}, naming the place if the value is too large. */
    public static @Nullable Object plain(String place, @Nullable Object value) {
        try {
            return Trees.plain(value);
        } catch (PartitaException e) {
            throw e.at(place);
        }
    }

    /** The value of a YAML text: a template that prints one thing keeps that thing's type. */
    public static @Nullable Object evaluate(String place, String text, Globals globals) {
        if (!isTemplate(text)) {
            return text;
        }
        try {
            return Template.parse(place, text).evaluate(globals);
        } catch (TemplateException e) {
            // The text's own lines are not those of the file.
            throw e.file().equals(place) ? e.toFailureAt(place) : e.toFailure();
        }
    }

    public static boolean isTemplate(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#");
    }
}
