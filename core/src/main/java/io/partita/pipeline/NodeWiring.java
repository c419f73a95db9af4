package io.partita.pipeline;

import io.partita.api.PipelineFunction;
import io.partita.compile.RunState;
import io.partita.destination.athena.AthenaDestination;
import io.partita.destination.athena.DestinationTables;
import io.partita.load.InputFiles;
import io.partita.node.CatalogChanges;
import io.partita.node.Clones;
import io.partita.node.CustomBuilder;
import io.partita.node.CustomTrial;
import io.partita.node.DeliveryCheck;
import io.partita.node.DiffModel;
import io.partita.node.HookWatch;
import io.partita.node.JobOpener;
import io.partita.node.LoadDestination;
import io.partita.node.LoadKind;
import io.partita.node.Loads;
import io.partita.node.ModelKind;
import io.partita.node.NodeKind;
import io.partita.node.NodeRunner;
import io.partita.node.OperationRunner;
import io.partita.node.PlanModel;
import io.partita.node.ProjectionChoice;
import io.partita.node.ReplayedWarehouse;
import io.partita.node.Reuse;
import io.partita.node.Rollback;
import io.partita.node.RollbackCheck;
import io.partita.node.SeedKind;
import io.partita.node.Snapshots;
import io.partita.node.StagingAhead;
import io.partita.node.TableBuilder;
import io.partita.node.Templates;
import io.partita.node.UnderLock;
import io.partita.preview.Forecast;
import io.partita.preview.PlanSheet;
import io.partita.project.load.Output;
import io.partita.replay.Payload;
import io.partita.replay.Replay;
import io.partita.replay.WorkingFile;
import io.partita.seed.ReadSeed;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.CompiledCode;
import io.partita.task.OperationResult;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Adds the objects that render a node and begin its work. */
sealed class NodeWiring extends TableWiring permits Wiring {
    final StepScope scope;
    final BigQueryWiring bigQuery;

    NodeWiring(StepScope scope) {
        super(scope);
        this.scope = scope;
        this.bigQuery = new BigQueryWiring(scope.ports(), run, tableJournal, remarks, handovers);
    }

    /** In a stack that has no write-bigquery, that state calls render-model, which lacks the port and says so. */
    Next beginInBigQuery(Payload input, Supplier<Job> job) {
        if (PipelineFunction.WRITE_BIGQUERY.functionName().equals(input.next())) {
            return bigQuery.step().write(job);
        }
        return bigQuery.runner(
                        tableLock(tableJournal),
                        loads(),
                        () -> project.get().node(run.task().node()),
                        sheet -> new Forecast(run, queries, this::format, sheet, store))
                .begin();
    }

    NodeRunner nodeRunner() {
        Rollback rollback = rollback();
        CustomBuilder customBuilder = customBuilder();
        UnderLock underLock = new UnderLock(
                run,
                remarks,
                tableLock(tableJournal),
                hookWatch(),
                rollback.recovery(),
                customBuilder.trial(),
                templates("schemas", _ -> {}));
        NodeKind kind = kind(underLock, rollback.delivery(), customBuilder);
        PlanSheet sheet = new PlanSheet(run, remarks, handovers.nodePlan());
        PlanModel planModel = new PlanModel(
                run,
                catalog,
                tableJournal,
                rollback.resumption(),
                templates("plan", PlanModel.NO_WRITES),
                sheet,
                rollback.recovery(),
                jobOpener(),
                snapshots(),
                kind,
                reuse(),
                () -> new Forecast(run, queries, this::format, sheet, store));
        return new NodeRunner(
                run,
                remarks,
                kind,
                underLock,
                rollback,
                new RollbackCheck(
                        run,
                        store,
                        queries,
                        deadline,
                        remarks,
                        task -> new TableWiring(scope.onBehalfOf(task)).rollback()),
                new Clones(run, project, catalog, remarks, rollback.delivery(), jobOpener()),
                planModel,
                new DiffModel(run, store, catalog, this::format, queries, planModel, leftovers()),
                operations());
    }

