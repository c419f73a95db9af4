package io.partita.pipeline;

import io.partita.api.PipelineFunction;
import io.partita.base.PartitaException;
import io.partita.diff.OverlaidPorts;
import io.partita.problem.Failure;
import io.partita.problem.Problem;
import io.partita.replay.AwaitedQueries;
import io.partita.replay.Deadline;
import io.partita.replay.Fence;
import io.partita.replay.Memory;
import io.partita.replay.Payload;
import io.partita.replay.QuerySession;
import io.partita.replay.Remarks;
import io.partita.replay.Suspended;
import io.partita.spi.Ports;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** One invocation of a step of a model execution: from the payload that it is given to the one that it answers with. */
final class ModelStep {
    private final PipelineFunction step;
    private final Payload input;
    private final Fence fence;
    private final Ports ports;
    private final Caches caches;
    private final ModelRun run;
    private final QuerySession queries;
    private final Remarks remarks;
    private final Deadline deadline;
    private final Handovers handovers;

    /** As it was last saved. */
    private Memory memory;

    private ModelStep(
            PipelineFunction step,
            Payload input,
            Fence fence,
            Fence.Found found,
            Ports ports,
            Caches caches,
            Supplier<Duration> timeLeft) {
        this.step = step;
        this.input = input;
        this.fence = fence;

        this.caches = caches;
        this.memory = found.memory();
        // A further failure while the hooks are being undone does not replace the first.
        Failure failure = memory.firstFailure() != null ? memory.firstFailure() : input.failure();
        this.run = new ModelRun(
                input.execution(),
                input.assignment(),
                caches.invocation(input.assignment().invocation()),
                ports.settings(),
                failure);
        // A diff builds on what it has staged, but compares with what is live.
        this.ports = run.isDiff() && step != PipelineFunction.RUN_TESTS
                ? new OverlaidPorts(run, ports.store()).around(ports)
                : ports;
        this.queries = new QuerySession(
                run, ports.store(), ports.catalog(), this.ports.queries(), caches.results(), memory.queries());
        this.remarks = new Remarks(memory);
        this.deadline = new Deadline(timeLeft, memory);
        this.handovers = new Handovers(ports.store(), run, found.parent().handed());
    }

    /** @throws Signal to wait, or to go on elsewhere than usual */
    static Payload invoke(
            PipelineFunction step, Payload input, Ports ports, Caches caches, Supplier<Duration> timeLeft) {
        if (input.redriven()) {
            throw new PartitaException(
                    "A model execution cannot be redriven, as it would go on without the lock. Start the project again");
        }
        if (input.turn() == 0) {
            throw new PartitaException("The stack was upgraded while this model was being built. Run it again");
        }
        Fence fence = new Fence(
                ports.store(),
                ports.clock(),
                input.execution().folderIn(input.assignment()),
                step.functionName(),
                input);
        Fence.Found found = fence.enter();
        return Routes.deliver(
                step,
                found.answer() != null
                        ? found.answer()
                        : new ModelStep(
                                        step,
                                        input,
                                        fence,
                                        found,
                                        new FencedPorts(fence)
                                                .around(ports.in(
                                                        input.assignment().workGroup())),
                                        caches,
                                        timeLeft)
                                .run());
    }

    private Payload run() {
        try {
            if (step == PipelineFunction.FINISH && handovers.hasBatches()) {
                Fence.ofBatches(ports.store(), input.execution().folderIn(input.assignment()))
                        .forEach(batch -> queries.include(batch.queries()));
            }
            return answer(replayUntilDone());
        } catch (Signal | Fence.Overtaken left) {
            throw left;
        } catch (RuntimeException failure) {
            try {
                // A retry starts from where the step last paused, whereas a report wants all that was said.
                fence.leave(failure instanceof PartitaException ? remembered() : memory, null);
            } catch (RuntimeException unsaved) {
                failure.addSuppressed(unsaved);
            }
            throw failure;
        }
    }

    private Next replayUntilDone() {
        AwaitedQueries awaited = queries.awaited();
        Polling polling =
                new Polling(ports.clock(), deadline, awaited, ports.settings().maxQueries());
        while (true) {
            awaited.beginReplay();
            try {
                return new Wiring(new StepScope(step, ports, caches, run, queries, remarks, deadline, handovers))
                        .run(input, memory);
            } catch (Suspended _) {
                Instant since = deadline.pause(ports.clock().now(), awaited.hasStartedAny());
                if (awaited.hasStartedAny()) {
                    memory = remembered();
                    fence.save(memory);
                }
                if (awaited.isBackingOff() || !polling.outwait(since)) {
                    fence.leave(remembered(), null);
                    throw awaited.isBackingOff() ? new Signal.BackingOff() : new Signal.Waiting();
                }
            }
        }
    }

    private Memory remembered() {
        return new Memory(
                queries.remembered(),
                remarks.said(),
                memory.handed(),
                deadline.waiting(),
                deadline.position(),
                memory.firstFailure(),
                memory.abort());
    }

    private Payload answer(Next next) {
        List<Payload.Group> groups = switch (next) {
            case Next.ReadFiles files -> List.of(new Payload.Group(1, files.shares(), files.shares()));
            case Next.InsertBatches batches ->
                Payload.Group.of(batches.staging().parts());
            default -> null;
        };
        Payload answer = new Payload(
                input.name(),
                input.assignment(),
                input.execution(),
                input.turn() + 1,
                0,
                false,
                Routes.stateOf(next, step, input),
                groups,
                null,
                input.failure(),
                next instanceof Next.Failed failed ? failed.cause() : null);
        Problem abort = switch (next) {
            case Next.Abort given -> given.reason();
            case Next.More _, Next.CreatePartitions _ -> memory.abort();
            default -> null;
        };
        Memory left = new Memory(
                queries.remembered(),
                remarks.said(),
                handovers.after(next),
                null,
                next instanceof Next.More ? deadline.position() : 0,
                next instanceof Next.UndoHooks ? run.failure() : memory.firstFailure(),
                abort);
        // A step that has nothing to add is simply done again if its reply is lost.
        boolean isLast = answer.next() == null || next instanceof Next.Failed;
        if (!isLast && (!left.equals(memory) || run.hasFailed())) {
            fence.leave(left, answer);
        }
        return answer;
    }
}
