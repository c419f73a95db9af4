package io.partita.node;

import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import io.partita.compile.RunContext;
import io.partita.compile.Warehouse;
import io.partita.compile.Warehouse.Relation;
import io.partita.hive.Offline;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.Standing;
import io.partita.load.TrialLoad;
import io.partita.preview.Forecast;
import io.partita.preview.NotKnown;
import io.partita.preview.PlanSheet;
import io.partita.preview.Rendering;
import io.partita.project.Node;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Takes the place of a build for the command {@code plan}. It takes no lock, and writes only working files. */
final class PlanModel {
    private final StepContext context;
    private final Templates templates;
    private final Node node;
    private final PlanSheet sheet;

    private PlanModel(StepContext context) {
        this.context = context;
        this.templates = new Templates(context, "plan");
        this.node = templates.node();
        this.sheet = new PlanSheet(context);
    }

    static Outcome run(StepContext context) {
        // A plan that was stopped has left nothing to recover.
        if (!context.step().assignment().recovery()) {
            new PlanModel(context).planAndSave();
        }
        return Outcome.DONE;
    }

    private void planAndSave() {
        try {
            plan();
        } catch (PartitaException refused) {
            sheet.save();
            throw refused;
        }
        sheet.save();
    }

    private void plan() {
        if (!context.task().hasTable()) {
            sheet.action("run");
            sheet.notRun("this hook");
            return;
        }
        Journal journal = context.journal().read();
        journal.open().ifPresent(sheet::closes);
        if (journal.lockedBy() != null) {
            sheet.unknown("The table is locked by " + journal.lockedBy() + ", which may be changing it");
        }
        journal.newest(Entry::isProvisional)
                .filter(entry -> entry.standing() == Standing.UNFINISHED && journal.lockedBy() == null)
                .ifPresent(entry -> sheet.unknown(
                        "A build first undoes the run %s, which never reported success. This plan is for the table as it is now"
                                .formatted(entry.run())));
        if (RenderModel.publisherOfKey(context, journal).isPresent()) {
            sheet.action("skip");
            return;
        }
        Forecast forecast = new Forecast(context, sheet);
        try {
            foresee(forecast, journal);
        } catch (NotKnown why) {
            forecast.giveUp(why);
        }
    }

    private void foresee(Forecast forecast, Journal journal) {
        boolean preHooks = noteHooks("its pre-hooks", templates.project()::preHooks);
        noteHooks("its post-hooks", templates.project()::postHooks);
        TableDefinition live = forecast.isMadeByAnEarlierPeriod()
                ? null
                : context.services()
                        .catalog()
                        .find(node.table())
                        .map(found -> journal.open().isPresent() ? Offline.lifted(found) : found)
                        .orElse(null);
        if (node.kind() == Node.Kind.LOAD) {
            TrialLoad load = TrialLoad.of(context, node);
            forecast.ofLoad(JobOpener.job(context, journal, load.node(), "", live), load);
            return;
        }
        Job job = JobOpener.job(context, journal, node, "", live);
        if (node.kind() == Node.Kind.SEED) {
            forecast.ofSeed(job, ReadSeed.read(context, node, OutputStream.nullOutputStream()));
            return;
        }
        forecast.ofModel(
                job,
                forecast.isMadeByAnEarlierPeriod() ? JobOpener.incrementalAction(node.config()) : job.action(),
                new Rendering(
                        preHooks || !templates.project().onRunStart().isEmpty(),
                        templates.runContext().warehouse(),
                        Templates::isReadOnly,
                        warehouse -> templates.compileModel(runContext(warehouse)),
                        node.isSnapshot() ? select -> Snapshots.query(context, templates, node, select) : null));
    }

    /** Whether there are any. Hooks are rendered only as far as they need nothing of the warehouse. */
    private boolean noteHooks(String which, BiFunction<Node, RunContext, List<String>> hooks) {
        boolean any;
        try {
            any = hooks.apply(node, runContext(new Closed())).stream().anyMatch(hook -> !hook.isBlank());
        } catch (NotKnown _) {
            any = true;
        }
        if (any) {
            sheet.notRun(which);
        }
        return any;
    }

    private RunContext runContext(Warehouse warehouse) {
        RunContext run = templates.runContext();
        return new RunContext(
                warehouse,
                run.invocationId(),
                run.startedAt(),
                context.invocation().request().foreseen().command(),
                run.fullRefresh(),
                run.standIns(),
                run.period(),
                run.log());
    }

    private static final class Closed implements Warehouse {
        @Override
        public Optional<Relation> describe(TableName table) {
            throw new NotKnown("A hook looks at " + table);
        }

        @Override
        public List<TableName> list(String database) {
            throw new NotKnown("A hook lists " + database);
        }

        @Override
        public QueryResult query(String sql) {
            throw new NotKnown("A hook runs a query");
        }
    }
}
