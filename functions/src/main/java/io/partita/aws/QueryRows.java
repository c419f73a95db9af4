package io.partita.aws;

import com.google.common.base.Splitter;
import io.partita.base.QueryResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row of a result one value for each column, which Athena does not for statements that answer in lines of text. */
final class QueryRows {
    private QueryRows() {}

    /** MSCK lists no column for its lines. DESCRIBE lists three, but sends a line as one value with tabs in it. */
    static QueryResult fitted(QueryResult sent) {
        if (sent.names().isEmpty() && !sent.rows().isEmpty()) {
            return fitted(new QueryResult(List.of("_col0"), List.of("varchar"), sent.rows(), sent.updateCount()));
        }
        int width = sent.names().size();
        return new QueryResult(
                sent.names(),
                sent.types(),
                sent.rows().stream()
                        .map(row -> row.size() < width ? widened(row, width) : row)
                        .toList(),
                sent.updateCount());
    }

    private static List<@Nullable String> widened(List<@Nullable String> row, int width) {
        List<@Nullable String> values = new ArrayList<>();
        if (row.size() == 1 && row.getFirst() instanceof String line) {
            values.addAll(Splitter.on('\t').limit(width).trimResults().splitToList(line));
        } else {
            values.addAll(row);
        }
        while (values.size() < width) {
            values.add(null);
        }
        return values;
    }
}
