package io.partita.publish;

import com.google.common.base.Splitter;
import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.hive.Formats;
import io.partita.project.Docs;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.Part;
import io.partita.table.Staging;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds the Glue entry that a run publishes, and recognises it again. */
final class Definitions {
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

    /** Figures of the staging table, which would be wrong for the live one. */
    private static final Set<String> STATISTICS =
            Set.of("numRows", "numFiles", "rawDataSize", "totalSize", "COLUMN_STATS_ACCURATE");

    private Definitions() {}

    /** The entry of a table or view that is built whole, modelled on what Athena wrote for its first part. */
    static TableDefinition rebuilt(Job job, String run, Staging staging, List<Part> parts) {
        TableDefinition staged =
                parts.isEmpty() ? staging.target() : parts.getFirst().table();
        if (job.isView()) {
            return staged.withDescription(null)
                    .withParameter(COMMENT, VIEW_COMMENT)
                    .withParameter(BUILT_BY, run);
        }
        Map<String, String> parameters = new TreeMap<>(staged.parameters());
        parameters.keySet().removeAll(STATISTICS);
        parameters.put("classification", job.storage().format().name().toLowerCase(Locale.ROOT));
        parameters.put(BUILT_BY, run);
        S3Path location = staged.isPartitioned() || parts.isEmpty()
                ? job.location()
                : parts.getFirst().folder();
        return Formats.compressed(staged.withParameters(parameters).at(location), job.storage());
    }

    static TableDefinition builtBy(TableDefinition table, String run) {
        return table.withParameter(BUILT_BY, run);
    }

    static TableDefinition documented(TableDefinition table, Docs docs) {
        return described(
                table.withColumns(commented(table.layout().columns(), docs), commented(table.partitionKeys(), docs)),
                docs);
    }

    static TableDefinition described(TableDefinition table, Docs docs) {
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
        return (one.isIceberg() || other.isIceberg())
                ? match(one, other)
                : Objects.equals(
                        one.parameters().get(BUILT_BY), other.parameters().get(BUILT_BY));
    }

    /**
     * Whether two entries, or two absences, give readers the same. Comments and other properties do not count. An Iceberg
     * table is the same one from commit to commit; {@link IcebergPublication} tells those apart.
     */
    static boolean match(@Nullable TableDefinition one, @Nullable TableDefinition other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        if (one.isIceberg() || other.isIceberg()) {
            return one.isIceberg() == other.isIceberg() && one.folder().equals(other.folder());
        }
        return one.folder().equals(other.folder())
                && typed(one.partitionKeys()).equals(typed(other.partitionKeys()))
                && typed(one.layout().columns()).equals(typed(other.layout().columns()))
                && Objects.equals(one.viewOriginalText(), other.viewOriginalText())
                && Objects.equals(
                        one.parameters().get(BUILT_BY), other.parameters().get(BUILT_BY));
    }

    /** The columns without their comments. */
    static List<Column> typed(List<Column> columns) {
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
