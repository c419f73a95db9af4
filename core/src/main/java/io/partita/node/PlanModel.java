package io.partita.node;

import io.partita.base.PartitaException;
import io.partita.base.Sql;
import io.partita.catalog.OfflineSwitch;
import io.partita.compile.Warehouse;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.preview.Forecast;
import io.partita.preview.NotKnown;
import io.partita.preview.PlanSheet;
import io.partita.project.Configs;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.publish.Resumption;
import io.partita.reuse.Work;
import io.partita.spi.Catalog;
import io.partita.spi.TableDefinition;
import io.partita.table.ClosedWarehouse;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the place of a build for the command {@code plan}. It takes no lock, and writes only working files. */
public record PlanModel(
        ModelRun run,
        Catalog catalog,
        TableJournal tableJournal,
        Resumption resumption,
        Templates templates,
        PlanSheet sheet,
        Recovery recovery,
        JobOpener jobOpener,
        Snapshots snapshots,
        NodeKind kind,
        Reuse reuse,
        Supplier<Forecast> forecasts) {

    /** For the macros that a plan cannot spare their statements, such as a snapshot's strategy. */
    public static final Consumer<String> NO_WRITES = sql -> {
        throw new NotKnown("A macro has to run this statement: " + sql);
    };

    Next.Begun plan() {
        // A plan that was stopped has left nothing to recover.
        return run.isRecovery()
                ? new Next.Done()
                : saving(() -> {
                    fillSheet();
                    return new Next.Done();
                });
    }

    /** Saves what some work puts on the sheet, even if it ends in a refusal. */
    Next.Begun saving(Supplier<Next.Begun> work) {
        Next.Begun next;
        try {
            next = work.get();
        } catch (PartitaException refused) {
            sheet.save();
            throw refused;
        }
        sheet.save();
        return next;
    }

    /** Notes what a build would find in the journal. True if it would skip the table. */
    boolean isSkipped(Journal journal) {
        journal.open()
                .ifPresent(open -> sheet.closes(
                        open,
                        open.state() == State.PUBLISHING
                                ? resumption
                                        .reasonToUndo(open.recoveredBy(run.id()))
                                        .orElse(null)
                                : null));
        if (journal.lockedBy() != null) {
            sheet.unknown("The table is locked by " + journal.lockedBy() + ", which may be changing it");
        }
        journal.newest(Entry::isProvisional)
                .filter(entry ->
                        (entry.standing() == Standing.UNFINISHED || entry.isTrial()) && journal.lockedBy() == null)
                .ifPresent(entry -> sheet.unknown(
                        "A build first undoes the run %s, which %s. This plan is for the table as it is now"
                                .formatted(entry.run(), entry.flaw())));
        boolean skipped = recovery.publisherOfKey(journal).isPresent();
        if (skipped) {
            sheet.action("skip");
        }
        return skipped;
    }

    private void fillSheet() {
        if (!run.task().hasTable()) {
            sheet.action("run");
            sheet.notRun("this hook");
            return;
        }
        Journal journal = tableJournal.read();
        if (isSkipped(journal)) {
            return;
        }
        Work work = reuse.isOn() ? reuse.foresee() : null;
        if (work instanceof Work.None) {
            sheet.reuse();
            return;
        }
        if (work != null) {
            sheet.reason(work.reason());
        }
        Forecast forecast = forecasts.get();
        try {
            foresee(forecast, journal, work);
        } catch (NotKnown why) {
            forecast.giveUp(why);
        }
    }

    private void foresee(Forecast forecast, Journal journal, @Nullable Work work) {

        Node node = templates.node();
        if (node.config().materialized() == Materialization.CUSTOM) {
            sheet.action("run");
            sheet.notRun("its custom materialization");
            throw new NotKnown("Only a run shows what a custom materialization does");
        }
        boolean afterHooks = noteHooks();
        TableDefinition live = forecast.isMadeByAnEarlierPeriod()
                ? null
                : catalog.find(node.table())
                        .map(found -> journal.open().isPresent() ? OfflineSwitch.lifted(found) : found)
                        .orElse(null);
        kind.foresee(new NodeKind.Outlook(node, templates, journal, live, work, afterHooks, sheet), forecast);
    }

    /** Notes the node's hooks as not run. True if a build would run any hook before its SQL. */
    boolean noteHooks() {
        boolean before = noteHooks("its pre-hooks", Configs.PRE_HOOK);
        noteHooks("its post-hooks", Configs.POST_HOOK);
        return before || !templates.project().get().onRunStart().isEmpty();
    }

    /** Whether there are any. Hooks are rendered only as far as they need nothing of the warehouse. */
    private boolean noteHooks(String which, String key) {
        Warehouse closed = new ClosedWarehouse(what -> new NotKnown("A hook " + what));
        boolean any;
        try {
            any = templates
                    .project()
                    .get()
                    .hooks(
                            templates.node(),
                            key,
                            templates.runContext().with(closed, run.task().period()))
                    .stream()
                    .anyMatch(hook -> !Sql.statements(hook.sql().get()).isEmpty());
        } catch (NotKnown _) {
            any = true;
        }
        if (any) {
            sheet.notRun(which);
        }
        return any;
    }
}
