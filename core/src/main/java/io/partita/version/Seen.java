package io.partita.version;

import io.partita.base.Column;
import io.partita.base.TableName;
import io.partita.lineage.Difference;
import io.partita.lineage.Key;
import io.partita.lineage.Unproved;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Set;

/** A table or a view as it was when it was looked at. */
public interface Seen {

    /** Looks at a table. It throws {@link Unproved} if it cannot tell a changed one, which is then taken for changed. */
    @FunctionalInterface
    interface Look {
        Seen at(TableName name, TableDefinition entry);
    }

    Version version();

    List<Column> columns();

    /** None if its partitions cannot be told apart. */
    List<Key> keys();

    /** Each by its names under the keys. */
    Set<List<String>> partitions();

    /** Takes an earlier version of the same shape. */
    Difference since(Version earlier);
}
