package io.partita.projection;

import io.partita.base.TableName;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import org.jspecify.annotations.Nullable;

/**
 * A staging table with all the rows of a projected one, for the queries by which a run keeps old rows. The table itself
 * hides those that are out of range, and cannot be read whole if a key is injected.
 */
public record WholeTable(ModelRun run, ObjectStore store, Catalog catalog) {
    /** The run's own table will do, unless it is projected. */
    public static TableName nameFor(ModelRun run, @Nullable TableDefinition live) {
        return ProjectionSettings.isProjected(live) && run.request().command().builds()
                ? run.stagingTable("whole")
                : run.table();
    }

    public void register(@Nullable TableDefinition live) {
        TableName name = nameFor(run, live);
        if (live != null && !name.equals(run.table())) {
            registerAs(name, live);
        }
    }

    public void registerAs(TableName name, TableDefinition live) {
        catalog.createIfAbsent(name, ProjectionSettings.NONE.appliedTo(live));
        catalog.partitionsOf(name).create(FilledPartitions.partitionsOf(store, catalog, run.table(), live));
    }
}
