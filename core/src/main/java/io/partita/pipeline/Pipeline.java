package io.partita.pipeline;

import io.partita.api.PipelineFunction;
import io.partita.artifact.Secrets;
import io.partita.base.ErrorCode;
import io.partita.base.Json;
import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.journal.LockLost;
import io.partita.problem.Failure;
import io.partita.protect.NewDatabases;
import io.partita.replay.Deadline;
import io.partita.replay.Fence;
import io.partita.replay.Memory;
import io.partita.replay.Payload;
import io.partita.replay.Suspended;
import io.partita.reuse.Lookout;
import io.partita.reuse.Recipes;
import io.partita.reuse.Sweep;
import io.partita.schedule.AlarmMetrics;
import io.partita.schedule.NextModels;
import io.partita.schedule.PlanRun;
import io.partita.schedule.ReportRun;
import io.partita.schedule.StartRecovery;
import io.partita.spi.Ports;
import io.partita.task.Invocation;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The pipeline's functions, from JSON to JSON. One instance serves a warm Lambda. */
public final class Pipeline {
    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

    private final Ports ports;
    private final Caches caches;

    public Pipeline(Ports ports) {
        this(ports, new ProjectCache(Caches.RUNS));
    }

    public Pipeline(Ports ports, ProjectCache projects) {
        this.ports = ports;
        this.caches = new Caches(ports.store(), projects);
    }

    /**
     * Calls a function once.
     *
     * @throws PartitaException for exactly the failures that are not worth a retry
     */
    public byte[] invoke(PipelineFunction function, byte[] event, Supplier<Duration> timeLeft) {
        try {
            return Json.bytes(
                    switch (function) {
                        case PLAN_RUN -> planRun(Json.read(event, PlanRun.Start.class), timeLeft);
                        case NEXT_MODELS -> nextModels(Json.read(event, NextModels.Request.class), timeLeft);
                        case REPORT_RUN ->
                            reportRun(Json.read(event, PlanRun.Planned.class).invocation());
                        case START_RECOVERY -> startRecovery(Json.read(event, StartRecovery.Event.class));
                        default -> modelStep(function, Json.read(event, Payload.class), timeLeft);
                    });
        } catch (Signal | Fence.Overtaken noFault) {
            throw noFault;
        } catch (PartitaException lasting) {
            LOG.error("{}", lasting.getMessage());
            throw lasting;
        } catch (RuntimeException failure) {
            LOG.warn("Failed; the state machine may retry", failure);
            throw failure;
        }
    }

    private PlanRun.Planned planRun(PlanRun.Start start, Supplier<Duration> timeLeft) {
        PlanRun planRun = new PlanRun(
                ports.settings(),
                ports.store(),
                ports.catalog(),
                new NewDatabases(ports.store(), ports.settings().bucket(), ports.catalog(), ports.lakeFormation()),
                ports.executions(),
                ports.clock(),
                request -> caches.load(request).project(),
                sweeps(timeLeft));
        try {
            return MaskedFailures.of(() -> Secrets.ofInput(start.input()), () -> planRun.plan(start));
        } catch (Suspended _) {
            throw new Signal.Waiting();
        }
    }

    private boolean nextModels(NextModels.Request request, Supplier<Duration> timeLeft) {
        S3Path folder = request.turn().invocation();
        return masking(folder, () -> new NextModels(ports, sweeps(timeLeft)).next(request, caches.invocation(folder)));
    }

    private <T> T masking(S3Path folder, Supplier<T> work) {
        return MaskedFailures.of(() -> caches.secrets(folder), work);
    }

    private BiFunction<S3Path, Invocation, Sweep> sweeps(Supplier<Duration> timeLeft) {
        Lookout lookout = new FormatWiring(
                        ports.store(), ports.catalog(), ports.clock(), new Deadline(timeLeft, Memory.BLANK))
                .lookout();
        return (folder, invocation) -> new Sweep(
                new Recipes(
                        invocation,
                        folder.bucket(),
                        caches.load(invocation.request()).project(),
                        lookout),
                folder);
    }

    private ReportRun.Ending reportRun(S3Path folder) {
        ReportRun reportRun = new ReportRun(ports.store(), ports.executions(), ports.catalog(), ports.clock());
        return masking(folder, () -> reportRun.report(folder, caches.invocation(folder)));
    }

    private boolean startRecovery(StartRecovery.Event event) {
        AlarmMetrics alarms =
                new AlarmMetrics(ports.settings(), ports.store(), ports.executions(), ports.metrics(), ports.clock());
        return new StartRecovery(ports.settings().bucket(), ports.store(), ports.queries(), ports.executions(), alarms)
                .recover(event);
    }

    private Payload modelStep(PipelineFunction step, Payload input, Supplier<Duration> timeLeft) {
        MDC.put("model", input.name());
        MDC.put("run", input.execution().run());
        try {
            Payload answer = masking(input.assignment().invocation(), () -> {
                try {
                    return ModelStep.invoke(step, input, ports, caches, timeLeft);
                } catch (LockLost lost) {
                    throw new PartitaException(ErrorCode.LOCKED, String.valueOf(lost.getMessage()));
                }
            });
            LOG.info("{} is done", step.functionName());
            return answer;
        } catch (PartitaException lasting) {
            throw Failure.carrying(lasting);
        }
    }
}
