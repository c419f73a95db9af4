package io.partita.compile;

import static io.partita.template.TemplateException.reporting;

import io.partita.api.Freshness;
import io.partita.api.RunOption;
import io.partita.base.PartitaException;
import io.partita.base.TableName;
import io.partita.project.Declaration;
import io.partita.project.FreshnessRules;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.Suggestion;
import io.partita.project.Trees;
import io.partita.template.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Renders what is no part of a build: a macro that is called by name, a query that is typed in, a source's freshness. */
public final class Operations {
    public static final String INLINE = "inline_query";

    private final ProjectScope scope;
    private final Manifest manifest;

    Operations(ProjectScope scope, Manifest manifest) {
        this.scope = scope;
        this.manifest = manifest;
    }

    /** The SQL of a template that is in no file. */
    public String compileInline(String code, RunContext run) {
        return reporting(() -> new NodeCompiler(scope, manifest, run).sql(typedIn(INLINE, "--inline", code)));
    }

    /** The SQL of an analysis, which is no {@link Node} as nothing runs it. */
    public String compileAnalysis(String id, RunContext run) {
        return reporting(() -> new NodeCompiler(scope, manifest, run).sql(manifest.resource(id)));
    }

    /** The macro of {@code run-operation}, as a node. Without its package's name, it is looked for in the project first. */
    public Node macro() {
        Macros.Macro macro = requestedMacro();
        String name = macro.definition().name();
        return node(
                "macro." + macro.packageName() + "." + name,
                Node.Kind.OPERATION,
                name,
                macro.definition().file(),
                new TableName(scope.target().schema(), name),
                null);
    }

    /** Calls that macro with the request's arguments. As in dbt, the text that it gives is not run. */
    public void callMacro(RunContext run) {
        Macros.Macro macro = requestedMacro();
        String name = macro.definition().name();
        String call = "{%% do context['%s']['%s'](**invocation_args_dict.get('args', {})) %%}"
                .formatted(macro.packageName(), name);
        reporting(() -> new NodeCompiler(scope, manifest, run).sql(typedIn(name, "run-operation " + name, call)));
    }

    private Macros.Macro requestedMacro() {
        String written = scope.request().text(RunOption.MACRO).orElseThrow();
        int dot = written.indexOf('.');
        String name = written.substring(dot + 1);
        List<String> packages =
                dot < 0 ? List.copyOf(scope.macros().byPackage().keySet()) : List.of(written.substring(0, dot));
        return scope.macros()
                .find(name, packages)
                .orElseThrow(() ->
                        new PartitaException("There is no macro named '" + written + "' in the project or its packages."
                                + Suggestion.among(scope.macros().names(), name)));
    }

    /** The selected sources that set a threshold of freshness, as nodes. */
    public List<Node> sources(Set<String> selected) {
        List<Node> nodes = new ArrayList<>();
        for (ParsedNode source : manifest.resources()) {
            if (source.type() == ResourceType.SOURCE && selected.contains(source.id())) {
                try {
                    FreshnessRules.of(source.config())
                            .ifPresent(
                                    rules -> nodes.add(
                                            node(
                                                    source,
                                                    rules.field() != null || rules.query() != null
                                                            ? null
                                                            : source.declaration()
                                                                            .file()
                                                                    + ": Athena does not record when a table was loaded. Give the source a 'loaded_at_field' or a 'loaded_at_query'")));
                } catch (PartitaException e) {
                    nodes.add(node(source, e.getMessage()));
                }
            }
        }
        return nodes;
    }

    public FreshnessRules rulesOf(String source) {
        return FreshnessRules.of(manifest.resource(source).config()).orElseThrow();
    }

    /** Asks when a source was last loaded, through {@code collect_freshness}, which a project may replace. */
    public Freshness freshness(String id, RunContext run) {
        ParsedNode source = manifest.resource(id);
        FreshnessRules rules = rulesOf(id);
        String place = source.declaration().file() + ": the freshness of " + nameOf(source);
        NodeGlobals context = new NodeGlobals(scope, new RunPhase(manifest, source, run));
        return reporting(() -> {
            String query = rules.query() == null
                    ? null
                    : Ctes.withoutSemicolon(Template.parse(place, rules.query()).render(context));
            Map<String, @Nullable Object> given = new HashMap<>();
            given.put("rule_query", query);
            given.put("rule_field", rules.field());
            given.put("rule_filter", rules.filter());
            Object row = Template.parse(place, """
                    {%- set found = collect_freshness_custom_sql(this, rule_query) if rule_query
                        else collect_freshness(this, rule_field, rule_filter) -%}
                    {{- (found['table'] if found is mapping else found).rows[0] | map('string') | list -}}""")
                    .evaluate(name -> given.containsKey(name) ? given.get(name) : context.lookup(name));
            List<Object> times = Trees.items(row);
            return new Freshness(
                    LoadTime.parse(place, times.getFirst().toString()),
                    LoadTime.parse(place, times.getLast().toString()));
        });
    }

    private ParsedNode typedIn(String name, String place, String code) {
        Settings none = Settings.of(place, null);
        String project = scope.root().name();
        Declaration declaration = new Declaration(
                "sql_operation." + project + "." + name,
                ResourceType.OPERATION,
                scope.root(),
                name,
                place,
                List.of(project, name),
                code,
                none,
                null);
        return new ResourceParser(scope).draft(declaration, Template.parse(place, code));
    }

    private static Node node(ParsedNode source, @Nullable String refusal) {
        return node(
                source.id(),
                Node.Kind.SOURCE,
                nameOf(source),
                source.declaration().file(),
                source.relation().tableName(),
                refusal);
    }

    private static Node node(
            String id, Node.Kind kind, String name, String file, TableName table, @Nullable String refusal) {
        return new Node(
                id,
                kind,
                name,
                file,
                table,
                NodeConfig.defaults(Materialization.VIEW),
                List.of(),
                "",
                List.of(),
                refusal);
    }

    private static String nameOf(ParsedNode source) {
        return source.declaration().sourceName() + "." + source.declaration().name();
    }
}
