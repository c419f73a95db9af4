package io.partita.destination.bigquery;

import io.partita.destination.bigquery.Shipment.Effect;
import io.partita.spi.BigQuery;
import io.partita.spi.BigQuery.Disposition;
import io.partita.spi.BigQuery.Field;
import io.partita.spi.BigQuery.Found;
import io.partita.spi.BigQuery.JobId;
import io.partita.spi.BigQuery.Ref;
import io.partita.spi.BigQuery.Table;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Copies a staging table into the live one. Whoever calls it again goes on from where the last call got to. */
public record Publisher(BigQuery bigQuery, ShipmentJobs jobs) {
    private static final String PUBLISH = "copy";

    /** False if the step is to be called again for the rest. */
    boolean publish(Shipment shipment) {
        if (!jobs.hasBegun(shipment, PUBLISH)) {
            if (shipment.backup() instanceof Shipment.Backup backup) {
                jobs.complete(shipment, "backup", id -> backUp(shipment.target(), backup, id));
            }
            if (shipment.effect() == Effect.REMAKE) {
                jobs.complete(
                        shipment,
                        "spare",
                        id -> bigQuery.startCopy(
                                id, shipment.target(), shipment.spareTable(), Disposition.WRITE_TRUNCATE));
            }
            prepareTable(shipment);
        }
        if (shipment.rows() == 0 && !shipment.replacesAll()) {
            if (shipment.effect() == Effect.REPLACE && shipment.partitions() instanceof List<String> emptied) {
                emptied.forEach(partition -> bigQuery.delete(shipment.target().partition(partition)));
            }
            return true;
        }
        return jobs.complete(shipment, PUBLISH, copies(shipment), ShipmentJobs.Pace.GO_ON);
    }

    private List<Consumer<JobId>> copies(Shipment shipment) {
        Ref from = shipment.stagingTable();
        Ref to = shipment.target();
        Disposition disposition =
                shipment.effect() == Effect.APPEND ? Disposition.WRITE_APPEND : Disposition.WRITE_TRUNCATE;
        if (!(shipment.partitions() instanceof List<String> partitions)) {
            return List.of(id -> bigQuery.startCopy(id, from, to, disposition));
        }
        return partitions.stream()
                .<Consumer<JobId>>map(partition ->
                        id -> bigQuery.startCopy(id, from.partition(partition), to.partition(partition), disposition))
                .toList();
    }

    private void backUp(Ref target, Shipment.Backup backup, JobId id) {
        if (backup.to() != null) {
            // A copy into one partition neither partitions a new table nor brings new columns along.
            bigQuery.find(target).ifPresent(live -> provide(backup.table(), live.table(), true));
        }
        bigQuery.startCopy(
                id, target.partition(backup.from()), backup.table().partition(backup.to()), Disposition.WRITE_TRUNCATE);
    }

    private void prepareTable(Shipment shipment) {
        if (shipment.effect() == Effect.REMAKE
                && bigQuery.find(shipment.target())
                        .filter(live -> !Layouts.agree(live.table(), shipment.table()))
                        .isPresent()) {
            bigQuery.delete(shipment.target());
        }
        provide(shipment.target(), shipment.table(), !shipment.replacesAll());
    }

    private void provide(Ref ref, Table wanted, boolean needsColumns) {
        Table live = bigQuery.find(ref).map(Found::table).orElse(null);
        if (live == null) {
            bigQuery.create(ref, wanted, null);
            return;
        }
        List<Field> fields = needsColumns ? wanted.fields() : live.fields();
        if (!fields.equals(live.fields())
                || (wanted.description() != null && !Objects.equals(wanted.description(), live.description()))) {
            bigQuery.update(ref, fields, wanted.description());
        }
    }
}
