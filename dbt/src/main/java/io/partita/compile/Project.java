package io.partita.compile;

import static io.partita.template.TemplateException.reporting;

import io.partita.api.Command;
import io.partita.api.RunOption;
import io.partita.api.RunRequest;
import io.partita.base.PartitaException;
import io.partita.project.Choice;
import io.partita.project.Configs;
import io.partita.project.DbtWarning;
import io.partita.project.Environment;
import io.partita.project.Graph;
import io.partita.project.GraphSelection;
import io.partita.project.Microbatch;
import io.partita.project.Node;
import io.partita.project.ProjectBundle;
import io.partita.project.ProjectFiles;
import io.partita.project.ProjectFlags;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.Suggestion;
import io.partita.project.Target;
import io.partita.project.WarningRules;
import io.partita.project.load.LoadFile;
import io.partita.template.Template;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dbt project that has been read: its nodes, their order, and their SQL for a given run. Threads may share it.
 * Every fault in the project is a {@link PartitaException} that names the file.
 */
public final class Project {
    private final ProjectScope scope;
    private final ResourceParser parser;
    private final Manifest manifest;
    private final UnitTestCompiler unitTests;
    private final Extensions extensions;
    private final Graph graph;
    private final Map<String, Node> nodes;
    private final List<String> warnings;

    private Project(ProjectBundle bundle, RunRequest request, Environment environment) {
        ProjectFiles files = ProjectFiles.read(bundle, request, environment);
        Set<String> found = new LinkedHashSet<>(files.warnings());
        scope = ProjectScope.of(bundle, files, environment, found::add);
        parser = new ResourceParser(scope);
        manifest = new Manifest(
                scope,
                files.declarations().stream().map(parser::parse).toList(),
                scope.warningRules().of(DbtWarning.NODE_NOT_FOUND_OR_DISABLED, found::add));
        extensions = new Extensions(scope, manifest, parser);
        unitTests = new UnitTestCompiler(scope, manifest, parser);
        graph = manifest.graph();
        nodes = NodeBuilder.build(scope, manifest, graph);
        warnings = List.copyOf(found);
    }

    /** Packs a project's folder and checks it, keeping also the environment variables whose names templates compute. */
    public static ProjectBundle pack(
            Path projectDir,
            @Nullable Path profilesDir,
            @Nullable String target,
            Map<String, @Nullable Object> vars,
            Map<String, String> environment) {
        return pack(projectDir, profilesDir, target, building(vars), environment);
    }

    public static ProjectBundle pack(
            Path projectDir,
            @Nullable Path profilesDir,
            @Nullable String target,
            RunRequest request,
            Map<String, String> environment) {
        ProjectBundle bundle = ProjectBundle.pack(projectDir, profilesDir, target, request.vars(), environment);
        Set<String> read = new HashSet<>();
        reporting(() -> new Project(bundle, request.foreseen(), name -> {
            read.add(name);
            return environment.get(name);
        }));
        return bundle.withVariables(read, environment);
    }

    public static Project load(ProjectBundle bundle, Map<String, @Nullable Object> vars) {
        return load(bundle, building(vars));
    }

    /** Reads a project for one way of running it, since configs may depend on the vars and the flags. */
    public static Project load(ProjectBundle bundle, RunRequest request) {
        return reporting(() -> new Project(bundle, request.foreseen(), bundle.environment()));
    }

    private static RunRequest building(Map<String, @Nullable Object> vars) {
        return RunRequest.of(Command.BUILD).with(RunOption.VARS, vars);
    }

    /** Refuses a template that does not parse and a reference to nothing, which in a run stop only their own node. */
    public void checkWhole() {
        if (!manifest.dangling().isEmpty()) {
            throw new PartitaException(String.join("\n", manifest.dangling()));
        }
        manifest.resources().stream()
                .filter(resource -> resource.refusal() != null)
                .map(ParsedNode::declaration)
                .filter(node -> !node.isPython())
                .forEach(node -> reporting(() -> Template.parse(node.file(), node.code())));
    }

    /** The request, whose vars also name the profile's secrets, so that its run masks them. */
    public RunRequest namingSecrets(RunRequest request) {
        Map<String, @Nullable Object> vars = request.vars();
        scope.bundle().secrets().forEach(vars::putIfAbsent);
        return request.with(RunOption.VARS, vars);
    }

    public ProjectFlags flags() {
        return scope.files().flags();
    }

    public WarningRules warningRules() {
        return scope.warningRules();
    }

    public Extensions extensions() {
        return extensions;
    }

    public Target target() {
        return scope.target();
    }

    /** The models (ephemeral ones too), snapshots, seeds, loads and tests, each after those that it depends on. */
    public List<Node> nodes() {
        return nodes.values().stream()
                .filter(node -> node.kind() != Node.Kind.OPERATION)
                .toList();
    }

