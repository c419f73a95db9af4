package io.partita.commit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.partita.base.Column;
import io.partita.catalog.OfflineSwitch;
import io.partita.journal.TableChange;
import io.partita.project.Docs;
import io.partita.spi.Extras;
import io.partita.spi.Layout;
import io.partita.spi.Partition;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps what others have put in a Glue entry when a run writes it anew. */
public final class Inheritance {
    /** Parameters that say how the files are read, or give figures of them. They go when the files do. */
    private static final Pattern OF_THE_FILES = Pattern.compile(
            "EXTERNAL|table_type|(previous_)?metadata_location|classification|format|transactional.*|bucketing_.*"
                    + "|partita_.*|(presto|trino)_(view|version|query_id|created_by)|has_encrypted_data|encryption_.*"
                    + "|(avro|orc|parquet|write|skip|serialization|textinputformat|mapping|ion|spark\\.sql)\\..*"
                    + "|(write_)?compression(Type|_level)?|.*\\.delim|delimiter|(separator|quote|escape)Char"
                    + "|columns(\\.types)?|timestamp\\.formats|input\\.regex|case\\.insensitive|dots\\.in\\.keys"
                    + "|projection\\..*|storage\\.location\\.template|vacuum_.*|optimize_.*|write_target_data_file_size_bytes"
                    + "|numRows|numFiles|rawDataSize|totalSize|COLUMN_STATS_ACCURATE|STATS_GENERATED.*"
                    + "|recordCount|objectCount|sizeKey|averageRecordSize",
            Pattern.CASE_INSENSITIVE);

    private static final String ICEBERG_FIELD = "iceberg.field.";

    private Inheritance() {}

    /** The change, leading to an entry that keeps what others had put in the old one. */
    public static TableChange appliedTo(TableChange change, Job job) {
        TableDefinition after = requireNonNull(change.after());
        Docs docs = job.config().persistedDocs();
        if (change.before() instanceof TableDefinition before) {
            return change.leadingTo(
                    job.action().isIncremental() ? commented(before, after, docs) : rebuilt(before, after, docs));
        }
        return change;
    }

    /** A table that is built whole, with all that its predecessor had apart from what described the old files. */
    public static TableDefinition rebuilt(TableDefinition old, TableDefinition next, Docs docs) {
        Map<String, String> parameters = new TreeMap<>(OfflineSwitch.lifted(old).parameters());
        String description = Definitions.descriptionByOthers(old);
        if (old.isView() || Definitions.hasOurDescription(old)) {
            parameters.remove(Definitions.COMMENT);
        }
        TableDefinition heir = commented(old, next, docs);
        return heir.withParameters(inherited(parameters, next.parameters()))
                .withDescription(next.description() == null ? description : next.description())
                .withLayout(inherited(old.layout(), heir.layout()))
                .withExtras(inherited(old.extras(), next.extras()));
    }

    /** A partition that is given new files. */
    public static Partition rewritten(Partition old, String location, Layout layout) {
        return new Partition(
                old.values(),
                location,
                inherited(
                        old.layout(),
                        layout.withColumns(commented(old.layout().columns(), layout.columns(), Set.of()))),
                inherited(old.parameters(), Map.of()),
                old.extras());
    }

    /** The entry with the comments that others gave its columns, where the model has nothing to say. */
    public static TableDefinition commented(TableDefinition old, TableDefinition next, Docs docs) {
        Set<String> ours =
                Sets.union(Definitions.commentedByUs(old), docs.columnComments().keySet());
        return next.withColumns(
                commented(old.allColumns(), next.layout().columns(), ours),
                commented(old.allColumns(), next.partitionKeys(), ours));
    }

