package io.partita.compile;

import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.project.Configs;
import io.partita.project.Declaration;
import io.partita.project.GenericTest;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.Trees;
import io.partita.project.YamlRenderer;
import io.partita.template.Template;
import io.partita.template.TemplateException;
import io.partita.template.value.Arguments;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renders what a node does: its own template, or a generic test's call of its macro. */
final class NodeBody {
    private static final Pattern BARE_CALL = Pattern.compile("\\s*(env_var|ref|var|source|doc)\\s*\\(.+\\)\\s*");

    private NodeBody() {}

    static String render(Phase phase, NodeGlobals context) {
        ParsedNode resource = phase.resource();
        GenericTest test = resource.declaration().genericTest();
        if (test == null) {
            return resource.template().render(context);
        }
        String place = resource.declaration().file() + ": in the test "
                + resource.declaration().name();
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        arguments.put("model", tested(test, context));
        test.arguments()
                .values()
                .forEach((name, value) -> arguments.put(
                        name,
                        name.equals("column_name")
                                ? value
                                : Trees.mapText(value, text -> evaluate(place, text, context))));
        if (!(macro(test, context) instanceof TemplateFunction macro)) {
            return "";
        }
        try {
            return Values.str(macro.call(new Arguments(List.of(), arguments)));
        } catch (PartitaException e) {
            throw e.at(place);
        } catch (TemplateException e) {
            throw e.toFailure().at(place);
        }
    }

    /** What a generic test reads: its subject, as far as its {@code where} lets it. */
    static @Nullable Object tested(GenericTest test, NodeGlobals context) {
        return call(context, "get_where_subquery", subject(test.subject(), context));
    }

    /** The macro of a generic test, or {@link Undefined#ABSENT}. */
    static @Nullable Object macro(GenericTest test, NodeGlobals context) {
        String name = "test_" + test.name();
        return test.namespace() == null ? context.lookup(name) : context.memberOf(test.namespace(), name);
    }

    /** Goes through {@code ref} and {@code source} by name, since a project may have replaced them. */
    private static @Nullable Object subject(Declaration subject, NodeGlobals context) {
        if (subject.type() == ResourceType.SOURCE) {
            return call(context, "source", subject.sourceName(), subject.name());
        }
        Arguments arguments = Arguments.of(subject.name());
        subject.version().ifPresent(version -> arguments.keywords().put("version", version));
        return function(context, "ref").call(arguments);
    }

    private static @Nullable Object evaluate(String place, String text, NodeGlobals context) {
        return YamlRenderer.evaluate(place, BARE_CALL.matcher(text).matches() ? "{{ " + text + " }}" : text, context);
    }

    /** Calls a function or macro that always exists. */
    static @Nullable Object call(NodeGlobals context, String name, @Nullable Object... arguments) {
        return function(context, name).call(Arguments.of(arguments));
    }

    static TemplateFunction function(NodeGlobals context, String name) {
        if (context.lookup(name) instanceof TemplateFunction function) {
            return function;
        }
        throw new PartitaException(
                "a package is named '" + name + "', which hides dbt's own " + name + "(). Rename it");
    }

    static List<Hook> hooks(Settings config, String key, NodeGlobals context) {
        String place = config.place() + " (" + key + ")";
        return Configs.hooks(config, key).stream()
                .map(hook -> new Hook(
                        hook,
                        () -> Sql.requireShallow(
                                place,
                                Template.parse(place, hook).render(context).strip())))
                .toList();
    }
}