    /** A node or an operation, by its id. */
    public Node node(String id) {
        Node node = nodes.get(id);
        if (node == null) {
            throw new PartitaException("The project has no node '" + id + "'." + Suggestion.among(nodes.keySet(), id));
        }
        return node;
    }

    public Operations operations() {
        return new Operations(scope, manifest);
    }

    public Ancestry ancestry() {
        return new Ancestry(manifest);
    }

    /** The project in the terms of dbt's manifest. */
    public ManifestView manifest() {
        return manifest.view();
    }

    /** Works out a choice. Its ids are also those of sources, exposures and analyses. */
    public GraphSelection selection(Choice choice) {
        return new GraphSelection(graph, scope.files(), choice);
    }

    /** The nodes among the selected, in the order of {@link #nodes}. */
    public List<Node> select(GraphSelection selection) {
        Set<String> chosen = selection.ids();
        return nodes.values().stream()
                .filter(node -> chosen.contains(node.id()))
                .toList();
    }

    /** The selectors that choose nothing. */
    public List<String> unmatched(List<String> select) {
        return selection(new Choice(select, List.of())).unmatched();
    }

    /** The warnings about the project as a whole. Each node has its own. */
    public List<String> warnings() {
        return warnings;
    }

    /**
     * The project's warnings, and why each node that cannot be run cannot. Those about to be run are left out, since
     * they fail with the same words.
     */
    public List<String> notices(List<Node> aboutToRun) {
        Set<String> running = aboutToRun.stream().map(Node::id).collect(Collectors.toSet());
        Stream<String> refusals = nodes().stream()
                .filter(node -> !running.contains(node.id()))
                .map(Node::refusal)
                .filter(Objects::nonNull);
        return Stream.concat(warnings.stream(), refusals).distinct().toList();
    }

    Stream<RelationValue> sourceRelations() {
        return manifest.resources().stream()
                .filter(resource -> resource.type() == ResourceType.SOURCE)
                .map(ParsedNode::relation);
    }

    /** The databases of the declared sources in Glue's own catalog. */
    public Set<String> sourceDatabases() {
        return sourceRelations()
                .filter(source -> !source.isElsewhere())
                .map(source -> source.tableName().database())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public LoadFile loadFile(Node load) {
        return scope.loadFile(manifest.resource(load.id()).declaration());
    }

    public List<Node> onRunStart() {
        return operations("on-run-start");
    }

    public List<Node> onRunEnd() {
        return operations("on-run-end");
    }

    private List<Node> operations(String moment) {
        return nodes.values().stream()
                .filter(node -> node.kind() == Node.Kind.OPERATION
                        && manifest.resource(node.id()).tags().contains(moment))
                .toList();
    }

    /** The SQL that dbt would compile for a model, an operation or a test, with its ephemeral models inside. */
    public String compile(Node node, RunContext run) {
        return render(node, run, NodeCompiler::sql);
    }

    /** The hooks under {@link Configs#PRE_HOOK} or {@link Configs#POST_HOOK}, each rendered only when asked. */
    public List<Hook> hooks(Node node, String key, RunContext run) {
        return render(node, run, (compiler, resource) -> compiler.hooks(resource, key)).stream()
                .map(hook -> new Hook(hook.template(), () -> run.state().keepingGraph(() -> reporting(hook.sql()))))
                .toList();
    }

    /** How many pre-hooks and post-hooks a node with a table has, without rendering it. */
    public int hookCount(Node node) {
        Settings config = manifest.resource(node.id()).config();
        return Configs.hooks(config, Configs.PRE_HOOK).size()
                + Configs.hooks(config, Configs.POST_HOOK).size();
    }

    /** False if the node has no post-hooks, whatever the run. */
    public boolean mayHavePostHooks(Node node) {
        ParsedNode resource = manifest.resource(node.id());
        return node.refusal() == null
                && (resource.readsRun()
                        || !Configs.hooks(resource.config(), Configs.POST_HOOK).isEmpty());
    }

    public UnitTest unitTest(Node node, RunContext run) {
        return reporting(() -> unitTests.compile(manifest.resource(node.id()), run));
    }

    public CompiledTest compileTest(Node node, RunContext run) {
        return render(node, run, NodeCompiler::test);
    }

    public Microbatches microbatches(Node node, RunContext run) {
        return new Microbatches(Microbatch.of(config(node, run)), run.startedAt());
    }

    /** A microbatch model's own {@code event_time}. */
    public String eventTime(Node node, RunContext run) {
        return config(node, run).requiredText("event_time");
    }

    private Settings config(Node node, RunContext run) {
        return render(node, run, (_, resource) -> resource.config());
    }

    private <T> T render(Node node, RunContext run, BiFunction<NodeCompiler, ParsedNode, T> work) {
        return run.state()
                .keepingGraph(() -> reporting(() -> work.apply(
                        new NodeCompiler(scope, manifest, run), parser.forRun(manifest.resource(node.id()), run))));
    }
}
