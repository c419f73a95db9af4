package io.partita.node;

import io.partita.base.Digests;
import io.partita.base.QueryResult;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.compile.Warehouse;
import io.partita.maintain.HookMaintenance;
import io.partita.replay.QuerySession;
import io.partita.replay.QueryText;
import io.partita.replay.StepContext;
import io.partita.table.LiveWarehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The warehouse of templates that are rendered again from the top each time their step has waited for a query. Every
 * replay gets the same answers in the same places, and no statement runs twice.
 */
final class ReplayedWarehouse implements Warehouse {
    private static final QueryResult NOTHING = new QueryResult(List.of(), List.of(), List.of(), 0);

    private final StepContext context;
    private final String phase;
    private final Consumer<String> beforeWriting;
    private final Map<String, Integer> occurrences = new HashMap<>();
    private int writes;
    private RecordedCatalog catalog;

    ReplayedWarehouse(StepContext context, String phase, Consumer<String> beforeWriting) {
        this.context = context;
        this.phase = phase;
        this.beforeWriting = beforeWriting;
        this.catalog = catalogAfter(context, phase, 0);
    }

    @Override
    public Optional<Relation> describe(TableName table) {
        return catalog.describe(table);
    }

    @Override
    public List<TableName> list(String database) {
        return catalog.list(database);
    }

    /** Runs a script, and gives the result of its last statement. */
    @Override
    public QueryResult query(String script) {
        return run(script)
                .map(last -> context.queries().result(last, LiveWarehouse.MAX_ROWS))
                .orElse(NOTHING);
    }

    /** Runs a script's statements one after another, and gives the last if it can have a result. */
    Optional<QuerySession.Success> run(String script) {
        Optional<QuerySession.Success> last = Optional.empty();
        for (String statement : Sql.statements(script)) {
            last = complete(statement);
        }
        return last;
    }

    /** A replay finds a statement again by its text, and by how often that has come up before. */
    private Optional<QuerySession.Success> complete(String sql) {
        String text = phase + "_" + Digests.of(sql).substring(0, 16);
        String name = text + "_" + occurrences.merge(text, 1, Integer::sum);
        if (QueryText.isReadOnly(sql)) {
            return Optional.of(context.queries().complete(name, _ -> sql));
        }
        Optional<QuerySession.Success> written = write(name, sql);
        catalog = catalogAfter(context, phase, ++writes);
        return written;
    }

    private Optional<QuerySession.Success> write(String name, String sql) {
        if (HookMaintenance.of(context, name, sql).orElse(null) instanceof HookMaintenance maintenance) {
            if (!maintenance.hasBegun()) {
                beforeWriting.accept(sql);
            }
            maintenance.run();
            return Optional.empty();
        }
        return Optional.of(context.queries().completeOnce(name, () -> {
            beforeWriting.accept(sql);
            return sql;
        }));
    }

    private static RecordedCatalog catalogAfter(StepContext context, String phase, int writes) {
        return new RecordedCatalog(context.services().catalog(), context.workspace(), phase + "_" + writes);
    }
}
