package io.partita.preview;

import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.replay.WorkingFile;
import io.partita.spi.ObjectStore;
import io.partita.task.ModelRun;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or view as a build would leave it, for the plans of the tasks that read it.
 *
 * @param whole whether the build would make all of it, so that nothing of what is there now stays
 * @param columns in Glue's spelling; null if they are not known
 * @param standIn the query to read in its place; null if the table that is there has the same columns
 * @param lacking the tables whose rows the stand-in would need, and does not have
 * @param stale the tables that are read as they are now, though the build would change them first
 */
record ForeseenTable(
        TableName table,
        boolean view,
        boolean whole,
        @Nullable List<Column> columns,
        @Nullable String standIn,
        Set<TableName> lacking,
        Set<TableName> stale) {

    static ForeseenTable unknown(TableName table, boolean whole) {
        return new ForeseenTable(table, false, whole, null, null, Set.of(table), Set.of());
    }

    List<Column> knownColumns() {
        if (columns == null) {
            throw new NotKnown("It reads " + table + ", whose columns are not known until that is built");
        }
        return columns;
    }

    /** It stays empty for a task that would change no table. */
    static WorkingFile<ForeseenTable> slotOf(ObjectStore store, ModelRun run, int task) {
        return new WorkingFile<>(
                store, run.assignment().invocation().resolve("foreseen/" + task + ".json"), ForeseenTable.class);
    }
}
