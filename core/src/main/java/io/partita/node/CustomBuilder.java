package io.partita.node;

import io.partita.base.PartitaException;
import io.partita.base.S3Path;
import io.partita.catalog.DataHome;
import io.partita.compile.Materializer;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.journal.Tally;
import io.partita.project.Materialization;
import io.partita.project.Node;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.TableDefinition;
import io.partita.table.Next;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Builds a node with a project's own materialization, under the table's lock.
 *
 * <p>If the macro calls one of dbt's own materializations, the pipeline builds the table as usual. The macro is then
 * replayed in run-hooks, where that call runs the post-hooks and returns.
 *
 * @param templates has the same phase in both steps
 */
public record CustomBuilder(
        ModelRun run,
        Catalog catalog,
        Clock clock,
        TableJournal tableJournal,
        Remarks remarks,
        Templates templates,
        OwnFiles files,
        CustomTrial trial) {
    public static final String PHASE = "custom";

    /** Leaves the macro at its call of a built-in materialization. */
    @SuppressWarnings("serial") // never serialized
    private static final class HandedOver extends RuntimeException {
        private final Node node;
        private final String sql;

        HandedOver(Node node, String sql) {
            super(null, null, false, false);
            this.node = node;
            this.sql = sql;
        }
    }

    boolean applies() {
        return templates.node().config().materialized() == Materialization.CUSTOM;
    }

    Next.Begun build(Journal journal, TableBuilder builtIn) {
        builtIn.delivery().requireNotOvertaken(journal);
        RenderedSelect select = RenderedSelect.of(templates, null);
        builtIn.compiledCode().keepOwn(select.sql());
        boolean existed = templates.warehouse().describe(run.table()).isPresent();
        try {
            long rows = materializer(select).build((node, sql) -> {
                throw new HandedOver(node, sql);
            });
            record(existed, rows);
            return new Next.Done();
        } catch (HandedOver call) {
            return builtIn.as(call.node)
                    .rendered(
                            tableJournal.held(),
                            new RenderedSelect(
                                    templates.single(call.sql),
                                    select.dependsOnItsTable() || run.table().isNamedIn(call.sql),
                                    null));
        }
    }

    /** Runs what follows the macro's call of a built-in materialization. */
    void resume(Runnable postHooks) {
        AtomicBoolean called = new AtomicBoolean();
        RenderedSelect select = RenderedSelect.of(templates, null);
        materializer(select).build((_, _) -> {
            if (called.getAndSet(true)) {
                throw new PartitaException("a materialization can call one of dbt's own only once");
            }
            postHooks.run();
            templates.warehouse().forgetCatalog();
        });
    }

    private Materializer materializer(RenderedSelect select) {
        return templates
                .project()
                .get()
                .extensions()
                .materializer(templates.node(), templates.runContext(), select.sql());
    }

    /** The entry serves the history and run keys. It has no plan, so it is expired from the start. */
    private void record(boolean existed, long rows) {
        List<S3Path> owned = catalog
                .find(run.table())
                .flatMap(TableDefinition::folder)
                .filter(files.of(run.table()))
                .map(DataHome::base)
                .stream()
                .toList();
        Action action = existed ? Action.CUSTOM : Action.CREATE;
        tableJournal.update(all -> {
            if (all.entry(run.id()).isPresent()) {
                return all;
            }
            return all.entry(trial.entryName()).isPresent()
                    ? all.changing(
                            noted -> noted.run().equals(trial.entryName()),
                            _ -> entry(Action.CUSTOM, OnRerun.UNDO_TRIAL, owned, rows))
                    : all.adding(entry(action, OnRerun.REPEAT, owned, rows));
        });
        remarks.say("custom materialization");
    }

    private Entry entry(Action action, OnRerun onRerun, List<S3Path> owned, long rows) {
        Entry.Opening opening = new Entry.Opening(
                run.id(), action, run.runKey(), run.execution().startedAt(), List.of(), owned, onRerun);
        return Entry.staging(opening, run.claim())
                .publishing(new Tally(rows, 0, 0, 0, 0), clock.now())
                .in(State.PUBLISHED, clock.now())
                .with(Cleanup.EXPIRED);
    }
}
