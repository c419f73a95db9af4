package io.partita.table;

import io.partita.base.Column;
import io.partita.spi.TableDefinition;
import java.util.List;

/**
 * What each batch inserts.
 *
 * @param columns the model's columns, as the source has them
 * @param ranges one for each batch; a source that is no spill is taken whole, in one
 */
record BatchPlan(Source source, List<Column> columns, TableDefinition target, List<HashRanges.Range> ranges) {
    /** Whether a batch is the one after those that insert, which deletes a period's old rows. */
    boolean deletes(int number) {
        return number > ranges.size();
    }

    /** The clauses that read a batch's rows. */
    String from(int number) {
        return "FROM " + source.table().quoted()
                + (source.sharded() ? "\nWHERE " + ranges.get(number - 1).predicate() : "");
    }
}
