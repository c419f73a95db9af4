package io.partita.compile;

import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.project.TestSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Renders nodes for a run. */
record NodeCompiler(ProjectScope scope, Manifest manifest, RunContext run) {
    private static final int SAMPLE_ROWS = 5;

    String sql(Resource resource) {
        UnpartitionedOverwrite overwrite =
                UnpartitionedOverwrite.of(resource, run).orElse(null);
        if (overwrite == null) {
            return withEphemerals(resource);
        }
        String sql = new NodeCompiler(scope, manifest, overwrite.watchedRun()).withEphemerals(resource);
        overwrite.requireSelfRead(sql);
        return sql;
    }

    private String withEphemerals(Resource resource) {
        Map<String, String> ctes = new LinkedHashMap<>();
        String sql = render(resource, ctes);
        return Ctes.inject(ctes, sql);
    }

    /** Renders a node, and adds the ephemeral models that it needs, each after those that it needs in turn. */
    private String render(Resource resource, Map<String, String> ctes) {
        if (resource.refusal() != null) {
            throw new PartitaException(resource.refusal());
        }
        RunPhase phase = new RunPhase(manifest, resource, run);
        String sql = NodeBody.render(phase, new NodeGlobals(scope, phase));
        Sql.requireShallow(resource.declaration().file(), sql);
        for (Resource ephemeral : phase.ephemerals()) {
            if (!ctes.containsKey(Ctes.name(ephemeral))) {
                String query = render(ephemeral, ctes);
                ctes.put(Ctes.name(ephemeral), query);
            }
        }
        return sql;
    }

    List<Hook> hooks(Resource resource, String key) {
        return NodeBody.hooks(resource.config(), key, new NodeGlobals(scope, new RunPhase(manifest, resource, run)));
    }

    CompiledTest test(Resource resource) {
        TestSettings settings = TestSettings.of(resource.config());
        String rows = Sql.subquery(Ctes.withoutSemicolon(sql(resource)));
        String counted =
                settings.limit() == null ? rows : Sql.subquery("select * from " + rows + " limit " + settings.limit());
        String failures = "coalesce(" + settings.failCalc() + ", 0)";
        String shouldError = switch (settings.severity()) {
            case ERROR -> failures + " " + settings.errorIf();
            case WARN -> "false";
        };
        return new CompiledTest(
                "select cast(" + failures + " as bigint) as failures,\n  " + failures + " " + settings.warnIf()
                        + " as should_warn,\n  " + shouldError + " as should_error\nfrom " + counted
                        + " dbt_internal_test",
                "select * from " + rows + " limit " + SAMPLE_ROWS);
    }
}
