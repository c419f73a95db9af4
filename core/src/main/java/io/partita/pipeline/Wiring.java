package io.partita.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.partita.api.PipelineFunction;
import io.partita.diff.OverlaidPorts;
import io.partita.iceberg.PrepareShadow;
import io.partita.load.InputFiles;
import io.partita.load.ReadFile;
import io.partita.maintain.MaintainTable;
import io.partita.node.CompareTables;
import io.partita.node.HookWatch;
import io.partita.node.Reuse;
import io.partita.node.RunHooks;
import io.partita.protect.FailureTags;
import io.partita.publish.BatchCreatePartitions;
import io.partita.publish.DeleteOverlappingPartitions;
import io.partita.publish.FailureExpiry;
import io.partita.publish.Finish;
import io.partita.publish.PreparePublish;
import io.partita.publish.TaskDetails;
import io.partita.publish.TaskReport;
import io.partita.replay.Memory;
import io.partita.replay.Payload;
import io.partita.replay.WorkingFile;
import io.partita.reuse.Finding;
import io.partita.reuse.Recorder;
import io.partita.stage.CtasTmp;
import io.partita.stage.DetectTooManyPartitions;
import io.partita.stage.InsertBatch;
import io.partita.stage.PlanBatches;
import io.partita.stage.Spill;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.CompiledCode;
import io.partita.verify.DataTests;
import io.partita.verify.RunTests;
import io.partita.verify.SideBySide;
import io.partita.verify.StoredFailures;
import io.partita.verify.TestFindings;
import io.partita.verify.TestList;
import io.partita.verify.UnitTests;
import io.partita.verify.ViewTests;
import java.util.Set;
import java.util.function.Supplier;

/** Puts together the step itself, for one replay. Only the wiring knows how a step's objects are made. */
final class Wiring extends NodeWiring {
    /** The steps that only write or check new rows, and so can be given up at any time. */
    private static final Set<PipelineFunction> STAGING_STEPS = Set.of(
            PipelineFunction.CTAS_TMP,
            PipelineFunction.PREPARE_SHADOW,
            PipelineFunction.SPILL,
            PipelineFunction.PLAN_BATCHES,
            PipelineFunction.INSERT_BATCH,
            PipelineFunction.RUN_TESTS);

    Wiring(StepScope scope) {
        super(scope);
    }

