package io.partita.node;

import static java.util.Objects.requireNonNull;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.catalog.DataHome;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.journal.PublishPlan;
import io.partita.journal.State;
import io.partita.journal.TableChange;
import io.partita.journal.TableJournal;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.TableDefinition;
import io.partita.spi.TableKind;
import io.partita.table.Plans;
import io.partita.table.TableFormat;
import io.partita.task.ModelExecution;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Records what hooks do to their model's own table as a journal entry with a plan, so that it is undone like a publish.
 * The table is noted down before the first statement that may write to it, and compared afterwards.
 */
public record HookWatch(
        ModelRun run,
        Catalog catalog,
        Executions executions,
        Clock clock,
        TableJournal tableJournal,
        Function<TableKind, TableFormat> formats) {
    private static final Pattern RUN_FOLDER = Pattern.compile("(.*/" + ModelExecution.RUN_NAME + ")/(?:ctas|batch)\\d");

    public enum When {
        PRE,
        POST
    }

    /** Closes the entry of hooks that failed or were cut short, if there is one. */
    Journal closeAbandoned(Journal journal) {
        return journal.newest(entry -> entry.state() == State.RUNNING_HOOKS)
                .filter(run::isDoneWith)
                .map(this::close)
                .orElse(journal);
    }

    /** To be called once the hooks have run. Gives the journal as it is then. */
    Journal close(When when) {
        Journal journal = tableJournal.lastHeld();
        return journal.entry(entryOf(when))
                .filter(own -> own.state() == State.RUNNING_HOOKS)
                .map(this::close)
                .orElse(journal);
    }

    /** To be called before each statement that may write. */
    public void note(When when, String sql) {
        String entry = entryOf(when);
        TableName table = run.table();
        TableDefinition live = table.isNamedIn(sql) ? catalog.find(table).orElse(null) : null;
        if (live == null) {
            return;
        }
        Plans plans = formats.apply(live.kind()).plans();
        if (when == When.PRE) {
            plans.requireUndoable(sql);
        }
        if (tableJournal.held().entry(entry).isEmpty()) {
            PublishPlan baseline = plans.beforeHooks(live);
            tableJournal.savePlan(entry, baseline);
            Entry.Opening opening = new Entry.Opening(
                    entry,
                    Action.HOOK,
                    null,
                    run.execution().startedAt(),
                    List.of(),
                    runFolders(baseline.change()),
                    run.isTrial() ? OnRerun.UNDO_TRIAL : OnRerun.UNDO_IF_UNREPORTED);
            tableJournal.update(all -> all.adding(
                    Entry.staging(opening, run.claim()).with(Cleanup.RETAINED).in(State.RUNNING_HOOKS, clock.now())));
        }
    }

    private Journal close(Entry running) {
        // What was written after their execution and its queries had ended is somebody else's.
        Instant until = Optional.of(running.claim())
                .filter(claim -> !claim.equals(run.claim()))
                .flatMap(claim -> executions.find(claim.execution()))
                .map(Executions.Execution::endedAt)
                .map(end -> end.plus(run.settings().takeover()))
                .orElse(Instant.MAX);
        PublishPlan stored = tableJournal.plan(running.run());
        Optional<PublishPlan> changes = formats.apply(stored.kind()).plans().ofHooks(stored, until);
        changes.ifPresent(plan -> tableJournal.savePlan(running.run(), plan));
        return tableJournal.update(
                running.run(), entry -> entry.in(changes.isPresent() ? State.PUBLISHED : State.FAILED, clock.now()));
    }

    private String entryOf(When when) {
        return run.id() + (when == When.PRE ? "_pre" : "_post");
    }

    /** The folders in a baseline that runs have written. If the hooks drop their partitions, they expire as replaced ones do. */
    private static List<S3Path> runFolders(TableChange baseline) {
        Optional<S3Path> own = requireNonNull(baseline.before()).folder().map(DataHome::base);
        return baseline.foldersBefore().stream()
                .map(folder -> RUN_FOLDER.matcher(folder.toString()))
                .filter(Matcher::lookingAt)
                .map(found -> S3Path.parse(found.group(1)))
                .filter(folder -> own.filter(base -> base.contains(folder)).isPresent())
                .distinct()
                .toList();
    }
}
