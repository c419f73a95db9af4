package io.partita.table;

import static java.util.stream.Collectors.joining;

import io.partita.base.Sql;
import io.partita.project.PartitionTerm;
import io.partita.replay.Replay;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the partition value that is too long for the key of a file in S3, which Athena's own error does not. */
public record LongPartitions(Replay replay, TableFormat format) {
    private static final int MAX_KEY_BYTES = 1024;
    /** A little more than the folder of an attempt and the name that Athena gives a file. */
    private static final int REST_OF_KEY = 100;

    private static final int SURELY_SHORT = 80;
    private static final int SHOWN_LENGTH = 40;
    private static final Pattern FAILED_WRITE = Pattern.compile(
            "(HIVE|ICEBERG)_(WRITER|FILESYSTEM|METASTORE)|GENERIC_INTERNAL_ERROR|too ?long|length less than",
            Pattern.CASE_INSENSITIVE);

    /** Refuses the rows of a write that has failed, if a value of theirs is the cause. */
    public void explain(String name, Job job, String failure, String from) {
        if (FAILED_WRITE.matcher(failure).find()) {
            RowChecks.require(replay, name, checks(job), from, job.table());
        }
    }

    /** Refuses the rows that a write would fail for. It takes a query only if the texts of a partition are long. */
    public void foresee(Job job, List<List<@Nullable String>> partitions, String from) {
        if (partitions.stream().anyMatch(texts -> texts.toString().length() > SURELY_SHORT)) {
            RowChecks.require(replay, "lengths", checks(job), from, job.table());
        }
    }

    /** None unless a partition is named after a column's whole value. */
    private List<RowCheck> checks(Job job) {
        List<String> keys = job.partitioning().stream()
                .filter(term -> term.transform() == PartitionTerm.Transform.IDENTITY)
                .map(PartitionTerm::column)
                .toList();
        if (keys.isEmpty()) {
            return List.of();
        }
        int room = MAX_KEY_BYTES
                - REST_OF_KEY
                - job.folder().key().length()
                - keys.stream().mapToInt(key -> key.length() + "/=".length()).sum();
        String tooLong =
                keys.stream().map(key -> format.bytesInPath(text(key))).collect(joining(" + ", "", " > " + room));
        String shown = keys.stream()
                .map(key ->
                        "if(length(%1$s) > %2$s, format('%%s... (%%s characters)', substr(%1$s, 1, %2$s), length(%1$s)), %1$s) AS %3$s"
                                .formatted(text(key), SHOWN_LENGTH, Sql.identifier(key)))
                .collect(joining(", "));
        return List.of(new RowCheck(
                "A partition's value is a part of its files' keys, which S3 limits to %s bytes. That leaves about %s for %s, which is too long"
                        .formatted(MAX_KEY_BYTES, room, String.join(", ", keys)),
                "Partition by something shorter, such as a prefix or a hash of the value",
                "count_if(%s)".formatted(tooLong),
                from -> "SELECT DISTINCT %s FROM (SELECT * %s) WHERE %s".formatted(shown, from, tooLong)));
    }

    private static String text(String key) {
        return "coalesce(CAST(%s AS varchar), '')".formatted(Sql.identifier(key));
    }
}
