package io.partita.compile;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.Configs;
import io.partita.project.Declaration;
import io.partita.project.GenericTest;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.Suggestion;
import io.partita.project.Target;
import io.partita.project.Trees;
import io.partita.project.YamlRenderer;
import io.partita.template.Template;
import io.partita.template.TemplateException;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns a node's config, name and references by rendering it with {@code execute} false, as dbt does. */
record ResourceParser(ProjectScope scope, AtomicInteger runaways) {
    /** Meeting a limit takes seconds, so a macro that does so in every model fails the project instead. */
    private static final int MAX_RUNAWAYS = 3;

    private static final Template NO_TEMPLATE = Template.parse("", "");
    private static final Pattern PYTHON_REF = Pattern.compile("dbt\\.ref\\(\\s*['\"]([^'\"]+)['\"]\\s*\\)");

    /** A project is read once for runs at many times. Rendering it for two of them shows what depends on the run. */
    private static final Instant SOME_TIME = Instant.parse("2024-01-01T00:00:00Z");

    private static final Instant OTHER_TIME = Instant.parse("2025-06-06T06:06:06Z");

    /** The configs that are worked out again for each run. */
    private static final Set<String> PER_RUN =
            Set.of(Configs.PRE_HOOK, Configs.POST_HOOK, "begin", "lookback", "where", "meta");

    ResourceParser(ProjectScope scope) {
        this(scope, new AtomicInteger());
    }

    /** A mistake stops only the node that has it. */
    ParsedNode parse(Declaration node) {
        if (node.type() == ResourceType.SOURCE) {
            return source(node);
        }
        if (node.type() == ResourceType.UNIT_TEST) {
            return unitTest(node);
        }
        try {
            boolean hasTemplate = !node.isPython() && !node.code().isEmpty();
            ParsedNode resource = render(
                    draft(node, hasTemplate ? Template.parse(node.file(), node.code()) : NO_TEMPLATE), someRun(scope));
            return resource.readsRun() ? refuseIfUnsteady(resource) : resource;
        } catch (PartitaException | TemplateException e) {
            if (new PartitaException("", e).code() == ErrorCode.LIMIT_EXCEEDED
                    && runaways.incrementAndGet() > MAX_RUNAWAYS) {
                throw e;
            }
            return remainsOf(node).refused(String.valueOf(e.getMessage()));
        }
    }

    private ParsedNode remainsOf(Declaration node) {
        for (String code : TemplateSalvage.remainsOf(node.code())) {
            try {
                return render(draft(node, Template.parse(node.file(), code)), someRun(scope));
            } catch (PartitaException | TemplateException _) {
                // The mistake lies in this part of it, too.
            }
        }
        return draft(node, NO_TEMPLATE);
    }

    static RunContext someRun(ProjectScope scope) {
        return runAt(SOME_TIME, scope);
    }

    private static RunContext runAt(Instant time, ProjectScope scope) {
        return ParsePhase.offline(
                "run-" + time.getEpochSecond(), time, scope.request().fullRefresh());
    }

    /** The resource with the config that it has in the given run. */
    ParsedNode forRun(ParsedNode resource, RunContext run) {
        return resource.readsRun() ? render(draft(resource.declaration(), resource.template()), run) : resource;
    }

    private ParsedNode refuseIfUnsteady(ParsedNode resource) {
        ParsedNode other = forRun(resource, runAt(OTHER_TIME, scope));
        List<String> unsteady = new ArrayList<>(Stream.of(resource, other)
                .flatMap(either -> either.config().keys().stream())
                .distinct()
                .filter(key -> !PER_RUN.contains(key)
                        && !Objects.equals(
                                resource.config().get(key), other.config().get(key)))
                .toList());
        if (unsteady.isEmpty() && !resource.relation().equals(other.relation())) {
            unsteady.add("the table's name");
        }
        return unsteady.isEmpty()
                ? resource
                : resource.refused(resource.declaration().file() + ": " + String.join(" and ", unsteady)
                        + " would change with the run's time or id, which is not supported. Pass the value as a var");
    }

    ParsedNode draft(Declaration node, Template template) {
        Settings config = Configs.resolve(scope.root(), node, Settings.of(node.file(), null));
        Target target = scope.target();
        RelationValue relation = quoted(target.database(), target.schema(), node.name());
        return new ParsedNode(
                node, template, config, Settings.of(node.file(), null), relation, List.of(), Set.of(), false, null);
    }

