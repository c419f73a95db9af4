package io.partita.compile;

import static java.util.Objects.requireNonNullElse;

import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.project.CheckedConfig;
import io.partita.project.Node;
import io.partita.project.ResourceType;
import io.partita.project.Settings;
import io.partita.project.SnapshotConfig;
import io.partita.project.Strategy;
import io.partita.project.TestSettings;
import io.partita.project.Trees;
import io.partita.template.TemplateException;
import io.partita.template.builtin.Lookup;
import io.partita.template.value.Arguments;
import io.partita.template.value.Numbers;
import io.partita.template.value.TemplateFunction;
import io.partita.template.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the macros with which a project builds or tests a node in its own way. */
public final class Materializer {
    /** What happens when such a macro calls one of dbt's own materializations. */
    @FunctionalInterface
    public interface BuiltIn {
        /** Takes the node with the config of that materialization. */
        void build(Node node, String sql);
    }

    /** What a test's macro has found. */
    public record Verdict(long failures, boolean warns, boolean fails) {}

    private static final String SNAPSHOTTED = "snapshotted_data";
    private static final String SOURCE = "source_data";

    private final ProjectScope scope;

    private final ParsedNode resource;
    private final Node node;
    private final RunContext run;
    private final NodeGlobals context;

    /** @param sql the node's compiled SQL */
    Materializer(ProjectScope scope, Manifest manifest, ParsedNode resource, Node node, RunContext run, String sql) {
        this.scope = scope;

        this.resource = resource;
        this.node = node;
        this.run = run;
        this.context = new NodeGlobals(scope, new RunPhase(manifest, resource, run));
        context.defineCode(sql);
    }

    /** Runs a model's or a snapshot's materialization, and gives the rows that its main statement wrote. */
    public long build(BuiltIn builtIn) {
        String sql = Values.str(context.lookup("sql"));
        for (String name : resource.type() == ResourceType.SNAPSHOT
                ? List.of("snapshot")
                : List.of("view", "table", "incremental")) {
            TemplateFunction function = _ -> {
                String changed = Values.str(context.lookup("compiled_code"));
                builtIn.build(asBuiltIn(name), changed.equals(sql) ? Values.str(context.lookup("sql")) : changed);
                RelationValue built = resource.relation().withType(name.equals("view") ? name : "table");
                return Trees.copy(Map.of("relations", List.of(built)));
            };
            context.define(Materializations.macroName(name, "athena"), function);
            context.define(Materializations.macroName(name, "default"), function);
        }
        Object result =
                call(context.bind(new Materializations(scope).of(resource).orElseThrow()));
        if (!(result instanceof Map<?, ?> map && map.get("relations") instanceof List)) {
            throw resource.config()
                    .error("the materialization '%s' must end with return({'relations': [this]})"
                            .formatted(Materializations.nameOf(resource)));
        }
        return main().map(main -> main.get("response") instanceof DbtObject response
                                && response.attribute("rows_affected") instanceof Long rows
                        ? Math.max(0, rows)
                        : 0)
                .orElse(0L);
    }

    private Node asBuiltIn(String name) {
        ParsedNode plain = resource.with(resource.config().with("materialized", name));

        DocBlocks docs = new DocBlocks(scope);
        CheckedConfig checked = Extensions.checkBuiltIn(scope, plain, text -> docs.describe(plain, text));
        if (checked.refusal() != null) {
            throw new PartitaException(checked.refusal());
        }
        if (checked.config().strategy() == Strategy.MICROBATCH) {
            throw plain.config()
                    .error("a custom materialization cannot build period by period. Set materialized='incremental'");
        }
        return node.with(checked.config());
    }

    /** Runs a test's materialization, and reads the result of its main statement. */
    public Verdict test() {
        call(new Materializations(scope)
                .of(resource)
                .map(context::bind)
                .orElseGet(() -> NodeBody.function(context, "materialization_test_default")));
        List<NamedValues> rows = main().map(main -> main.get("table")).orElse(null) instanceof ResultTable table
                ? table.elements()
                : List.of();
        if (rows.size() != 1
                || !rows.getFirst().keys().containsAll(List.of("failures", "should_warn", "should_error"))) {
            throw resource.config()
                    .error(
                            "the test's materialization must run a statement('main') that gives one row, with failures, should_warn and should_error");
        }
        NamedValues row = rows.getFirst();
        return new Verdict(
                Numbers.exact(requireNonNullElse(row.item("failures"), 0L)).longValue(),
                isTrue(row.item("should_warn")),
                isTrue(row.item("should_error"))
                        && TestSettings.of(resource.config()).severity() == TestSettings.Severity.ERROR);
    }

