package io.partita.compile;

import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.project.Settings;
import io.partita.project.Strategy;
import java.util.List;
import java.util.Optional;

/**
 * Watches the rendering of a model that asks for {@code insert_overwrite} and has no partitions to overwrite. Its rows
 * are appended, which is right only if it looks at its own table to leave out what is there already.
 */
final class UnpartitionedOverwrite implements Warehouse {
    private final Resource model;
    private final RunContext run;
    private final TableName table;
    private boolean queriedItself;

    private UnpartitionedOverwrite(Resource model, RunContext run) {
        this.model = model;
        this.run = run;
        this.table = model.relation().tableName();
    }

    /** Empty for any other node, and for a run that builds the table afresh. */
    static Optional<UnpartitionedOverwrite> of(Resource resource, RunContext run) {
        Settings config = resource.config();
        boolean applies = resource.isIncrementalModel()
                && Strategy.INSERT_OVERWRITE.name().equalsIgnoreCase(String.valueOf(config.get("incremental_strategy")))
                && config.texts("partitioned_by").isEmpty()
                && resource.isIncrementalIn(run);
        return applies ? Optional.of(new UnpartitionedOverwrite(resource, run)) : Optional.empty();
    }

    /** The run, with its queries passing through this watch. */
    RunContext watchedRun() {
        return run.with(this, run.log());
    }

    void requireSelfRead(String sql) {
        if (!queriedItself && !table.isNamedIn(sql)) {
            throw model.config()
                    .error(
                            "insert_overwrite replaces partitions, but this model has no 'partitioned_by' and does not"
                                    + " read its own table, so each run would add its rows again. Add partitioned_by; or set"
                                    + " materialized='table' to replace all rows; or incremental_strategy='append' to add them");
        }
    }

    @Override
    public Optional<Relation> describe(TableName name) {
        return run.warehouse().describe(name);
    }

    @Override
    public List<TableName> list(String database) {
        return run.warehouse().list(database);
    }

    @Override
    public QueryResult query(String sql) {
        queriedItself |= table.isNamedIn(sql);
        return run.warehouse().query(sql);
    }
}
