package io.partita.pipeline;

import com.google.common.base.Suppliers;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.destination.bigquery.BigQueryDestination;
import io.partita.destination.bigquery.BigQueryRunner;
import io.partita.destination.bigquery.Ledgers;
import io.partita.destination.bigquery.Publisher;
import io.partita.destination.bigquery.Shipment;
import io.partita.destination.bigquery.ShipmentJobs;
import io.partita.destination.bigquery.Stager;
import io.partita.destination.bigquery.Survey;
import io.partita.destination.bigquery.WriteBigQuery;
import io.partita.journal.TableJournal;
import io.partita.node.DeliveryCheck;
import io.partita.node.Loads;
import io.partita.node.TableLock;
import io.partita.preview.Forecast;
import io.partita.preview.PlanSheet;
import io.partita.project.Node;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.BigQuery;
import io.partita.spi.Ports;
import io.partita.task.ModelRun;
import java.util.function.Function;
import java.util.function.Supplier;

/** The part of the {@link Wiring} that only loads into BigQuery need. */
final class BigQueryWiring {
    private final Ports ports;
    private final ModelRun run;
    private final TableJournal tableJournal;
    private final Remarks remarks;
    private final Handovers handovers;
    private final DeliveryCheck delivery;
    private final Ledgers ledgers;
    private final PlanSheet sheet;
    private final WorkingFile<Survey.Inquiry> inquiry;
    private final WorkingFile<Survey> survey;
    private final BigQueryDestination destination;

    BigQueryWiring(Ports ports, ModelRun run, TableJournal tableJournal, Remarks remarks, Handovers handovers) {
        this.ports = ports;
        this.run = run;
        this.tableJournal = tableJournal;
        this.remarks = remarks;
        this.handovers = handovers;
        this.delivery = new DeliveryCheck(run, ports.store(), ports.executions(), ports.clock());
        this.ledgers = new Ledgers(run, ports.store(), tableJournal, delivery);
        this.sheet = new PlanSheet(run, remarks, handovers.nodePlan());
        this.inquiry = handovers.slot("bigquery-inquiry", Survey.Inquiry.class);
        this.survey = handovers.slot("bigquery-survey", Survey.class);
        this.destination = new BigQueryDestination(
                run,
                ports.clock(),
                tableJournal,
                remarks,
                sheet,
                ledgers,
                Suppliers.memoize(ledgers::opened),
                Suppliers.memoize(survey::get),
                handovers.slot("bigquery-draft", Shipment.class));
    }

    BigQueryDestination destination() {
        return destination;
    }

    BigQueryRunner runner(TableLock lock, Loads loads, Supplier<Node> node, Function<PlanSheet, Forecast> forecast) {
        return new BigQueryRunner(
                run,
                remarks,
                tableJournal,
                lock,
                delivery,
                ledgers,
                loads,
                node,
                sheet,
                () -> forecast.apply(sheet),
                inquiry,
                survey);
    }

    WriteBigQuery step() {
        if (!(ports.bigQuery() instanceof BigQuery bigQuery)) {
            throw new PartitaException(
                    ErrorCode.STACK_UNUSABLE,
                    "This stack cannot reach BigQuery, as it was deployed for a project that had no load into it. Deploy it again");
        }
        ShipmentJobs jobs = new ShipmentJobs(bigQuery, ports.clock(), name -> handovers.slot(name, Integer.class));
        return new WriteBigQuery(
                run,
                bigQuery,
                ports.clock(),
                tableJournal,
                remarks,
                ledgers,
                new Stager(bigQuery, ports.store(), ports.clock(), jobs),
                new Publisher(bigQuery, jobs),
                inquiry,
                survey);
    }
}