    private static boolean isTrue(@Nullable Object value) {
        return value instanceof String text ? Boolean.parseBoolean(text) : Values.truthy(value);
    }

    /** A snapshot's config, with the SQL of the project's own strategy, hash and clock where it has them. */
    public SnapshotConfig snapshot(SnapshotConfig config, BooleanSupplier tableExists) {
        Macros.Macro own = strategyOf(scope, resource).orElse(null);
        if (own == null
                && Stream.of("snapshot_hash_arguments", "snapshot_get_time", "current_timestamp")
                        .noneMatch(name -> scope.macros()
                                .replacement(
                                        name,
                                        true,
                                        resource.declaration().owner().name())
                                .isPresent())) {
            return config;
        }
        String now = text("snapshot_get_time");
        String deletionId = text(
                "snapshot_hash_arguments",
                List.of("target." + Sql.identifier(config.names().scdId()), now));
        if (own == null) {
            String time = requireNonNullElse(config.updatedAt(), now);
            String id = text(
                    "snapshot_hash_arguments",
                    Stream.concat(config.keys().stream(), Stream.of(time)).toList());
            return config.with(
                    config.keys(), time, config.hardDeletes(), new SnapshotConfig.Macros(id, deletionId, now, null));
        }
        TemplateFunction macro = context.bind(own);
        Object model = context.lookup("model");
        Settings strategy = Settings.of(
                resource.declaration().file() + ": the result of its strategy",
                Trees.plain(call(
                        macro,
                        model,
                        SNAPSHOTTED,
                        SOURCE,
                        Lookup.attribute(model, "config"),
                        tableExists.getAsBoolean())));
        if (strategy.texts("unique_key").isEmpty()) {
            throw strategy.error("'unique_key' is missing. Add it");
        }
        String changed = strategy.requiredText("row_changed")
                .replaceAll("\\b" + SNAPSHOTTED + "\\.", "target.")
                .replaceAll("\\b" + SOURCE + "\\.", "src.");
        SnapshotConfig.HardDeletes deletes = strategy.choice("hard_deletes", SnapshotConfig.HardDeletes.class)
                .orElse(
                        strategy.flag("invalidate_hard_deletes").orElse(false)
                                ? SnapshotConfig.HardDeletes.INVALIDATE
                                : SnapshotConfig.HardDeletes.IGNORE);
        return config.with(
                strategy.texts("unique_key"),
                strategy.requiredText("updated_at"),
                deletes,
                new SnapshotConfig.Macros(strategy.requiredText("scd_id"), deletionId, now, changed));
    }

    /** The project's or a package's macro for a snapshot's strategy, which may be named {@code package.name}. */
    static Optional<Macros.Macro> strategyOf(ProjectScope scope, ParsedNode snapshot) {
        String name = snapshot.config().text("strategy").orElse("");
        int dot = name.indexOf('.');
        String macro = "snapshot_" + name.substring(dot + 1) + "_strategy";
        return dot < 0
                ? scope.macros()
                        .replacement(
                                macro, false, snapshot.declaration().owner().name())
                : scope.macros().find(macro, List.of(name.substring(0, dot)));
    }

    /** Calls the project's own {@code create_schema}. */
    public void createSchema(String database) {
        call(
                NodeBody.function(context, "create_schema"),
                RelationValue.of(scope.target().database(), database, null));
    }

    private String text(String macro, Object... arguments) {
        return Values.str(call(NodeBody.function(context, macro), arguments)).strip();
    }

    private Optional<Settings> main() {
        return Optional.ofNullable(NodeBody.call(context, "load_result", "main"))
                .map(main -> Settings.of("main", main));
    }

    private @Nullable Object call(TemplateFunction macro, @Nullable Object... arguments) {
        return run.state()
                .keepingGraph(() -> {
                    try {
                        return Optional.ofNullable(macro.call(Arguments.of(arguments)));
                    } catch (TemplateException e) {
                        throw e.toFailure();
                    }
                })
                .orElse(null);
    }
}
