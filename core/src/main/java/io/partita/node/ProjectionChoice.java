package io.partita.node;

import com.google.common.collect.Lists;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.catalog.OfflineSwitch;
import io.partita.compile.Hook;
import io.partita.compile.RunContext;
import io.partita.compile.Warehouse;
import io.partita.journal.Action;
import io.partita.project.Configs;
import io.partita.project.HiveConfig;
import io.partita.project.Node;
import io.partita.project.NodeConfig;
import io.partita.projection.Projection;
import io.partita.projection.ProjectionStatement;
import io.partita.spi.Catalog;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.table.LiveWarehouse;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Settles the projection that a table has after a run. Hooks may set one, so they are rendered in advance, up to their
 * first query. The new rows are then checked against the hooks' settings, and published together with them.
 */
public record ProjectionChoice(ModelRun run, Catalog catalog, Templates templates) {
    private static final QueryResult NOTHING = new QueryResult(List.of(), List.of(), List.of(), 0);

    /** The node's config, with all the settings that its table is to have. */
    NodeConfig settle(Node node, Action action, @Nullable TableDefinition live) {
        NodeConfig config = node.config();
        List<String> keys = config.storage().partitionedBy();
        Map<String, String> declared = new TreeMap<>();
        boolean hooked = !keys.isEmpty() && templates.project().get().hookCount(node) > 0;
        if (hooked) {
            foresee(node, Configs.PRE_HOOK, declared);
        }
        declared.putAll(config.hive().projection());
        boolean foreseen = !hooked || foresee(node, Configs.POST_HOOK, declared);
        ProjectionSettings own = new ProjectionSettings(declared);
        if (keys.isEmpty() && own.isOn()) {
            throw new PartitaException(
                    node.file() + ": partition projection needs partitioned_by. Set it, or remove the projection");
        }
        ProjectionSettings old =
                live != null && Column.names(live.partitionKeys()).equals(keys)
                        ? ProjectionSettings.of(OfflineSwitch.lifted(live))
                        : ProjectionSettings.NONE;
        // A hook may set them on the first build only.
        boolean inherits = !old.isOwnedBy(ProjectionSettings.BY_MODEL) || (hooked && action.isIncremental());
        Map<String, String> all = new TreeMap<>(
                (inherits ? old : ProjectionSettings.NONE).plus(declared).values());
        all.remove(ProjectionSettings.OWNER, ProjectionSettings.BY_HOOK);
        if (own.hasKeys() && declared.containsKey(ProjectionSettings.ENABLED)) {
            all.put(ProjectionSettings.OWNER, ProjectionSettings.BY_MODEL);
        } else if (!foreseen && !all.isEmpty()) {
            all.putIfAbsent(ProjectionSettings.OWNER, ProjectionSettings.BY_HOOK);
        }
        if (new ProjectionSettings(all).isOn()) {
            Projection.of(
                    node.table(), new ProjectionSettings(all), Lists.transform(keys, key -> new Column(key, "string")));
        }
        return config.with(new HiveConfig(
                keys.isEmpty() ? Map.of() : all,
                config.hive().copyMegabytes(),
                config.hive().snapshot()));
    }

    /** Adds what the hooks will set. False if one of them needs a query, and so may set anything. */
    private boolean foresee(Node node, String which, Map<String, String> declared) {
        Map<String, String> set = new TreeMap<>();
        RunContext real = templates.runContext();
        Warehouse warehouse = new LiveWarehouse(catalog, script -> {
            if (!collect(script, set)) {
                throw new PartitaException("No query runs ahead of its hook");
            }
            return NOTHING;
        });
        RunContext ahead = new RunContext(
                warehouse,
                real.invocationId(),
                real.startedAt(),
                real.fullRefresh(),
                real.standIns(),
                real.period(),
                _ -> {});
        boolean all = true;
        for (Hook hook : templates.project().get().hooks(node, which, ahead)) {
            set.clear();
            try {
                collect(hook.sql().get(), set);
                declared.putAll(set);
            } catch (PartitaException _) {
                all = false;
            }
        }
        return all;
    }

    /** Whether the script does nothing else than set the table's properties. */
    private boolean collect(String script, Map<String, String> set) {
        List<String> statements = Sql.statements(script);
        List<ProjectionStatement> own = statements.stream()
                .flatMap(sql -> ProjectionStatement.parse(sql, run.invocation().schema()).stream())
                .filter(statement -> statement.table().equals(run.table()))
                .toList();
        own.forEach(statement -> set.putAll(statement.settings()));
        return own.size() == statements.size();
    }
}
