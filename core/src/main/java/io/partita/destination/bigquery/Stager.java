package io.partita.destination.bigquery;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.spi.BigQuery;
import io.partita.spi.BigQuery.Found;
import io.partita.spi.BigQuery.JobId;
import io.partita.spi.BigQuery.Table;
import io.partita.spi.Clock;
import io.partita.spi.ObjectStore;
import io.partita.spi.ObjectStore.Listed;
import io.partita.spi.PassingFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Loads a run's clean copies into its staging table, and counts them there. */
public record Stager(BigQuery bigQuery, ObjectStore store, Clock clock, ShipmentJobs jobs) {
    /** BigQuery takes few jobs a second for one table, so small copies share one. */
    private static final long PARCEL_BYTES = 256L << 20;

    /** False if the step is to be called again for the rest. */
    boolean stage(Shipment shipment, S3Path cleanFolder) {
        List<Consumer<JobId>> uploads = parcels(cleanFolder).stream()
                .<Consumer<JobId>>map(parcel -> id -> upload(shipment, parcel, id))
                .toList();
        if (uploads.isEmpty()) {
            createTable(shipment);
        }
        if (!jobs.complete(shipment, "load", uploads, ShipmentJobs.Pace.NEW_INVOCATION)) {
            return false;
        }
        long staged = bigQuery.find(shipment.stagingTable()).map(Found::rows).orElse(0L);
        if (staged != shipment.rows()) {
            throw new PartitaException(
                    ErrorCode.ROW_COUNT_MISMATCH,
                    "%d rows were uploaded, but BigQuery has %d. Their partition or the staging table may have expired meanwhile. Nothing was published"
                            .formatted(shipment.rows(), staged));
        }
        return true;
    }

    private void createTable(Shipment shipment) {
        Table table = shipment.table();
        bigQuery.create(
                shipment.stagingTable(),
                new Table(
                        table.fields(), table.layout(), shipment.staging().partitionExpiration(), table.description()),
                clock.now().plus(shipment.staging().life()));
    }

    private void upload(Shipment shipment, List<Listed> parcel, JobId id) {
        createTable(shipment);
        List<Supplier<InputStream>> copies = parcel.stream()
                .<Supplier<InputStream>>map(copy -> () -> store.open(copy.path(), copy.tag()))
                .toList();
        try (InputStream rows = new RowStream(
                copies, shipment.staging().columns(), shipment.table().fields())) {
            bigQuery.startLoad(
                    id,
                    rows,
                    shipment.stagingTable().partition(shipment.staging().partition()));
        } catch (IOException e) {
            throw new PassingFailure("The clean copies could not be read", e);
        }
    }

    /** The same at every call, since the copies are complete. */
    private List<List<Listed>> parcels(S3Path cleanFolder) {
        List<List<Listed>> parcels = new ArrayList<>();
        long bytes = 0;
        for (Listed copy :
                store.list(cleanFolder).filter(file -> file.bytes() > 0).toList()) {
            if (parcels.isEmpty() || bytes + copy.bytes() > PARCEL_BYTES) {
                parcels.add(new ArrayList<>());
                bytes = 0;
            }
            parcels.getLast().add(copy);
            bytes += copy.bytes();
        }
        return parcels;
    }
}
