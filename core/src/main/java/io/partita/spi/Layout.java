package io.partita.spi;

import io.partita.base.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the files of a table or partition are read: Glue's storage descriptor, less the location.
 *
 * @param columns without the partition keys
 * @param bucketCount zero when not bucketed
 */
public record Layout(
        List<Column> columns,
        @Nullable String inputFormat,
        @Nullable String outputFormat,
        @Nullable String serde,
        Map<String, String> serdeParameters,
        List<String> bucketColumns,
        int bucketCount,
        Map<String, String> parameters) {

    public Layout withColumns(List<Column> newColumns) {
        return newColumns.equals(columns)
                ? this
                : new Layout(
                        newColumns,
                        inputFormat,
                        outputFormat,
                        serde,
                        serdeParameters,
                        bucketColumns,
                        bucketCount,
                        parameters);
    }

    public Layout withParameters(Map<String, String> all) {
        return all.equals(parameters)
                ? this
                : new Layout(
                        columns, inputFormat, outputFormat, serde, serdeParameters, bucketColumns, bucketCount, all);
    }
}
