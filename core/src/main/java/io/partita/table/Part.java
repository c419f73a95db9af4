package io.partita.table;

import io.partita.base.S3Path;
import io.partita.spi.TableDefinition;
import java.util.List;

/**
 * The result of one successful attempt at a CTAS or a batch. Parts are numbered from 1.
 *
 * @param files how many hold its rows; 0 if the table's own metadata lists them
 */
public record Part(TableDefinition table, S3Path folder, long rows, int files, List<Piece> pieces) {
    /** A staged partition, as Athena registered it. */
    public record Piece(List<String> values, String location) {}
}
