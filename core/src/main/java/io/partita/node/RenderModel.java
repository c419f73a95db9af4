package io.partita.node;

import io.partita.api.Command;
import io.partita.compile.Period;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.load.LoadPlanner;
import io.partita.project.Node;
import io.partita.replay.ModelStep;
import io.partita.replay.Outcome;
import io.partita.replay.StepContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the lock, has the table put in order, renders the SQL and opens this run's journal entry. */
public final class RenderModel implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        Command command = context.invocation().request().command();
        if (command == Command.PLAN) {
            return PlanModel.run(context);
        }
        if (command == Command.HISTORY
                || (context.step().assignment().recovery() && !context.task().hasTable())) {
            return Outcome.DONE;
        }
        return switch (context.task().kind()) {
            case TEST -> Outcome.TEST;
            case OPERATION -> {
                new Templates(context, "render").runOperation();
                yield Outcome.DONE;
            }
            case MODEL, SNAPSHOT, SEED, LOAD ->
                TableLock.acquire(context)
                        .map(journal -> withLock(context, command, HookWatch.closeAbandoned(context, journal)))
                        .orElse(Outcome.DONE);
        };
    }

    private static Outcome withLock(StepContext context, Command command, Journal journal) {
        boolean onlyClearsUp = context.step().assignment().recovery() || context.failure() != null;
        if (command == Command.ROLLBACK && !onlyClearsUp) {
            return Rollback.run(context, journal);
        }
        Recovery recovery = new Recovery(context);
        return recovery.closeInterrupted(journal).orElseGet(() -> {
            // A recovery also goes to maintain-table, which puts back what a stopped maintenance has changed.
            if (command == Command.MAINTAIN && context.failure() == null) {
                recovery.unreported(journal)
                        .ifPresent(entry -> context.warn(
                                "The next run undoes the run %s, which never reported success".formatted(entry.run())));
                return Outcome.MAINTAIN;
            }
            if (onlyClearsUp) {
                return Outcome.DONE;
            }
            return recovery.supersede(journal).orElseGet(() -> build(context, journal));
        });
    }

    private static Outcome build(StepContext context, Journal journal) {
        if (publisherOfKey(context, journal).orElse(null) instanceof Entry publisher) {
            context.skip("the run key %s was already published, by %s".formatted(runKey(context), publisher.run()));
            return Outcome.DONE;
        }
        Templates templates = new Templates(context, "render");
        Node node = templates.node();
        HookWatch hooks = HookWatch.beforeModel(context, templates);
        Optional<LoadPlanner> load =
                node.kind() == Node.Kind.LOAD ? Optional.of(new LoadPlanner(context, node)) : Optional.empty();
        RenderedSelect select = node.kind() == Node.Kind.MODEL || node.isSnapshot()
                ? RenderedSelect.of(templates, context.task().period())
                : RenderedSelect.NONE;
        new Delivery(context).requireNotOvertaken(journal);
        if (context.task().hooks().pre()) {
            templates.runPreHooks();
        }
        Journal hooked = hooks.close();
        String query = node.isSnapshot() ? Snapshots.query(context, templates, node, select.sql()) : select.sql();
        Node planned = load.map(LoadPlanner::plan).orElse(node);
        boolean repeatable = select.isRepeatable(planned, context.task().fullRefresh())
                && load.filter(LoadPlanner::keepsBackup).isEmpty();
        return JobOpener.open(context, hooked, planned, query, select.ownPeriod(), repeatable);
    }

    /** The earlier run for whose sake this one is skipped. */
    static Optional<Entry> publisherOfKey(StepContext context, Journal journal) {
        return Optional.ofNullable(runKey(context))
                .flatMap(journal::publisherOf)
                .filter(_ -> context.services()
                        .catalog()
                        .find(context.task().table())
                        .isPresent());
    }

    static @Nullable String runKey(StepContext context) {
        String key = context.invocation().request().runKey();
        Period period = context.task().period();
        return key == null || period == null ? key : key + "/" + period.start();
    }
}
