package io.partita.compile;

import io.partita.base.Column;
import io.partita.base.QueryResult;
import io.partita.base.TableName;
import java.util.List;
import java.util.Optional;

/** What templates may ask of the catalog and of Athena. An exception from any method passes through rendering. */
public interface Warehouse {
    /** A table or view. The columns include the partition keys, which come last. */
    record Relation(boolean view, List<Column> columns) {}

    Optional<Relation> describe(TableName table);

    List<TableName> list(String database);

    /** Runs a template's query. It may throw to suspend rendering, which is replayed once the result is in. */
    QueryResult query(String sql);
}
