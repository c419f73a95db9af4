package io.partita.node;

import io.partita.journal.Journal;
import io.partita.project.Configs;
import io.partita.project.Node;
import io.partita.table.Job;
import io.partita.table.Next;
import io.partita.task.CompiledCode;
import io.partita.task.ModelRun;
import java.util.Optional;

/** Begins the build of a table: renders its node, runs its pre-hooks and opens its job. */
public record TableBuilder(
        ModelRun run,
        Templates templates,
        HookWatch hookWatch,
        DeliveryCheck delivery,
        Snapshots snapshots,
        JobOpener jobOpener,
        Reuse reuse,
        CompiledCode compiledCode) {
    /** Takes the SELECT, if its rows have been written before the lock was taken. */
    Next.Begun model(Journal journal, Optional<RenderedSelect> written) {
        return rendered(
                journal,
                written.orElseGet(() -> RenderedSelect.of(templates, run.task().period())));
    }

    /** Goes on with a model or a snapshot whose SELECT is known. */
    Next.Begun rendered(Journal journal, RenderedSelect select) {
        Journal hooked = runPreHooks(journal);
        Node node = templates.node();
        String sql = node.isSnapshot() ? snapshots.query(templates, select.sql()) : select.sql();
        compiledCode.keepOwn(select.sql());
        return reuse.begin(
                sql,
                part -> jobOpener.firstStep(jobOpener.open(hooked, node, part), hooked),
                () -> stage(hooked, select, sql));
    }

    TableBuilder as(Node node) {
        return new TableBuilder(
                run, templates.as(node), hookWatch, delivery, snapshots, jobOpener, reuse, compiledCode);
    }

    private Next.Stage stage(Journal journal, RenderedSelect select, String sql) {
        Node node = templates.node();
        Job job = jobOpener.open(
                journal,
                node,
                sql,
                select.ownPeriod(),
                select.isRepeatable(node, run.task().fullRefresh()));
        return jobOpener.firstStep(job, journal);
    }

    /** Gives the journal as it is after them. */
    Journal runPreHooks(Journal journal) {
        delivery.requireNotOvertaken(journal);
        if (run.task().hooks().pre()) {
            templates.runHooks(Configs.PRE_HOOK);
        }
        return hookWatch.close(HookWatch.When.PRE);
    }
}
