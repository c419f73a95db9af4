package io.partita.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.partita.api.PipelineFunction;
import io.partita.base.PartitaException;
import io.partita.problem.Failure;
import io.partita.replay.Deadline;
import io.partita.replay.Outcome;
import io.partita.replay.Payload;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.replay.Suspended;
import io.partita.spi.Ports;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One invocation of a step of a model execution: from the payload that it is given to the one that it answers with. */
final class ModelStep {
    private static final int LONGEST_PAUSE_SECONDS = 60;

    private final Payload input;
    private final Payload.Memory memory;
    private final ModelRun run;
    private final QuerySession queries;
    private final Remarks remarks;
    private final Deadline deadline;
    private final Handovers handovers;
    private final Wiring wiring;
    private @Nullable Job job;

    ModelStep(Ports ports, Caches caches, Payload input, Supplier<Duration> timeLeft) {
        if (input.redriven()) {
            throw new PartitaException(
                    "A model execution cannot be redriven, as it would go on without the lock. Start the project again");
        }
        this.input = input;
        this.memory = requireNonNullElse(input.memory(), Payload.Memory.BLANK);
        // A further failure while the hooks are being undone does not replace the first.
        Failure failure = memory.firstFailure() != null ? memory.firstFailure() : input.failure();
        this.run = new ModelRun(
                input.execution(),
                input.assignment(),
                caches.invocation(input.assignment().invocation()),
                ports.settings(),
                failure);
        this.queries = new QuerySession(
                run, ports.store(), ports.queries(), ports.clock(), caches.results(), memory.queries());
        this.remarks = new Remarks(memory);
        this.deadline = new Deadline(timeLeft, memory);
        this.handovers = new Handovers(ports.store(), run);
        this.wiring = new Wiring(ports, caches, run, queries, remarks, deadline);
    }

    Payload run(PipelineFunction step) {
        try {
            Next next = wiring.run(step, input, memory, this::job);
            return reply(handOver(next), next);
        } catch (Suspended _) {
            return reply(Outcome.WAIT, null);
        }
    }

    private Job job() {
        if (job == null) {
            job = handovers.job().get();
        }
        return job;
    }

    /** Stores what the next step takes, and names that step for the state machine. */
    private Outcome handOver(Next next) {
        if (next instanceof Next.WithJob with && !with.job().equals(job)) {
            handovers.job().put(with.job());
        }
        return switch (next) {
            case Next.ReadSeed _ -> Outcome.READ_SEED;
            case Next.ReadFiles _ -> Outcome.READ_FILES;
            case Next.Ctas _ -> Outcome.CTAS;
            case Next.Diagnose _ -> Outcome.DIAGNOSE;
            case Next.PrepareShadow shadow -> {
                Optional.ofNullable(shadow.source()).ifPresent(handovers.source()::put);
                yield Outcome.SHADOW;
            }
            case Next.Spill _ -> Outcome.SPILL;
            case Next.PlanBatches batches -> {
                handovers.source().put(batches.source());
                yield Outcome.PLAN_BATCHES;
            }
            case Next.InsertBatches batches -> {
                handovers.batchPlan().put(batches.plan());
                handovers.staging().put(batches.staging());
                yield Outcome.INSERT_BATCHES;
            }
            case Next.PreparePublish publish -> {
                handovers.staging().put(publish.staging());
                yield Outcome.PREPARE;
            }
            case Next.Test _ -> Outcome.TEST;
            case Next.SwapPartitions _ -> Outcome.SWAP_PARTITIONS;
            case Next.CreatePartitions _ -> Outcome.CREATE_PARTITIONS;
            case Next.Abort _ -> Outcome.ABORT;
            case Next.Render _, Next.UndoHooks _ -> Outcome.RENDER;
            case Next.PostHooks _ -> Outcome.POST_HOOKS;
            case Next.Maintain _ -> Outcome.MAINTAIN;
            case Next.More _ -> Outcome.MORE;
            case Next.Done _ -> Outcome.DONE;
            case Next.Failed _ -> Outcome.FAILED;
        };
    }

    private Payload reply(Outcome outcome, @Nullable Next next) {
        boolean waiting = outcome == Outcome.WAIT;
        int waited = waiting && !queries.hasStartedAny() ? memory.waitedSeconds() : 0;
        // A pause of a quarter of the time spent so far keeps both the delay and the number of polls small.
        int pause = Math.max(queries.backoffSeconds(), Math.clamp(waited / 4, 1, LONGEST_PAUSE_SECONDS));
        Payload.Memory remembered = new Payload.Memory(
                queries.tracked(),
                waiting ? memory.waits() + 1 : 0,
                waiting ? waited + pause : 0,
                outcome == Outcome.MORE ? deadline.position() : 0,
                remarks.warnings(),
                next instanceof Next.Failed failed ? failed.cause() : remarks.message(),
                remarks.isSkipped(),
                next instanceof Next.UndoHooks ? run.failure() : memory.firstFailure(),
                next instanceof Next.Abort abort ? abort.reason() : memory.abort());
        List<Payload.Group> groups = switch (next) {
            case Next.ReadFiles files -> List.of(new Payload.Group(1, files.shares(), files.shares()));
            case Next.InsertBatches batches ->
                Payload.Group.of(batches.staging().parts());
            case null, default -> null;
        };
        return new Payload(
                input.name(),
                input.assignment(),
                input.execution(),
                false,
                outcome,
                pause,
                groups,
                input.batch(),
                remembered,
                input.failure());
    }
}
