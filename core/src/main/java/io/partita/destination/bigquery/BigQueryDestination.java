package io.partita.destination.bigquery;

import static java.util.Objects.requireNonNull;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.load.CleanCopy;
import io.partita.load.LoadJob;
import io.partita.load.LoadPlanner;
import io.partita.load.LoadTarget;
import io.partita.load.PlannedLoad;
import io.partita.load.RowTotals;
import io.partita.node.LoadDestination;
import io.partita.preview.Forecast;
import io.partita.preview.PlanSheet;
import io.partita.project.Node;
import io.partita.project.load.LoadFile;
import io.partita.project.load.LoadSpec;
import io.partita.project.load.PartitionRule;
import io.partita.replay.Remarks;
import io.partita.replay.WorkingFile;
import io.partita.spi.BigQuery.Field;
import io.partita.spi.BigQuery.Table;
import io.partita.spi.Clock;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.PublishTerms;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Decides what a load does in BigQuery, from the survey that write-bigquery has left. It calls no API of Google's.
 *
 * @param ledger as this run has opened it
 * @param draft the shipment, until its rows are known
 */
public record BigQueryDestination(
        ModelRun run,
        Clock clock,
        TableJournal tableJournal,
        Remarks remarks,
        PlanSheet sheet,
        Ledgers ledgers,
        Supplier<Ledger> ledger,
        Supplier<Survey> surveyed,
        WorkingFile<Shipment> draft)
        implements LoadDestination {

    @Override
    public LoadSpec fit(LoadSpec spec) {
        return spec.with(spec.output().with(shipments(spec).layouts().partitioning()));
    }

    @Override
    public LoadTarget survey(LoadSpec spec, Node node) {
        TableFields fields = shipments(spec).fields();
        return new LoadTarget(
                columns(fields.kept()),
                columns(fields.template()),
                CleanCopy.Times.MICROSECONDS,
                isGone()
                        ? null
                        : new LoadTarget.Contents(
                                ledger.get().loadedBy(), surveyed.get()::hasRows, () -> earlierPartitions(spec)),
                fields.described());
    }

    @Override
    public boolean sift(LoadSpec spec, LoadPlanner planner) {
        WorkMarks marks = new WorkMarks(spec, surveyed.get());
        Map<String, String> files = planner.files();
        WorkMarks.Sifted sifted = marks.sift(
                isGone() ? ledger.get().withoutRecord() : ledger.get(),
                run.task().fullRefresh() ? Map.of() : files);
        boolean builds = run.request().command().builds();
        if (builds) {
            ledgers.write(sifted.ledger());
        }
        if (!sifted.changed().isEmpty()) {
            throw marks.refusal(sifted.changed());
        }
        if (sifted.done().isEmpty()) {
            return true;
        }
        remarks.warn("Files left out, as a run that never reported success has appended them: %d. The first is %s"
                .formatted(sifted.done().size(), sifted.done().iterator().next()));
        planner.leaveOut(sifted.done());
        if (builds && planner.files().isEmpty()) {
            // This run's report is the one that tells of those rows.
            tableJournal.update(
                    all -> all.adding(entry(Action.APPEND, List.of()).in(State.PUBLISHED, clock.now())));
        }
        return !planner.files().isEmpty();
    }

    @Override
    public Job open(Journal journal, Node node, PlannedLoad load) {
        Shipments shipments = shipments(load.spec());
        draft.put(shipments.draft(load, new WorkMarks(load.spec(), surveyed.get()).isBackedUp(ledger.get())));
        S3Path scratch = new S3Path(run.bucket(), "scratch").resolve(run.id());
        Action action = shipments.action();
        tableJournal.update(all -> all.adding(entry(action, List.of(scratch))));
        return new Job(
                node.table(),
                node.config(),
                action,
                null,
                scratch,
                scratch,
                scratch,
                null,
                Job.Select.of(""),
                PublishTerms.NONE);
    }

    @Override
    public Next take(Job job, LoadJob load, RowTotals findings) {
        Shipment shipment = Shipments.completed(draft.get(), load, findings, remarks::warn);
        remarks.say("%s; into %s"
                .formatted(
                        remarks.message(),
                        shipment.target().partition(load.output().destination().decorator())));
        ledgers.write(ledgers.read().with(shipment));
        return new Next.WriteBigQuery();
    }

    @Override
    public void foresee(Journal journal, Node node, PlannedLoad load, Forecast forecast) {
        Shipments shipments = shipments(load.spec());
        PartitionRule partitioning = load.spec().output().partitioning();
        sheet.action(
                shipments.action(),
                "bigquery",
                partitioning == null
                        ? List.of()
                        : List.of(Layouts.describe(partitioning).replace("partitioned by ", "")));
        List<Field> after = shipments.draft(load, false).table().fields();
        if (surveyed.get().live() instanceof Table live) {
            sheet.schemaChanges(FieldChanges.between(live.fields(), after));
        }
    }

    /** Nothing is ever undone here, so every entry counts as repeatable. The ledger sees to it that it is. */
    private Entry entry(Action action, List<S3Path> folders) {
        Entry.Opening opening = new Entry.Opening(
                run.id(), action, run.runKey(), run.execution().startedAt(), folders, List.of(), OnRerun.REPEAT);
        return Entry.staging(opening, run.claim());
    }

    /** Of a series of tables, the record covers all, and so outlasts each. */
    private boolean isGone() {
        return surveyed.get().live() == null && !LoadFile.isSeries(run.table());
    }

    /** Only a query could list them. */
    private static Set<String> earlierPartitions(LoadSpec spec) {
        if (spec.output().mode().appends()
                || requireNonNull(spec.input().incremental()).replacesEarlier()) {
            return Set.of();
        }
        throw spec.error(
                "the table has rows, and no record of which partitions they fill, so new files could replace some. Use the mode append, or set in.replace_earlier_files: true");
    }

    private Shipments shipments(LoadSpec spec) {
        return new Shipments(run, spec, surveyed.get(), remarks::warn);
    }

    private static List<Column> columns(List<Field> fields) {
        return TableFields.byName(fields).entrySet().stream()
                .map(field -> new Column(field.getKey(), field.getValue().type()))
                .toList();
    }
}
