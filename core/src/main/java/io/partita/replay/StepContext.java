package io.partita.replay;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.partita.base.PartitaException;
import io.partita.journal.Claim;
import io.partita.journal.TableJournal;
import io.partita.journal.UnbuiltPeriods;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One invocation of a {@link ModelStep}: what it can reach, and what it adds to the payload. */
public final class StepContext {
    private static final int LONGEST_PAUSE_SECONDS = 60;
    private static final int MAX_WARNINGS = 40;
    private static final int MAX_WARNING_LENGTH = 1000;

    /** The time that a step leaves itself to finish the piece of work it is on. */
    private static final Duration MARGIN = Duration.ofSeconds(45);

    private final Services services;
    private final Step step;
    private final Step.Memory memory;
    private final Supplier<Duration> timeLeft;
    private final Invocation invocation;
    private final Workspace workspace;
    private final QuerySession queries;
    private final Set<String> warnings;
    private int position;
    private @Nullable String message;
    private boolean skipped;
    private @Nullable Failure firstFailure;
    private @Nullable List<Step.Group> groups;

    private StepContext(Services services, Step step, Supplier<Duration> timeLeft) {
        this.services = services;
        this.step = step;
        this.memory = requireNonNullElse(step.memory(), Step.Memory.BLANK);
        this.timeLeft = timeLeft;
        this.invocation = services.invocation(step.assignment().invocation());
        this.workspace = new Workspace(
                services.store(),
                services.settings().stagingDatabase(),
                step.assignment().invocation(),
                step.execution().run());
        this.queries = new QuerySession(services, workspace, step, invocation.schema(), memory.queries());
        this.warnings = new LinkedHashSet<>(memory.warnings());
        this.position = memory.position();
        this.message = memory.message();
        this.skipped = memory.skipped();
        this.firstFailure = memory.firstFailure();
    }

    /** Runs a step once, and gives the payload for the next state. */
    public static Step execute(ModelStep work, Services services, Step step, Supplier<Duration> timeLeft) {
        if (step.redriven()) {
            throw new PartitaException(
                    "A model execution cannot be redriven, as it would go on without the lock. Start the project again");
        }
        StepContext context = new StepContext(services, step, timeLeft);
        try {
            return context.reply(work.run(context));
        } catch (Suspended _) {
            return context.reply(Outcome.WAIT);
        }
    }

    public Services services() {
        return services;
    }

    public Step step() {
        return step;
    }

    public Invocation invocation() {
        return invocation;
    }

    public Task task() {
        return invocation.tasks().get(step.assignment().task());
    }

    public String run() {
        return step.execution().run();
    }

    public Workspace workspace() {
        return workspace;
    }

    public QuerySession queries() {
        return queries;
    }

    public TableJournal journal() {
        return new TableJournal(
                services.store(),
                services.settings().bucket(),
                task().table(),
                step.execution().arn());
    }

    /** This execution's claim on a change of its table. */
    public Claim claim() {
        return new Claim(step.execution().arn(), invocation.execution());
    }

    public UnbuiltPeriods unbuiltPeriods() {
        return new UnbuiltPeriods(services.store(), services.settings().bucket(), task().table());
    }

    /** Why the execution is failing, if it is. A further failure while it takes back what its hooks did does not replace that. */
    public @Nullable Failure failure() {
        return firstFailure != null ? firstFailure : step.failure();
    }

    /** True the first time only: a failing execution gets one try at taking back what its hooks did. */
    public boolean beginsUndoing() {
        boolean first = firstFailure == null;
        firstFailure = failure();
        return first;
    }

    public int waits() {
        return memory.waits();
    }

    public boolean isOutOfTime() {
        return timeLeft.get().compareTo(MARGIN) < 0;
    }

    /**
     * Does the pieces of work that earlier invocations left, at least one and as many as time allows.
     *
     * @return whether all are done; if not, the step answers {@link Outcome#MORE}
     */
    public boolean workThrough(List<Runnable> pieces) {
        while (position < pieces.size()) {
            pieces.get(position++).run();
            if (position < pieces.size() && isOutOfTime()) {
                return false;
            }
        }
        return true;
    }

    public void warn(String warning) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(Ascii.truncate(warning, MAX_WARNING_LENGTH, "..."));
        } else {
            warnings.add("Further messages are left out");
        }
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Sets the few words of the report that say what was done. */
    public void say(String what) {
        message = what;
    }

    public void skip(String why) {
        say(why);
        skipped = true;
    }

    public @Nullable String message() {
        return message;
    }

    public boolean isSkipped() {
        return skipped;
    }

    public void insertInGroups(List<Step.Group> all) {
        groups = all;
    }

    private Step reply(Outcome outcome) {
        boolean waiting = outcome == Outcome.WAIT;
        int waited = waiting && !queries.hasStartedAny() ? memory.waitedSeconds() : 0;
        // A pause of a quarter of the time spent so far keeps both the delay and the number of polls small.
        int pause = Math.max(queries.backoffSeconds(), Math.clamp(waited / 4, 1, LONGEST_PAUSE_SECONDS));
        Step.Memory next = new Step.Memory(
                queries.tracked(),
                waiting ? memory.waits() + 1 : 0,
                waiting ? waited + pause : 0,
                outcome == Outcome.MORE ? position : 0,
                warnings(),
                message,
                skipped,
                firstFailure);
        return new Step(
                step.name(),
                step.assignment(),
                step.execution(),
                false,
                outcome,
                pause,
                groups,
                step.batch(),
                next,
                step.failure());
    }
}
