package io.partita.table;

import static java.util.stream.Collectors.joining;

import io.partita.api.NodePlan;
import io.partita.base.Column;
import io.partita.base.PartitaException;
import io.partita.journal.Action;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table as it would be with its new rows.
 *
 * @param checks what a build would refuse in the values of the new rows
 * @param partitionTexts gives the SQL of the texts that tell a new row's partition; none if the table has no partitions
 */
public record TableShape(
        List<Column> inGlue,
        List<Column> inQueries,
        List<String> schemaChanges,
        List<RowCheck> checks,
        Supplier<List<String>> partitionTexts,
        Placer placer) {
    private static final int EXAMPLES = 3;
    private static final int MAX_EXAMPLE_LENGTH = 200;

    /** Says what would happen to the table's partitions, given each distinct list of those texts. */
    public interface Placer {
        NodePlan.PartitionChanges place(Action action, List<List<@Nullable String>> texts);
    }

    /** Refuses a column that has one of some types at any depth. A build learns of these from its CTAS, which a plan does not run. */
    public static void refuseTypes(List<Column> selected, String types, String why) {
        Pattern refused = Pattern.compile("(^|[( ])(" + types + ")($|[,)])");
        for (Column column : selected) {
            if (refused.matcher(column.type()).find()) {
                throw new PartitaException(
                        "The column %s is %s, %s. Cast it in the model".formatted(column.name(), column.type(), why));
            }
        }
    }

    public static NodePlan.Partitions summary(List<String> keys, Collection<List<String>> partitions) {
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
