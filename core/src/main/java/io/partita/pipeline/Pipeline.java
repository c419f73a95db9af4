package io.partita.pipeline;

import io.partita.api.PipelineFunction;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.journal.LockLost;
import io.partita.load.GatherFiles;
import io.partita.load.ReadFile;
import io.partita.maintain.MaintainTable;
import io.partita.node.ReadSeed;
import io.partita.node.RenderModel;
import io.partita.node.RunHooks;
import io.partita.node.RunTests;
import io.partita.publish.BatchCreatePartitions;
import io.partita.publish.DeleteOverlappingPartitions;
import io.partita.publish.Finish;
import io.partita.publish.PreparePublish;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.Services;
import io.partita.replay.Step;
import io.partita.replay.StepContext;
import io.partita.schedule.NextModels;
import io.partita.schedule.PlanRun;
import io.partita.schedule.ReportRun;
import io.partita.schedule.Round;
import io.partita.schedule.StartRecovery;
import io.partita.spi.Ports;
import io.partita.table.CtasTmp;
import io.partita.table.DetectTooManyPartitions;
import io.partita.table.InsertBatch;
import io.partita.table.PlanBatches;
import io.partita.table.PrepareShadow;
import io.partita.table.Spill;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The pipeline's functions, from JSON to JSON. One instance serves a warm Lambda, and keeps what never changes. */
public final class Pipeline {
    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

    private final Services services;

    public Pipeline(Ports ports) {
        this.services = new Services(ports);
    }

    /**
     * Calls a function once.
     *
     * @throws PartitaException for exactly the failures that are not worth a retry
     */
    public byte[] invoke(PipelineFunction function, byte[] event, Supplier<Duration> timeLeft) {
        try {
            return Json.bytes(answer(function, event, timeLeft));
        } catch (PartitaException | LockLost lasting) {
            LOG.error("{}", lasting.getMessage());
            throw lasting instanceof PartitaException
                    ? lasting
                    : new PartitaException(String.valueOf(lasting.getMessage()), lasting);
        } catch (RuntimeException failure) {
            LOG.warn("Failed; the state machine may retry", failure);
            throw failure;
        }
    }

    private Object answer(PipelineFunction function, byte[] event, Supplier<Duration> timeLeft) {
        Function<ModelStep, Step> step = work -> {
            Step input = Json.read(event, Step.class);
            MDC.put("model", input.name());
            MDC.put("run", input.execution().run());
            Step reply = StepContext.execute(work, services, input, timeLeft);
            if (reply.outcome() != Outcome.WAIT) {
                LOG.info("{} answers {}", function.functionName(), reply.outcome());
            }
            return reply;
        };
        return switch (function) {
            case PLAN_RUN -> new PlanRun(services).plan(Json.read(event, PlanRun.Start.class));
            case NEXT_MODELS -> new NextModels(services).next(Json.read(event, Round.class));
            case REPORT_RUN -> new ReportRun(services).report(Json.read(event, Round.class));
            case START_RECOVERY -> new StartRecovery(services).recover(Json.read(event, StartRecovery.Event.class));
            case RENDER_MODEL -> step.apply(new RenderModel());
            case READ_SEED -> step.apply(new ReadSeed());
            case READ_FILE -> step.apply(new ReadFile());
            case GATHER_FILES -> step.apply(new GatherFiles());
            case CTAS_TMP -> step.apply(new CtasTmp());
            case DETECT_TOO_MANY_PARTITIONS -> step.apply(new DetectTooManyPartitions());
            case PREPARE_SHADOW -> step.apply(new PrepareShadow());
            case SPILL -> step.apply(new Spill());
            case PLAN_BATCHES -> step.apply(new PlanBatches());
            case INSERT_BATCH -> step.apply(new InsertBatch());
            case PREPARE_PUBLISH -> step.apply(new PreparePublish());
            case RUN_TESTS -> step.apply(new RunTests());
            case DELETE_OVERLAPPING_PARTITIONS -> step.apply(new DeleteOverlappingPartitions());
            case BATCH_CREATE_PARTITIONS -> step.apply(new BatchCreatePartitions());
            case RUN_HOOKS -> step.apply(new RunHooks());
            case MAINTAIN_TABLE -> step.apply(new MaintainTable());
            case FINISH -> step.apply(new Finish());
        };
    }
}
