package io.partita.destination.bigquery;

import static java.util.Objects.requireNonNull;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.destination.bigquery.Shipment.Effect;
import io.partita.journal.Entry;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.journal.Tally;
import io.partita.load.LoadJob;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.BigQuery;
import io.partita.spi.BigQuery.Ref;
import io.partita.spi.Clock;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.function.Supplier;

/**
 * The step write-bigquery, the only one that can reach Google. Before the files are read, it closes what the last run
 * left and surveys the table. Afterwards it stages the rows and publishes them.
 */
public record WriteBigQuery(
        ModelRun run,
        BigQuery bigQuery,
        Clock clock,
        TableJournal tableJournal,
        Remarks remarks,
        Ledgers ledgers,
        Stager stager,
        Publisher publisher,
        WorkingFile<Survey.Inquiry> inquiry,
        WorkingFile<Survey> survey) {

    /** The job is read only once the files have been. */
    public Next write(Supplier<Job> job) {
        boolean builds = run.request().command().builds();
        Shipment shipment = builds ? ledgers.read().shipment() : null;
        if (shipment != null && shipment.run().equals(run.id())) {
            return deliver(shipment, job.get()) ? new Next.Done() : new Next.More();
        }
        if (shipment != null && !settle(shipment)) {
            return new Next.More();
        }
        if (run.isRecovery()) {
            return new Next.Done();
        }
        survey.put(inquiry.get().answer(bigQuery, builds));
        return new Next.Render();
    }

    private boolean deliver(Shipment shipment, Job job) {
        Entry entry = tableJournal.held().entry(run.id()).orElseThrow();
        if (entry.state() == State.ABORTED) {
            throw new PartitaException(ErrorCode.TABLE_STATE, requireNonNull(entry.problem()));
        }
        if (entry.isStaging()) {
            try {
                if (!stager.stage(shipment, LoadJob.cleanFolder(job))) {
                    return false;
                }
            } catch (PartitaException failed) {
                discard(shipment.stagingTable());
                throw failed;
            }
            int replaced = shipment.effect() != Effect.APPEND && shipment.partitions() instanceof List<String> some
                    ? some.size()
                    : 0;
            tableJournal.update(
                    run.id(), own -> own.publishing(new Tally(shipment.rows(), 0, replaced, 0, 0), clock.now()));
        }
        return entry.state() == State.PUBLISHED || publish(shipment);
    }

    /** An earlier run's publish is always finished, as its copy job may be on its way. */
    private boolean settle(Shipment earlier) {
        State state = tableJournal.held().entry(earlier.run()).map(Entry::state).orElse(State.FAILED);
        if (state != State.PUBLISHING) {
            if (state != State.PUBLISHED) {
                discard(earlier.stagingTable());
            }
            return true;
        }
        tableJournal.update(earlier.run(), entry -> entry.recoveredBy(run.id()));
        try {
            if (!publish(earlier)) {
                return false;
            }
            remarks.warn("The run %s was cut short, and its publish has now been finished".formatted(earlier.run()));
        } catch (PartitaException failed) {
            if (failed.code() != ErrorCode.TABLE_STATE) {
                throw failed;
            }
            remarks.warn("The run %s was cut short, and could not be finished: %s"
                    .formatted(earlier.run(), failed.getMessage()));
        }
        return true;
    }

    /** The entry stays open unless BigQuery has said how the publish ended. */
    private boolean publish(Shipment shipment) {
        try {
            if (!publisher.publish(shipment)) {
                return false;
            }
        } catch (PartitaException failed) {
            if (failed.code() != ErrorCode.TABLE_STATE) {
                throw failed;
            }
            String why = failed.getMessage().replaceFirst("\\.$", "") + ". " + aftermath(shipment);
            tableJournal.update(
                    shipment.run(), entry -> entry.aborting(why, clock.now()).in(State.ABORTED, clock.now()));
            discard(shipment.stagingTable());
            throw new PartitaException(ErrorCode.TABLE_STATE, why, failed);
        }
        discard(shipment.stagingTable());
        if (shipment.effect() == Effect.REMAKE) {
            discard(shipment.spareTable());
        }
        tableJournal.update(shipment.run(), entry -> entry.in(State.PUBLISHED, clock.now()));
        return true;
    }

    private static String aftermath(Shipment shipment) {
        if (shipment.effect() == Effect.REMAKE) {
            return "If %s has been dropped, its rows are in %s".formatted(shipment.target(), shipment.spareTable());
        }
        return shipment.partitions() instanceof List<String> some && some.size() > 1
                ? "Each partition has either its old rows or its new ones. Run again to replace them all"
                : "The table's rows are unchanged";
    }

    private void discard(Ref table) {
        try {
            bigQuery.delete(table);
        } catch (PartitaException refused) {
            remarks.warn("%s could not be removed: %s".formatted(table, refused.getMessage()));
        }
    }
}
