package io.partita.spi;

import java.util.Map;

/**
 * What a table or partition has in Glue that plays no part in a run, such as its owner, retention and sort columns. It
 * is carried along so that writing the entry back does not drop it.
 *
 * @param glue the rest of Glue's {@code TableInput} or {@code PartitionInput}, as JSON
 * @param columnParameters by column name, for the columns and partition keys that have any
 */
public record Extras(String glue, Map<String, Map<String, String>> columnParameters) {
    public Extras {
        // Most partitions of a table have the same.
        glue = glue.intern();
        columnParameters = Map.copyOf(columnParameters);
    }
}
