package io.partita.preview;

import static java.util.stream.Collectors.joining;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.journal.Action;
import io.partita.table.RowCheck;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table as it would be with its new rows. Making one refuses what a build would refuse in their columns. */
interface Shape {
    int EXAMPLES = 3;
    int MAX_EXAMPLE_LENGTH = 200;

    List<Column> inGlue();

    List<Column> inQueries();

    List<String> schemaChanges();

    /** What a build would refuse in the values of the new rows. */
    List<RowCheck> checks();

    /** The SQL of the texts that tell a new row's partition; none if the table has no partitions. */
    List<String> partitionTexts();

    /** What would happen to the table's partitions, given each distinct list of those texts. */
    NodePlan.PartitionChanges place(Action action, List<List<@Nullable String>> texts);

    static NodePlan.Partitions summary(List<String> keys, Collection<List<String>> partitions) {
        return new NodePlan.Partitions(
                partitions.size(),
                partitions.stream()
                        .map(values -> IntStream.range(0, keys.size())
                                .mapToObj(index -> keys.get(index) + "=" + values.get(index))
                                .collect(joining("/")))
                        .sorted()
                        .limit(EXAMPLES)
                        .map(name -> Column.oneLine(name, MAX_EXAMPLE_LENGTH))
                        .toList());
    }
}
