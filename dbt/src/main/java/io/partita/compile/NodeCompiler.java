package io.partita.compile;

import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.project.Settings;
import io.partita.project.Strategy;
import io.partita.project.TestSettings;
import io.partita.template.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Renders nodes for a run. */
record NodeCompiler(ProjectScope scope, Manifest manifest, RunContext run) {

    String sql(ParsedNode resource) {
        boolean mustReadItself = overwritesWithoutPartitions(resource);
        Map<String, String> ctes = new LinkedHashMap<>();
        List<String> queries = new ArrayList<>();
        String sql = Ctes.inject(ctes, render(resource, ctes, queries));
        TableName table = resource.relation().tableName();
        if (mustReadItself && !table.isNamedIn(sql) && queries.stream().noneMatch(table::isNamedIn)) {
            throw resource.config()
                    .error(
                            "insert_overwrite replaces partitions, but this model has no 'partitioned_by' and does not"
                                    + " read its own table, so each run would add its rows again. Add partitioned_by; or set"
                                    + " materialized='table' to replace all rows; or incremental_strategy='append' to add them");
        }
        return sql;
    }

    /** A model's SELECT, for a caller that does not build the model. */
    String query(ParsedNode resource) {
        Map<String, String> ctes = new LinkedHashMap<>();
        return Ctes.withoutSemicolon(Ctes.inject(ctes, render(resource, ctes, new ArrayList<>())));
    }

    /** Such a model's rows are appended, which is right only if it looks at its table to leave out what is there. */
    private boolean overwritesWithoutPartitions(ParsedNode resource) {
        Settings config = resource.config();
        return resource.isIncrementalModel()
                && Strategy.INSERT_OVERWRITE.name().equalsIgnoreCase(String.valueOf(config.get("incremental_strategy")))
                && config.texts("partitioned_by").isEmpty()
                && resource.isIncrementalIn(run);
    }

    /** Renders a node, and adds the ephemeral models that it needs, each after those that it needs in turn. */
    private String render(ParsedNode resource, Map<String, String> ctes, List<String> queries) {
        if (resource.refusal() != null) {
            throw new PartitaException(resource.refusal());
        }
        RunPhase phase = new RunPhase(manifest, resource, run);
        String sql = NodeBody.render(phase, new NodeGlobals(scope, phase));
        Sql.requireShallow(resource.declaration().file(), sql);
        queries.addAll(phase.queries());
        for (ParsedNode ephemeral : phase.ephemerals()) {
            if (!ctes.containsKey(Ctes.name(ephemeral))) {
                String query = render(ephemeral, ctes, queries);
                ctes.put(Ctes.name(ephemeral), query);
            }
        }
        return sql;
    }

    List<Hook> hooks(ParsedNode resource, String key) {
        return NodeBody.hooks(resource.config(), key, new NodeGlobals(scope, new RunPhase(manifest, resource, run)));
    }

    CompiledTest test(ParsedNode resource) {
        Map<String, String> ctes = new LinkedHashMap<>();
        String failing = Ctes.withoutSemicolon(render(resource, ctes, new ArrayList<>()));
        Optional<String> wholeRows = WholeRows.of(
                resource,
                scope.macros(),
                failing,
                test -> Values.str(
                        NodeBody.tested(test, new NodeGlobals(scope, new RunPhase(manifest, resource, run)))));
        return new CompiledTest(
                Ctes.inject(ctes, failing),
                wholeRows.map(sql -> Ctes.inject(ctes, sql)).orElse(null),
                TestSettings.of(resource.config()));
    }
}
