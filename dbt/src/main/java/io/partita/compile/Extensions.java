package io.partita.compile;

import io.partita.base.PartitaException;
import io.partita.project.CheckedConfig;
import io.partita.project.Node;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.SnapshotConfig;
import io.partita.project.Suggestion;
import io.partita.template.TemplateException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Where a project or its packages build and test nodes with macros of their own. */
public final class Extensions {
    private final ProjectScope scope;
    private final Manifest manifest;
    private final ResourceParser parser;
    private final GraphReaders graphReaders;

    Extensions(ProjectScope scope, Manifest manifest, ResourceParser parser) {
        this.scope = scope;
        this.manifest = manifest;
        this.parser = parser;
        this.graphReaders = new GraphReaders(scope.macros());
    }

    /** Checks a node's config, and that the macros which the project has for it can take effect. */
    static CheckedConfig check(ProjectScope scope, ParsedNode resource, UnaryOperator<String> describer) {
        try {
            Macros.Macro own = new Materializations(scope).of(resource).orElse(null);
            if (own == null || resource.type() == ResourceType.TEST) {
                return checkBuiltIn(scope, resource, describer);
            }
            if (resource.type() == ResourceType.SEED) {
                throw new PartitaException(
                        "dbt would load the seed with the materialization in %s, but Partita reads seeds itself. Remove that, or load the seed with dbt"
                                .formatted(own.definition().file()));
            }
            return CheckedConfig.ofCustom(resource.declaration(), configOf(scope, resource), scope.target());
        } catch (PartitaException e) {
            return CheckedConfig.refused(resource.config(), e);
        }
    }

    static CheckedConfig checkBuiltIn(ProjectScope scope, ParsedNode resource, UnaryOperator<String> describer) {
        CheckedConfig checked =
                CheckedConfig.of(resource.declaration(), configOf(scope, resource), scope.target(), describer);
        if (checked.config().snapshot() instanceof SnapshotConfig snapshot
                && snapshot.strategy() == SnapshotConfig.Detection.CUSTOM
                && Materializer.strategyOf(scope, resource).isEmpty()) {
            String name = resource.config().requiredText("strategy");
            throw resource.config()
                    .error(
                            "there is no snapshot strategy '%s'. Set 'strategy' to timestamp or check, or define the macro snapshot_%s_strategy.%s"
                                    .formatted(
                                            name,
                                            name.substring(name.indexOf('.') + 1),
                                            Suggestion.among(List.of("timestamp", "check"), name)));
        }
        if (checked.refusal() == null) {
            new ReplacedMacros(scope).requireNone(resource);
        }
        return checked;
    }

    private static Settings configOf(ProjectScope scope, ParsedNode resource) {
        return scope.files().catalogs().fill(resource.type(), resource.config());
    }

    /** Stops a node that dbt would clone with a macro of the project's. */
    public void requireBuiltInClone(Node node) {
        new ReplacedMacros(scope).requireNoneToClone(manifest.resource(node.id()));
    }

    /** Takes the node's compiled SQL. */
    public Materializer materializer(Node node, RunContext run, String sql) {
        try {
            return new Materializer(scope, manifest, parser.forRun(manifest.resource(node.id()), run), node, run, sql);
        } catch (TemplateException e) {
            throw e.toFailure();
        }
    }

    /** Whether a test gets its verdict from {@link Materializer#test}. */
    public boolean judges(Node test) {
        ParsedNode resource = manifest.resource(test.id());
        return resource.type() == ResourceType.TEST
                && (new Materializations(scope).of(resource).isPresent()
                        || Stream.of("get_test_sql", "get_limit_subquery_sql").anyMatch(this::replaces));
    }

    /** A test that looks its table up in {@code graph} knows it by its own name, and so cannot read a staged one. */
    public boolean needsPublishedTables(Node test) {
        ParsedNode resource = manifest.resource(test.id());
        return resource.type() == ResourceType.TEST && graphReaders.includes(resource.declaration());
    }

    /** Whether the project has its own version of a macro that dbt dispatches. */
    public boolean replaces(String macro) {
        return scope.macros().replacement(macro, true, scope.root().name()).isPresent();
    }
}