    private ParsedNode render(ParsedNode draft, RunContext run) {
        Declaration node = draft.declaration();
        ParsePhase phase = new ParsePhase(draft, run);
        NodeGlobals context = new NodeGlobals(scope, phase);
        NodeBody.render(phase, context);
        if (node.isPython()) {
            PYTHON_REF
                    .matcher(node.code())
                    .results()
                    .forEach(ref -> phase.resolve(new Reference.Ref(null, ref.group(1), null)));
        }
        String refusal = null;
        GenericTest test = node.genericTest();
        if (test != null) {
            Object rendered =
                    Trees.mapText(test.config().values(), text -> YamlRenderer.evaluate(node.file(), text, context));
            phase.configure(Settings.of(node.file(), YamlRenderer.plain(node.file(), rendered)));
            refusal = NodeBody.macro(test, context) instanceof TemplateFunction ? null : unknownTest(node, test);
        }
        Settings config = Configs.resolve(scope.root(), node, phase.config());
        ParsedNode configured = new ParsedNode(
                node, draft.template(), config, phase.called(), draft.relation(), List.of(), Set.of(), false, null);
        // A wrong value of these would otherwise fail the whole project, when its graph is made.
        config.flag("enabled");
        config.texts("tags");
        RelationValue relation = relation(configured, context);
        ParsePhase hookPhase = new ParsePhase(configured, run);
        NodeGlobals hookContext = new NodeGlobals(scope, hookPhase);
        for (String key : List.of(Configs.PRE_HOOK, Configs.POST_HOOK)) {
            NodeBody.hooks(config, key, hookContext).forEach(Hook::render);
        }
        hookPhase.references().stream()
                .filter(reference ->
                        !(reference instanceof Reference.Ref ref && ref.name().equals(node.name())))
                .forEach(phase::resolve);
        return new ParsedNode(
                node,
                draft.template(),
                config,
                phase.called(),
                relation,
                phase.references(),
                phase.inputs(),
                context.hasReadRun(),
                refusal);
    }

    private String unknownTest(Declaration node, GenericTest test) {
        List<String> known = scope.macros().names().stream()
                .filter(name -> name.startsWith("test_"))
                .map(name -> name.substring("test_".length()))
                .toList();
        return node.file() + ": there is no generic test named '"
                + (test.namespace() == null ? "" : test.namespace() + ".") + test.name()
                + "'. Define it, or install its package." + Suggestion.among(known, test.name());
    }

    private RelationValue relation(ParsedNode resource, NodeGlobals context) {
        if (!resource.type().isRefTarget() && resource.type() != ResourceType.TEST) {
            return resource.relation();
        }
        if (resource.type() == ResourceType.LOAD) {
            TableName table = scope.loadFile(resource.declaration()).outline().table();
            return quoted(scope.target().database(), table.database(), table.table());
        }
        Settings config = resource.config();
        Map<String, @Nullable Object> view = NodeView.of(resource);
        return quoted(
                config.text("target_database").orElseGet(() -> generateName("database", config, view, context)),
                config.text("target_schema").orElseGet(() -> generateName("schema", config, view, context)),
                generateName("alias", config, view, context));
    }

    private static String generateName(
            String part, Settings config, Map<String, @Nullable Object> view, NodeGlobals context) {
        String macro = "generate_" + part + "_name";
        String name = Values.str(NodeBody.call(context, macro, config.text(part).orElse(null), view))
                .strip();
        if (name.isEmpty()) {
            throw config.error(macro + " gave an empty name for this node. Make it return one in every case");
        }
        return name;
    }

    private RelationValue quoted(String database, String schema, String identifier) {
        return RelationValue.of(database, schema, identifier)
                .quoting(scope.root().settings().section("quoting"));
    }

    private ParsedNode unitTest(Declaration node) {
        ParsedNode draft = draft(node, NO_TEMPLATE);
        Reference model = new Reference.Ref(
                null,
                node.properties().requiredText("model"),
                node.properties().text("version").orElse(null));
        return new ParsedNode(
                node,
                NO_TEMPLATE,
                draft.config(),
                draft.called(),
                draft.relation(),
                List.of(model),
                Set.of(),
                false,
                null);
    }

    private ParsedNode source(Declaration node) {
        Settings table = node.properties();
        RelationValue relation = RelationValue.of(
                        table.text("database").orElse(scope.target().database()),
                        table.text("schema").orElse(node.sourceName()),
                        table.text("identifier").orElse(node.name()))
                .quoting(table.section("quoting"));
        return new ParsedNode(
                node,
                NO_TEMPLATE,
                draft(node, NO_TEMPLATE).config(),
                Settings.of(node.file(), null),
                relation,
                List.of(),
                Set.of(),
                false,
                null);
    }
}
