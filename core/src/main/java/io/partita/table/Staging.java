package io.partita.table;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.spi.TableDefinition;
import java.util.List;

/**
 * What the staged parts add up to.
 *
 * @param target the table that they are written for
 * @param rows counted before the rows were cut into parts
 * @param batched whether the parts are batches, rather than the one result of a CTAS
 */
public record Staging(TableDefinition target, int parts, long rows, boolean batched) {
    /** The keys of the two queries that run the model itself. */
    public static final String CTAS = "ctas";

    public static final String SPILL = "spill";

    public int batches() {
        return batched ? parts : 0;
    }

    public void requireAllRows(List<Part> written) {
        long sum = written.stream().mapToLong(Part::rows).sum();
        if (sum != rows) {
            String found = batched ? "its %d batches wrote".formatted(written.size()) : "its files hold";
            throw new PartitaException(
                    ErrorCode.ROW_COUNT_MISMATCH,
                    "The model gave %d rows, but %s %d. Nothing was published".formatted(rows, found, sum));
        }
    }
}