    /** The one place that knows every kind of node. */
    private NodeKind kind(UnderLock underLock, DeliveryCheck delivery, CustomBuilder customBuilder) {
        return switch (run.task().kind()) {
            case MODEL, SNAPSHOT ->
                new ModelKind(run, underLock, stagingAhead(), tableBuilder(delivery), customBuilder);
            case SEED -> new SeedKind(run, underLock, tableBuilder(delivery), readSeed());
            case LOAD -> new LoadKind(underLock, tableBuilder(delivery), loads());
            case TEST, UNIT_TEST -> reuse()::beginTests;
            case OPERATION -> operations()::runHook;
            case SOURCE -> operations()::checkFreshness;
        };
    }

    private TableBuilder tableBuilder(DeliveryCheck delivery) {
        return new TableBuilder(
                run,
                watchedTemplates("render", HookWatch.When.PRE),
                hookWatch(),
                delivery,
                snapshots(),
                jobOpener(),
                reuse(),
                new CompiledCode(store, run));
    }

    private StagingAhead stagingAhead() {
        return new StagingAhead(
                run,
                catalog,
                tableJournal,
                queries,
                templates("ahead", StagingAhead.NO_WRITES),
                jobOpener(),
                neighbours);
    }

    private Snapshots snapshots() {
        return new Snapshots(run, catalog, this::format, remarks);
    }

    private OperationRunner operations() {
        return new OperationRunner(
                run, templates("render", _ -> {}), templates("schemas", _ -> {}), remarks, operationResult());
    }

    private Reuse reuse() {
        return new Reuse(run, queries, remarks, project, formats.lookout());
    }

    WorkingFile<OperationResult> operationResult() {
        return handovers.slot("operation", OperationResult.class);
    }

    Templates watchedTemplates(String phase, HookWatch.When when) {
        return templates(phase, sql -> hookWatch().note(when, sql));
    }

    Templates templates(String phase, Consumer<String> beforeWriting) {
        return templates(phase, queries, beforeWriting);
    }

    Templates templates(String phase, Replay replay, Consumer<String> beforeWriting) {
        CatalogChanges changes = new CatalogChanges(
                run,
                store,
                catalog,
                clock,
                queries,
                remarks,
                project,
                protector(),
                tableGuard(),
                ownFiles(),
                reprojection(),
                phase.startsWith(CustomBuilder.PHASE));
        return new Templates(
                run,
                project,
                remarks,
                new ReplayedWarehouse(catalog, replay, maintenance(), changes, phase, beforeWriting),
                new RunState(new RunSurroundings(run, store, project, phase)),
                null);
    }

    CustomBuilder customBuilder() {
        Templates dropping = templates(CustomBuilder.PHASE + "_trial", _ -> {});
        CustomTrial trial = new CustomTrial(
                run, store, catalog, executions, clock, tableJournal, tableGuard(), remarks, dropping.warehouse());
        Templates templates = templates(CustomBuilder.PHASE, trial::note);
        return new CustomBuilder(run, catalog, clock, tableJournal, remarks, templates, ownFiles(), trial);
    }

    private JobOpener jobOpener() {
        return new JobOpener(
                run,
                catalog,
                tableJournal,
                remarks,
                baseline(),
                new ProjectionChoice(run, catalog, templates("render", _ -> {})),
                this::format);
    }

    Loads loads() {
        return new Loads(run, remarks, project, new InputFiles(store, bundle), handovers.load(), this::destination);
    }

    /** The one place that knows every destination of a load. */
    private LoadDestination destination(Output.Type type) {
        return switch (type) {
            case BIGQUERY -> bigQuery.destination();
            case ATHENA ->
                new AthenaDestination(
                        run, catalog, remarks, jobOpener(), new DestinationTables(run, catalog, this::format, project));
        };
    }

    ReadSeed readSeed() {
        return new ReadSeed(run, store, catalog, project, bundle, remarks);
    }
}
