package io.partita.pipeline;

import io.partita.hive.HiveBatches;
import io.partita.hive.HiveFiles;
import io.partita.hive.HiveFormat;
import io.partita.hive.HivePlans;
import io.partita.hive.ViewFormat;
import io.partita.iceberg.IcebergBatches;
import io.partita.iceberg.IcebergFormat;
import io.partita.iceberg.IcebergPlanner;
import io.partita.iceberg.IcebergPlans;
import io.partita.iceberg.MetadataFiles;
import io.partita.iceberg.SeenIceberg;
import io.partita.replay.Deadline;
import io.partita.reuse.Lookout;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableKind;
import io.partita.table.TableFormat;
import io.partita.version.Seen;
import io.partita.version.SeenView;
import java.util.function.Function;

/** Puts together what is particular to each table format. */
record FormatWiring(ObjectStore store, Catalog catalog, Clock clock, Deadline deadline, MetadataFiles metadata) {

    /** Any function can look at a table. Only the steps of a task build one. */
    private record Format(Seen.Look look, Function<TableWiring, TableFormat> building) {}

    FormatWiring(ObjectStore store, Catalog catalog, Clock clock, Deadline deadline) {
        this(store, catalog, clock, deadline, new MetadataFiles(store));
    }

    Lookout lookout() {
        return new Lookout(store, catalog, clock, deadline::isNear, kind -> of(kind).look());
    }

    TableFormat format(TableKind kind, TableWiring task) {
        return of(kind).building().apply(task);
    }

    /** The one place that knows every table format. */
    private Format of(TableKind kind) {
        return switch (kind) {
            case HIVE -> new Format(new HiveFiles(store, catalog, clock, deadline::isNear), this::hive);
            case VIEW -> new Format(SeenView::of, this::view);
            case ICEBERG -> new Format(SeenIceberg.through(metadata), this::iceberg);
        };
    }

    private TableFormat hive(TableWiring task) {
        HiveBatches batches = new HiveBatches(task.run, catalog, task.queries, task.remarks);
        return new HiveFormat(
                task.run, store, catalog, task.queries, task.remarks, task.parts(), batches, hivePlans(task));
    }

    private TableFormat view(TableWiring task) {
        return new ViewFormat(task.run, catalog, task.queries, task.remarks, task.parts(), hivePlans(task));
    }

    private HivePlans hivePlans(TableWiring task) {
        return new HivePlans(task.run, store, catalog, clock, task.tableJournal, task.remarks, task.baseline());
    }

    private TableFormat iceberg(TableWiring task) {
        IcebergBatches batches = new IcebergBatches(task.run, catalog, metadata, task.queries, task.handovers.shadow());
        IcebergPlanner planner = new IcebergPlanner(
                task.run, store, clock, metadata, task.remarks, task.baseline(), task.handovers.shadow());
        IcebergPlans plans = new IcebergPlans(task.run, store, catalog, clock, metadata, planner);
        return new IcebergFormat(task.run, catalog, metadata, task.queries, task.remarks, task.parts(), batches, plans);
    }
}