    /** The change from one entry to another, made to the entry as it is now: what others have changed since stays. */
    public static TableDefinition rebased(TableDefinition from, TableDefinition to, TableDefinition now) {
        boolean newFiles = !Definitions.sameBuild(from, to);
        return to.withParameters(rebased(from.parameters(), to.parameters(), now.parameters(), newFiles))
                .withDescription(rebased(from.description(), to.description(), now.description()))
                .withLayout(rebased(from.layout(), to.layout(), now.layout(), newFiles))
                .withColumns(
                        rebasedComments(from.allColumns(), to.layout().columns(), now.allColumns()),
                        rebasedComments(from.allColumns(), to.partitionKeys(), now.allColumns()))
                .withExtras(rebased(from.extras(), to.extras(), now.extras()));
    }

    public static Partition rebased(Partition from, Partition to, Partition now) {
        boolean newFiles = !from.location().equals(to.location());
        return new Partition(
                to.values(),
                to.location(),
                rebased(from.layout(), to.layout(), now.layout(), newFiles),
                rebased(from.parameters(), to.parameters(), now.parameters(), newFiles),
                rebased(from.extras(), to.extras(), now.extras()));
    }

    private static Layout rebased(Layout from, Layout to, Layout now, boolean newFiles) {
        return (newFiles ? to : now)
                .withColumns(rebasedComments(from.columns(), to.columns(), now.columns()))
                .withParameters(rebased(from.parameters(), to.parameters(), now.parameters(), newFiles));
    }

    private static Map<String, String> rebased(
            Map<String, String> from, Map<String, String> to, Map<String, String> now, boolean newFiles) {
        Predicate<String> ours = key -> !Objects.equals(from.get(key), to.get(key)) || (newFiles && isOfTheFiles(key));
        Map<String, String> merged = new TreeMap<>(Maps.filterKeys(now, key -> !ours.test(key)));
        merged.putAll(Maps.filterKeys(to, ours::test));
        return merged;
    }

    private static <T> @Nullable T rebased(@Nullable T from, @Nullable T to, @Nullable T now) {
        return Objects.equals(from, to) ? now : to;
    }

    private static List<Column> rebasedComments(List<Column> from, List<Column> to, List<Column> now) {
        Map<String, String> before = comments(from);
        Map<String, String> current = comments(now);
        return to.stream()
                .map(column -> new Column(
                        column.name(),
                        column.type(),
                        rebased(before.get(column.name()), column.comment(), current.get(column.name()))))
                .toList();
    }

    private static List<Column> commented(List<Column> old, List<Column> next, Set<String> ours) {
        Map<String, String> comments = comments(old);
        return next.stream()
                .map(column -> column.comment() != null || ours.contains(column.name())
                        ? column
                        : new Column(column.name(), column.type(), comments.get(column.name())))
                .toList();
    }

    private static Map<String, String> comments(List<Column> columns) {
        return columns.stream()
                .filter(column -> column.comment() != null)
                .collect(Collectors.toMap(Column::name, Column::comment, (_, last) -> last));
    }

    private static Layout inherited(Layout old, Layout next) {
        return next.withParameters(inherited(old.parameters(), next.parameters()));
    }

    private static Map<String, String> inherited(Map<String, String> old, Map<String, String> next) {
        Map<String, String> all = new TreeMap<>(Maps.filterKeys(old, key -> !isOfTheFiles(key)));
        all.putAll(next);
        return all;
    }

    /** A new Iceberg table numbers its fields afresh. */
    private static @Nullable Extras inherited(@Nullable Extras old, @Nullable Extras next) {
        if (old == null) {
            return next;
        }
        Map<String, Map<String, String>> columns = new HashMap<>();
        old.columnParameters()
                .forEach((name, parameters) -> columns.put(
                        name, new TreeMap<>(Maps.filterKeys(parameters, key -> !key.startsWith(ICEBERG_FIELD)))));
        if (next != null) {
            next.columnParameters()
                    .forEach((name, parameters) ->
                            columns.computeIfAbsent(name, _ -> new TreeMap<>()).putAll(parameters));
        }
        columns.values().removeIf(Map::isEmpty);
        return new Extras(old.glue(), columns);
    }

    private static boolean isOfTheFiles(String key) {
        return OF_THE_FILES.matcher(key).matches();
    }
}
