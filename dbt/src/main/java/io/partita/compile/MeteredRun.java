package io.partita.compile;

import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.template.value.Limits;
import java.util.List;
import java.util.Optional;

/** Makes a template pay for what it asks of the warehouse and for what it prints, so that a loop over either ends. */
record MeteredRun(Warehouse warehouse) implements Warehouse {
    private static final int STEPS_PER_CALL = 1000;
    private static final int STEPS_PER_LINE = 100;

    static RunContext of(RunContext run) {
        return run.with(new MeteredRun(run.warehouse()), line -> {
            Limits.spend((long) STEPS_PER_LINE + line.length());
            run.log().accept(line);
        });
    }

    @Override
    public Optional<Relation> describe(TableName table) {
        Limits.spend(STEPS_PER_CALL);
        return warehouse.describe(table);
    }

    @Override
    public List<TableName> list(String database) {
        List<TableName> tables = warehouse.list(database);
        Limits.spend((long) STEPS_PER_CALL + tables.size());
        return tables;
    }

    @Override
    public QueryResult query(String sql) {
        Limits.spend(STEPS_PER_CALL);
        return warehouse.query(sql);
    }
}
