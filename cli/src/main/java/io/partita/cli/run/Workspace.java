package io.partita.cli.run;

import io.partita.aws.GlueCatalog;
import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.cli.stack.Stack;
import io.partita.spi.ObjectStore;
import java.util.List;

/** A database and a folder that the command line itself owns, on a local stack. */
public record Workspace(Stack stack, String database, S3Path folder) {
    public void create() {
        new GlueCatalog(stack.aws().glue()).createDatabaseIfAbsent(database);
    }

    /** Removes a table whose files are in the subfolder of its name. */
    public void removeTable(String table) {
        new GlueCatalog(stack.aws().glue()).unregister(List.of(new TableName(database, table)));
        empty(folder.resolve(table));
    }

    public void remove() {
        stack.aws().glue().deleteDatabase(request -> request.name(database));
        empty(folder);
    }

    private void empty(S3Path path) {
        ObjectStore store = stack.store();
        store.delete(store.list(path).map(ObjectStore.Listed::path).toList());
    }
}
