package io.partita.destination.bigquery;

import io.partita.base.PartitaException;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.TableJournal;
import io.partita.node.DeliveryCheck;
import io.partita.node.Loads;
import io.partita.node.TableLock;
import io.partita.preview.Forecast;
import io.partita.preview.PlanSheet;
import io.partita.project.Node;
import io.partita.project.load.LoadSpec;
import io.partita.publish.Resumption;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The step render-model for a load into BigQuery. It is passed twice, as write-bigquery must first survey the table. */
public record BigQueryRunner(
        ModelRun run,
        Remarks remarks,
        TableJournal tableJournal,
        TableLock tableLock,
        DeliveryCheck delivery,
        Ledgers ledgers,
        Loads loads,
        Supplier<Node> node,
        PlanSheet sheet,
        Supplier<Forecast> forecast,
        WorkingFile<Survey.Inquiry> inquiry,
        WorkingFile<Survey> survey) {

    public Next.Begun begin() {
        return switch (run.request().command()) {
            case BUILD, RUN ->
                tableLock
                        .acquire()
                        .map(journal -> run.isRecovery() ? recover() : surveyed(found -> build(journal, found)))
                        .orElseGet(Next.Done::new);
            case PLAN -> run.isRecovery() ? new Next.Done() : surveyed(this::plan);
            case HISTORY -> new Next.Done();
            case ROLLBACK -> {
                if (!run.isRecovery()) {
                    throw Resumption.keepsNothing(run.task().name());
                }
                yield new Next.Done();
            }
            default -> {
                remarks.skip("its table is in BigQuery");
                yield new Next.Done();
            }
        };
    }

    private Next.Begun recover() {
        return ledgers.read().shipment() == null ? new Next.Done() : new Next.WriteBigQuery();
    }

    private Next.Begun surveyed(Function<Survey, Next.Begun> work) {
        return survey.find().map(work).orElseGet(() -> {
            LoadSpec spec = loads.spec(node.get());
            if (!run.task().tests().isEmpty()) {
                throw spec.error("the test %s would run on Athena, which cannot read a table in BigQuery. Remove it"
                        .formatted(run.task().tests().getFirst().name()));
            }
            inquiry.put(new Survey.Inquiry(spec.file(), spec.output()));
            return new Next.WriteBigQuery();
        });
    }

    private Next.Begun build(Journal journal, Survey found) {
        if (publisherOfKey(journal, found).orElse(null) instanceof Entry publisher) {
            remarks.skip("the run key %s was already published, by %s".formatted(run.runKey(), publisher.run()));
            return new Next.Done();
        }
        delivery.requireNotOvertaken(journal);
        return loads.begin(node.get(), () -> journal);
    }

    private Next.Begun plan(Survey found) {
        Journal journal = tableJournal.read();
        journal.open().ifPresent(open -> sheet.closes(open, null));
        if (run.isDiff()) {
            sheet.unknown("Its rows were not compared, as Athena cannot read a table in BigQuery");
        }
        try {
            if (publisherOfKey(journal, found).isPresent()) {
                sheet.action("skip");
            } else {
                loads.foresee(journal, node.get(), forecast.get(), sheet);
            }
        } catch (PartitaException refused) {
            sheet.save();
            throw refused;
        }
        sheet.save();
        return new Next.Done();
    }

    private Optional<Entry> publisherOfKey(Journal journal, Survey found) {
        return Optional.ofNullable(run.runKey()).flatMap(journal::publisherOf).filter(_ -> found.live() != null);
    }
}
