package io.partita.model;

import io.partita.api.Command;
import io.partita.base.Digests;
import io.partita.base.Json;
import io.partita.compile.Period;
import io.partita.journal.Claim;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.State;
import io.partita.load.LoadPlanner;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.project.Strategy;
import io.partita.publish.Resumption;
import io.partita.step.ModelStep;
import io.partita.step.Outcome;
import io.partita.step.StepContext;
import io.partita.step.Task;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes the lock, has any interrupted run finished first, renders the SQL and opens this run's journal entry. */
public final class RenderModel implements ModelStep {
    @Override
    public Outcome run(StepContext context) {
        Command command = context.invocation().request().command();
        if (command == Command.PLAN) {
            return PlanModel.run(context);
        }
        boolean recovery = context.step().assignment().recovery();
        if (command == Command.HISTORY || (recovery && !context.task().hasTable())) {
            return Outcome.DONE;
        }
        Templates templates = new Templates(context, "render");
        return switch (context.task().kind()) {
            case TEST -> Outcome.TEST;
            case OPERATION -> {
                templates.runOperation();
                yield Outcome.DONE;
            }
            case MODEL, SNAPSHOT, SEED, LOAD ->
                TableLock.acquire(context)
                        .map(journal -> command == Command.ROLLBACK && !recovery
                                ? Rollback.begin(context, journal)
                                : build(context, journal, templates))
                        .orElse(Outcome.DONE);
        };
    }

    private static Outcome build(StepContext context, Journal journal, Templates templates) {
        if (journal.open().orElse(null) instanceof Entry open) {
            return resume(context, open);
        }
        if (context.invocation().request().command() == Command.MAINTAIN) {
            return Outcome.MAINTAIN;
        }
        if (context.step().assignment().recovery()) {
            return Outcome.DONE;
        }
        Task task = context.task();
        Node node = templates.node();
        String runKey = runKey(context);
        Optional<LoadPlanner> load =
                node.kind() == Node.Kind.LOAD ? Optional.of(new LoadPlanner(context, node)) : Optional.empty();
        Claim claim = context.claim(Digests.of(
                node.checksum(),
                load.map(LoadPlanner::fingerprint).orElse(""),
                Json.text(new TreeMap<>(context.invocation().request().vars())),
                String.valueOf(runKey),
                String.valueOf(task.period()),
                String.valueOf(task.fullRefresh())));

        Optional<Entry> sameKey = journal.newest(entry -> runKey != null
                && entry.state() == State.PUBLISHED
                && runKey.equals(entry.opening().runKey()));
        boolean hasSelect = node.kind() == Node.Kind.MODEL || node.isSnapshot();
        String sql = sameKey.isPresent() || !hasSelect ? "" : templates.compileModel();
        if ((sameKey.isPresent() || repeatingChangesRows(context, node, sql))
                && Reruns.adopt(context, journal, claim)) {
            context.say("completed the interrupted run "
                    + journal.lastChange().orElseThrow().run() + "; run again for newer data");
            return Outcome.POST_HOOKS;
        }
        if (sameKey.isPresent()) {
            context.skip("the run key " + runKey + " was already published, by "
                    + sameKey.get().run());
            return Outcome.DONE;
        }
        templates.runPreHooks();
        String query = node.isSnapshot() ? Snapshots.query(context, templates, node, sql) : sql;
        return JobOpener.open(context, journal, load.map(LoadPlanner::plan).orElse(node), query, claim, runKey);
    }

    private static Outcome resume(StepContext context, Entry open) {
        Entry counted = context.journal()
                .update(open.run(), entry -> entry.recoveredBy(context.run()))
                .entry(open.run())
                .orElseThrow();
        Optional<String> obstacle =
                open.state() == State.PUBLISHING ? Resumption.obstacleToFinishing(context, counted) : Optional.empty();
        obstacle.ifPresent(context::say);
        return obstacle.isPresent() ? Outcome.ABORT : Outcome.SWAP_PARTITIONS;
    }

    /**
     * True for an append or a merge, for a model that reads its own table, and for a load, which may append or overwrite its backup.
     * Any other is simply run again, on today's data. So is a snapshot, which records no version twice, and would
     * otherwise miss today's for good.
     */
    private static boolean repeatingChangesRows(StepContext context, Node node, String sql) {
        if (node.kind() == Node.Kind.LOAD) {
            return true;
        }
        Task task = context.task();
        return node.config().materialized() == Materialization.INCREMENTAL
                && !node.isSnapshot()
                && !task.fullRefresh()
                && (node.config().strategy() == Strategy.APPEND
                        || node.config().merge() != null
                        || task.table().isNamedIn(sql))
                && context.services().catalog().find(task.table()).isPresent();
    }

    static @Nullable String runKey(StepContext context) {
        String key = context.invocation().request().runKey();
        Period period = context.task().period();
        return key == null || period == null ? key : key + "/" + period.start();
    }
}
