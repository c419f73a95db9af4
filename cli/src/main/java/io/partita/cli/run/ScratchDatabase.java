package io.partita.cli.run;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.cli.stack.Stack;
import io.partita.journal.JournalFolders;
import io.partita.spi.Catalog;
import io.partita.spi.ObjectStore;
import java.util.List;

/**
 * A database that the command line makes for itself, for the demo, a benchmark or the self-test. It is removed through
 * Glue and S3 alone, which works even if the pipeline does not.
 *
 * @param folder holds the files of its tables
 */
public record ScratchDatabase(Stack stack, String name, S3Path folder) {
    /** The folder is given by its key in the stack's bucket. */
    public ScratchDatabase(Stack stack, String name, String folder) {
        this(stack, name, new S3Path(stack.bucket(), folder));
    }

    public void create() {
        stack.catalog().createDatabaseIfAbsent(name);
    }

    public SqlRunner sql() {
        return new SqlRunner(stack, name);
    }

    /** Removes a table whose files are in the subfolder of its name. */
    public void removeTable(String table) {
        stack.catalog().unregister(List.of(new TableName(name, table)));
        empty(folder.resolve(table));
    }

    public void remove() {
        Catalog catalog = stack.catalog();
        if (catalog.hasDatabase(name)) {
            catalog.unregister(catalog.tables(name, "").keySet());
            stack.aws().glue().deleteDatabase(delete -> delete.name(name));
        }
        folders().forEach(this::empty);
    }

    /** Those of the tables and of their journals. */
    public List<S3Path> folders() {
        return List.of(folder, new JournalFolders(stack.bucket()).of(name));
    }

    private void empty(S3Path path) {
        ObjectStore store = stack.store();
        store.delete(store.list(path).map(ObjectStore.Listed::path).toList());
    }
}
