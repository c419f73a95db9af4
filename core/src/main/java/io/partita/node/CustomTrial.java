package io.partita.node;

import com.google.common.collect.Streams;
import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.SqlTokens;
import io.partita.base.TableName;
import io.partita.catalog.FolderSet;
import io.partita.compile.CatalogChange;
import io.partita.compile.Warehouse;
import io.partita.journal.Action;
import io.partita.journal.Cleanup;
import io.partita.journal.Entry;
import io.partita.journal.Journal;
import io.partita.journal.OnRerun;
import io.partita.journal.PublishPlan;
import io.partita.journal.Standing;
import io.partita.journal.State;
import io.partita.journal.TableJournal;
import io.partita.replay.Remarks;
import io.partita.spi.Catalog;
import io.partita.spi.Clock;
import io.partita.spi.Executions;
import io.partita.spi.ObjectStore;
import io.partita.spi.TableDefinition;
import io.partita.task.ModelRun;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Keeps a trial of a custom materialization from lasting. Nothing that such a macro does has a plan to undo it by. So a
 * trial may write only to a table that it makes itself, and the table's next run drops that.
 */
public record CustomTrial(
        ModelRun run,
        ObjectStore store,
        Catalog catalog,
        Executions executions,
        Clock clock,
        TableJournal tableJournal,
        TableGuard guard,
        Remarks remarks,
        Warehouse warehouse) {
    private static final Set<String> BEFORE_A_TABLE =
            Set.of("table", "view", "exists", "into", "update", "from", "to", "optimize", "vacuum");

    /** To be called before each statement that may write. The entry comes first, as the macro may never end. */
    public void note(String sql) {
        if (!run.isTrial() || !writesToItsTable(sql) || guard.isOfThisTrial(tableJournal.held())) {
            return;
        }
        if (catalog.find(run.table()).filter(live -> !live.isView()).isPresent()) {
            throw new PartitaException(
                    ErrorCode.TABLE_STATE,
                    "A trial must not change %s with a custom materialization, as no later run could undo that. Leave the model out with --exclude, or use a target that lacks its table"
                            .formatted(run.table()));
        }
        Entry.Opening opening = new Entry.Opening(
                entryName(),
                Action.CUSTOM,
                null,
                run.execution().startedAt(),
                List.of(),
                List.of(),
                OnRerun.UNDO_TRIAL);
        tableJournal.update(all -> all.adding(Entry.staging(opening, run.claim())
                .in(State.PUBLISHED, clock.now())
                .with(Cleanup.EXPIRED)));
    }

    /** The entry that stands for this run's table until the macro has ended. */
    String entryName() {
        return run.id() + "_trial";
    }

    /** Drops the table if an earlier trial has made it. If others have written to it since, {@link Recovery} says so. */
    Journal undoEarlier(Journal journal) {
        Entry trial = journal.newest(entry -> entry.state() == State.PUBLISHED)
                .filter(entry -> entry.isTrial() && entry.opening().isCustomTrial() && run.isDoneWith(entry))
                .orElse(null);
        if (trial == null || hasFilesAfter(endOf(trial))) {
            return journal;
        }
        warehouse.change(new CatalogChange.Drop(run.table()));
        remarks.warn("The table of the run %s was dropped, as that %s".formatted(trial.run(), trial.flaw()));
        return tableJournal.update(trial.run(), entry -> entry.with(Standing.FINAL));
    }

    /** The queries of an execution that was cut short may have gone on for a while. */
    private Instant endOf(Entry trial) {
        Instant end = executions
                .find(trial.claim().execution())
                .map(Executions.Execution::endedAt)
                .orElse(trial.since());
        return trial.standing() == Standing.FINISHED
                ? end
                : end.plus(run.settings().takeover());
    }

    private boolean hasFilesAfter(Instant time) {
        TableDefinition live = catalog.find(run.table()).orElse(null);
        return new FolderSet(PublishPlan.foldersOf(live, catalog.partitions(run.table(), live)))
                .files(store).stream().anyMatch(file -> file.modifiedAt().isAfter(time));
    }

    /** From its first SELECT on, a statement only reads. A name that follows another database's is another table. */
    private boolean writesToItsTable(String sql) {
        List<String> head = Streams.stream(SqlTokens.of(sql))
                .takeWhile(token -> !token.is("select"))
                .map(SqlTokens.Token::value)
                .toList();
        TableName table = run.table();
        return IntStream.range(1, head.size())
                .anyMatch(at -> head.get(at).equals(table.table())
                        && (head.get(at - 1).equals(".")
                                ? at > 1 && head.get(at - 2).equals(table.database())
                                : BEFORE_A_TABLE.contains(head.get(at - 1))));
    }
}
