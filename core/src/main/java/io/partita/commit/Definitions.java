package io.partita.commit;

import com.google.common.base.Splitter;
import io.partita.base.Column;
import io.partita.catalog.Formats;
import io.partita.catalog.HiveTypes;
import io.partita.catalog.OfflineSwitch;
import io.partita.catalog.SchemaChange;
import io.partita.project.Docs;
import io.partita.spi.ProjectionSettings;
import io.partita.spi.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the Glue entry that a run publishes, and recognises it again. */
public final class Definitions {
    /** The property of a Hive table that names the run whose record lists the files that it was loaded from. */
    public static final String LOADED_BY = "partita_loaded_by";

    /** The table property that names the run which last built the table whole. */
    private static final String BUILT_BY = "partita_run";

    /** The table property that lists what {@code persist_docs} wrote, which therefore goes when the model's docs do. */
    private static final String DOCUMENTED = "partita_docs";

    /** Stands for the description in that list. */
    private static final String WHOLE_TABLE = "*";

    static final String COMMENT = "comment";

    /** The comment by which Athena recognises a view. Some engines store it as the description. */
    private static final String VIEW_COMMENT = "Presto View";

    private static final int MAX_DESCRIPTION_LENGTH = 2048;

    private Definitions() {}

    public static TableDefinition view(TableDefinition staged, String run) {
        return builtBy(staged.withDescription(null).withParameter(COMMENT, VIEW_COMMENT), run);
    }

    public static TableDefinition builtBy(TableDefinition table, String run) {
        return table.withParameter(BUILT_BY, run);
    }

    /** The run that last built a Hive table or a view whole, or no text. */
    public static String builderOf(TableDefinition table) {
        return table.parameters().getOrDefault(BUILT_BY, "");
    }

    public static TableDefinition documented(TableDefinition table, Docs docs) {
        return described(
                table.withColumns(commented(table.layout().columns(), docs), commented(table.partitionKeys(), docs)),
                docs);
    }

    public static TableDefinition described(TableDefinition table, Docs docs) {
        Set<String> documented = new TreeSet<>(docs.columnComments().keySet());
        TableDefinition described = table;
        if (docs.description() != null) {
            String description = Column.oneLine(docs.description(), MAX_DESCRIPTION_LENGTH);
            documented.add(WHOLE_TABLE);
            described = table.isView()
                    ? table.withDescription(description)
                    : table.withDescription(description).withParameter(COMMENT, description);
        }
        documented.addAll(commentedByUs(table));
        return documented.isEmpty() ? described : described.withParameter(DOCUMENTED, String.join(",", documented));
    }

    /** The described names that are neither a column of the table nor a field of one, such as {@code address.city}. */
    public static List<String> describedInVain(TableDefinition table, Docs docs) {
        Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        columns.addAll(Column.names(table.allColumns()));
        return docs.columnComments().entrySet().stream()
                .filter(comment -> !comment.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .filter(name -> !columns.contains(name) && !columns.contains(name.split("\\.", 2)[0]))
                .toList();
    }

    static Set<String> commentedByUs(TableDefinition table) {
        return Set.copyOf(Splitter.on(',')
                .omitEmptyStrings()
                .splitToList(table.parameters().getOrDefault(DOCUMENTED, "")));
    }

    static boolean hasOurDescription(TableDefinition table) {
        return commentedByUs(table).contains(WHOLE_TABLE);
    }

    static @Nullable String descriptionByOthers(TableDefinition table) {
        return hasOurDescription(table) || VIEW_COMMENT.equals(table.description()) ? null : table.description();
    }

    /** Whether the table was not built anew between the two entries. */
    static boolean sameBuild(TableDefinition one, TableDefinition other) {
        return (one.hasCommits() || other.hasCommits()) ? match(one, other) : builtAlike(one, other);
    }

    private static boolean builtAlike(TableDefinition one, TableDefinition other) {
        return Objects.equals(one.parameters().get(BUILT_BY), other.parameters().get(BUILT_BY));
    }

    /**
     * Whether two entries, or two absences, give readers the same. Comments and other properties do not count. An Iceberg
     * table is the same one from commit to commit; {@link #sameCommit} tells those apart.
     */
    public static boolean match(@Nullable TableDefinition one, @Nullable TableDefinition other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        if (one.hasCommits() || other.hasCommits()) {
            return one.kind() == other.kind() && one.folder().equals(other.folder());
        }
        return one.folder().equals(other.folder())
                && typed(one.partitionKeys()).equals(typed(other.partitionKeys()))
                && typed(one.layout().columns()).equals(typed(other.layout().columns()))
                && Objects.equals(one.viewOriginalText(), other.viewOriginalText())
                && ProjectionSettings.rootOf(OfflineSwitch.lifted(one))
                        .equals(ProjectionSettings.rootOf(OfflineSwitch.lifted(other)))
                && builtAlike(one, other);
    }

    /** Whether readers can go on using the entry while its partitions change one by one. */
    public static boolean changesInPlace(TableDefinition old, TableDefinition target) {
        if (old.isView() != target.isView() || old.isPartitioned() != target.isPartitioned()) {
            return false;
        }
        List<Column> oldKeys = old.partitionKeys();
        List<Column> newKeys = target.partitionKeys();
        if (ProjectionSettings.isProjected(old) && ProjectionSettings.isProjected(target)) {
            // Readers go by the entry alone.
            return Column.names(oldKeys).equals(Column.names(newKeys));
        }
        return !old.isPartitioned()
                || (Column.names(oldKeys).equals(Column.names(newKeys))
                        && IntStream.range(0, oldKeys.size())
                                .allMatch(key -> HiveTypes.widens(
                                        oldKeys.get(key).type(),
                                        newKeys.get(key).type()))
                        && Formats.sameBuckets(old.layout(), target.layout())
                        && SchemaChange.staysReadable(old, target.layout().columns()));
    }

    /** Whether nobody has committed to a table between two readings of its entry. */
    public static boolean sameCommit(TableDefinition one, TableDefinition other) {
        return one.currentCommit().equals(other.currentCommit());
    }

    /** The columns without their comments. */
    public static List<Column> typed(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(column.name(), column.type()))
                .toList();
    }

    private static List<Column> commented(List<Column> columns, Docs docs) {
        Map<String, String> comments = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        comments.putAll(docs.columnComments());
        return columns.stream()
                .map(column -> comments.get(column.name()) instanceof String comment
                        ? new Column(column.name(), column.type(), Column.fitComment(comment))
                        : column)
                .toList();
    }
}