    /** Runs the step on what the earlier ones have handed over. The job is read only if the step takes it. */
    Next run(Payload input, Memory memory) {
        PipelineFunction step = scope.step();
        Supplier<Job> job = Suppliers.memoize(handovers::job);
        if (STAGING_STEPS.contains(step)) {
            neighbours.requireNotCalledOff();
        }
        return switch (step) {
            case RENDER_MODEL ->
                run.task().hasTable() && run.table().isInBigQuery()
                        ? beginInBigQuery(input, job)
                        : viewTests().start(nodeRunner().begin());
            case WRITE_BIGQUERY -> bigQuery.step().write(job);
            case READ_SEED -> readSeed().copy(job.get());
            case READ_FILE ->
                new ReadFile(run, store, new InputFiles(store, bundle))
                        .read(
                                job.get(),
                                handovers.load().get(),
                                requireNonNull(input.batch()).number());
            case GATHER_FILES -> loads().gather(job.get());
            case CTAS_TMP -> new CtasTmp(queries, format(job)).write(job.get());
            case DETECT_TOO_MANY_PARTITIONS -> new DetectTooManyPartitions(queries, format(job)).diagnose(job.get());
            case PREPARE_SHADOW ->
                new PrepareShadow(run, catalog, formats.metadata(), queries, remarks, handovers.shadow())
                        .prepare(job.get(), handovers::source);
            case SPILL -> new Spill(run, queries, format(job).batches()).write(job.get());
            case PLAN_BATCHES -> new PlanBatches(catalog, format(job).batches()).plan(job.get(), handovers.source());
            case INSERT_BATCH ->
                new InsertBatch(run, catalog, queries, format(job), parts(), neighbours)
                        .insert(
                                job.get(),
                                handovers.batchPlan(),
                                requireNonNull(input.batch()).number());
            case PREPARE_PUBLISH ->
                new PreparePublish(
                                run,
                                catalog,
                                tableJournal,
                                format(job).plans(),
                                parts(),
                                protector(),
                                handovers.tally(),
                                remarks)
                        .prepare(job.get(), handovers.staging());
            case RUN_TESTS ->
                run.isDiff() ? compareTables().compare(job.get()) : runTests().test(job);
            case DELETE_OVERLAPPING_PARTITIONS ->
                new DeleteOverlappingPartitions(run, clock, tableJournal, publishPass(), handovers.tally())
                        .swap(memory.abort());
            case BATCH_CREATE_PARTITIONS ->
                new BatchCreatePartitions(tableJournal, publishPass()).register(memory.abort());
            case RUN_HOOKS -> {
                storedFailures().makeViews();
                Next next = new RunHooks(
                                run,
                                watchedTemplates("post", HookWatch.When.POST),
                                hookWatch(),
                                customBuilder(),
                                reprojection())
                        .runPostHooks();
                protector().restore();
                yield next;
            }
            case MAINTAIN_TABLE ->
                new MaintainTable(
                                run,
                                store,
                                tableJournal,
                                deadline,
                                remarks,
                                maintenance(),
                                housekeeping(),
                                handovers.freed())
                        .maintain();
            case FINISH -> finish().finish(memory.firstFailure() != null);
            case PLAN_RUN, NEXT_MODELS, REPORT_RUN, START_RECOVERY ->
                throw new IllegalArgumentException(step + " is not a step of a model");
        };
    }

    /** Its ports show the live tables. Only the staged one is made on top of an earlier period's. */
    private CompareTables compareTables() {
        return new CompareTables(
                run,
                store,
                catalog,
                queries,
                project,
                testedTable(new OverlaidPorts(run, store).around(catalog)),
                this::format,
                handovers.nodePlan());
    }

    private WorkingFile<Finding> finding() {
        return handovers.slot(Reuse.FINDING, Finding.class);
    }

    private RunTests runTests() {
        SideBySide sideBySide = new SideBySide(neighbours);
        TestFindings findings = new TestFindings(run, store, testList());
        DataTests dataTests = new DataTests(
                testList(), queries, sideBySide, viewTests(), storedFailures(), findings, new CompiledCode(store, run));
        return new RunTests(
                run,
                testList(),
                testedTable(catalog),
                dataTests,
                new UnitTests(testList(), catalog, sideBySide, findings),
                neighbours,
                remarks,
                finding(),
                handovers.testResults());
    }

    private TestList testList() {
        return new TestList(run, project, queries, (phase, own) -> templates(phase, own, _ -> {}));
    }

    private ViewTests viewTests() {
        return new ViewTests(run, queries, testList(), neighbours);
    }

    private StoredFailures storedFailures() {
        return new StoredFailures(
                run, store, catalog, clock, remarks, testList(), new FailureTags(project, catalog, lake));
    }

    private Finish finish() {
        return new Finish(
                run,
                store,
                engine,
                executions,
                metrics,
                clock,
                tableJournal,
                queries,
                deadline,
                remarks,
                unbuiltPeriods(),
                housekeeping(),
                new FailureExpiry(run, store, catalog, clock, otherTables(), handovers.testResults()),
                leftovers(),
                new TaskDetails(run, store, clock, tableJournal, queries, this::committer),
                new Recorder(run, tableJournal, formats.lookout(), finding(), handovers.testResults(), queries),
                new TaskReport(
                        run,
                        clock,
                        remarks,
                        handovers.testResults(),
                        handovers.freed(),
                        handovers.nodePlan(),
                        operationResult()));
    }
}
