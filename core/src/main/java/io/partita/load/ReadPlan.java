package io.partita.load;

import io.partita.base.PartitaException;
import io.partita.ingest.Binding;
import io.partita.ingest.Filtering;
import io.partita.ingest.ReadOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the reader of a load's files needs to know.
 *
 * @param filtering null for a load without filters
 * @param bindings one for each column that the filters give
 * @param routing null for a table without partitions
 * @param needsHeaders whether a file without even a header stops the load
 */
public record ReadPlan(
        ReadOptions options,
        @Nullable Filtering filtering,
        List<Binding> bindings,
        CleanCopy.Times times,
        int maxBadRecords,
        @Nullable Routing routing,
        boolean needsHeaders) {
    static final String EMPTY_ADVICE =
            "as after a failed export, and loading that would remove rows. Upload it again; if it is meant to be empty, set in.allow_empty_files: true. Nothing was published";

    /** Refuses more bad rows than are tolerated. */
    void requireTolerable(RowTotals findings) {
        if (findings.bad().rows() > maxBadRecords) {
            throw new PartitaException("%s. %s Nothing was published"
                    .formatted(
                            findings.bad().example(),
                            maxBadRecords == 0
                                    ? "To load the other rows, set max_bad_records."
                                    : "That is the first of more than %d bad rows (max_bad_records)."
                                            .formatted(maxBadRecords)));
        }
    }
}
