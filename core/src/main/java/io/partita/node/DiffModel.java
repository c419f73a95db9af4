package io.partita.node;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.compile.Warehouse;
import io.partita.diff.Overlay;
import io.partita.journal.Action;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.preview.NotKnown;
import io.partita.project.HiveConfig;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.publish.Leftovers;
import io.partita.replay.Replay;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.table.TableFormat;
import io.partita.task.ModelRun;
import io.partita.task.Task;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a build for {@code plan --diff}. It opens a job whose every file lies in its scratch folder, which the
 * usual steps stage and {@link CompareTables} ends. It takes no lock, and runs nothing that a plan would not.
 */
public record DiffModel(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Function<TableKind, TableFormat> formats,
        Replay replay,
        PlanModel plan,
        Leftovers leftovers) {
    private static final Set<Node.Kind> STAGED = EnumSet.of(Node.Kind.MODEL, Node.Kind.SNAPSHOT, Node.Kind.SEED);

    Next.Begun begin() {
        if (run.isRecovery() || Task.isChore(run.task().node())) {
            return new Next.Done();
        }
        if (!run.task().hasTable()) {
            return plan.plan();
        }
        Node node = plan.templates().node();
        if (!STAGED.contains(node.kind()) || node.config().materialized() == Materialization.CUSTOM) {
            plan.sheet().unknown("Not compared: loads and custom materializations are not staged");
            Overlay.inheritedBy(run, store).withUnstaged(node.table()).handOn(run, store);
            return plan.plan();
        }
        return plan.saving(() -> stage(node));
    }

    private Next.Begun stage(Node node) {
        Journal journal = plan.tableJournal().read();
        if (plan.isSkipped(journal)) {
            Overlay.inheritedBy(run, store).handOn(run, store);
            return new Next.Done();
        }
        Journal owned = owningScratch(node, journal);
        Overlay overlay = replay.once(Overlay.KEY, Overlay.class, () -> prepare(node, owned));
        try {
            return firstStep(node, owned, overlay);
        } catch (NotKnown why) {
            plan.sheet().unknown("Not compared: " + why.getMessage());
            overlay.withUnstaged(node.table()).handOn(run, store);
            return new Next.Done();
        }
    }

    /** A diff must not write near the table that it adds to, so a stand-in may take that one's place. */
    private Overlay prepare(Node node, Journal journal) {
        S3Path scratch = plan.jobOpener().scratchOf(node);
        leftovers.announce(scratch);
        Overlay inherited = Overlay.inheritedBy(run, store);
        TableDefinition live = catalog.find(inherited.names().getOrDefault(node.table(), node.table()))
                .orElse(null);
        if (live == null
                || !formats.apply(live.kind()).needsAStandIn(live)
                || !plan.jobOpener().job(journal, node, "", null, live).action().isIncremental()) {
            return inherited;
        }
        TableName shadow = run.stagingTable("base");
        formats.apply(live.kind()).registerStandIn(live, shadow, scratch.resolve("base"));
        return inherited.with(node.table(), shadow);
    }

    private Next.Begun firstStep(Node node, Journal journal, Overlay overlay) {
        if (overlay.unstaged().contains(node.table())) {
            throw new NotKnown("An earlier period could not be staged");
        }
        boolean afterHooks = plan.noteHooks();
        overlay.unstaged()
                .forEach(table -> plan.sheet().unknown(table + " is read as it is now; a build would change it first"));
        TableDefinition live = catalog.find(node.table()).orElse(null);
        Job unrendered = job(journal, node, RenderedSelect.NONE, live);
        plan.sheet().action(unrendered.action(), unrendered);
        if (node.kind() == Node.Kind.SEED) {
            return new Next.ReadSeed(unrendered);
        }
        RenderedSelect select = plan.forecasts()
                .get()
                .rendering(
                        plan.templates().warehouse(),
                        afterHooks,
                        warehouse -> render(node, warehouse, overlay),
                        RenderedSelect::sql);
        return plan.jobOpener().firstStep(job(journal, node, select, live), journal);
    }

    private RenderedSelect render(Node node, Warehouse warehouse, Overlay overlay) {
        RenderedSelect select =
                RenderedSelect.of(plan.templates(), warehouse, run.task().period());
        for (TableName table : overlay.unstaged()) {
            if (table.isNamedIn(select.sql()) && catalog.find(table).isEmpty()) {
                throw new NotKnown("It reads " + table + ", which has to be built first");
            }
        }
        return node.isSnapshot()
                ? new RenderedSelect(plan.snapshots().query(plan.templates(), select.sql()), true, null)
                : select;
    }

    /** That of a build, but in the scratch folder and without a projection. */
    private Job job(Journal journal, Node node, RenderedSelect select, @Nullable TableDefinition live) {
        Job job = plan.jobOpener().job(journal, node, select.sql(), select.ownPeriod(), live);
        S3Path folder = job.scratch().resolve("table");
        HiveConfig hive = job.config().hive();
        return new Job(
                job.table(),
                job.config().with(new HiveConfig(Map.of(), hive.copyMegabytes(), hive.snapshot())),
                job.action(),
                job.live(),
                job.action().isIncremental() ? job.location() : folder,
                folder,
                job.scratch(),
                job.period(),
                job.select(),
                job.terms());
    }

    /** A shadow, or an earlier period's staged table, must pass for the model's own although it lies elsewhere. */
    private Journal owningScratch(Node node, Journal journal) {
        List<S3Path> owned = List.of(plan.jobOpener().scratchOf(node).parent());
        Entry.Opening opening = new Entry.Opening(
                run.id(), Action.CREATE, null, run.execution().startedAt(), List.of(), owned, OnRerun.REPEAT);
        return journal.adding(Entry.staging(opening, run.claim()));
    }
}
