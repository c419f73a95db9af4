package io.partita.hive;

import static java.util.stream.Collectors.joining;

import io.partita.base.Column;
import io.partita.base.Sql;
import io.partita.base.SqlType;
import io.partita.base.TableName;
import io.partita.catalog.Formats;
import io.partita.catalog.HiveTypes;
import io.partita.project.FileFormat;
import io.partita.project.Storage;
import io.partita.spi.TableDefinition;
import io.partita.table.Job;
import io.partita.table.RowCheck;
import io.partita.table.RowChecks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the values that a {@code textfile} cannot hold. Athena writes them without escapes or complaint, and they cannot be
 * told apart afterwards, so the rows are first staged as Parquet.
 */
final class TextFiles {
    /** Between the parts of nested values, one for each level. */
    private static final String NESTED_DELIMITERS = "\2\3\4\5\6\7\10";
    /** What numbers, times and Base64 are written with, besides letters and digits. */
    private static final String PUNCTUATION = " .:+-/=";

    private final char delimiter;
    private final String nestedDelimiters;
    private final String nullMark;

    private TextFiles(TableDefinition table) {
        Map<String, String> options = new HashMap<>(table.parameters());
        options.putAll(table.layout().serdeParameters());
        this.delimiter =
                character(options.getOrDefault("field.delim", options.getOrDefault("serialization.format", "")));
        this.nestedDelimiters = Stream.of("collection.delim", "colelction.delim", "mapkey.delim")
                .flatMap(key -> Stream.ofNullable(options.get(key)))
                .map(text -> String.valueOf(character(text)))
                .collect(joining("", NESTED_DELIMITERS, ""));
        this.nullMark = options.getOrDefault("serialization.null.format", "\\N");
    }

    static boolean areWrittenBy(Job job) {
        return job.storage().format() == FileFormat.TEXTFILE;
    }

    /** A CTAS of the rows as Parquet. It has the model's partitions and buckets, so it overflows if the text would. */
    static String stage(Job job, TableName table, String attempt, String query) {
        Storage text = job.storage();
        Storage parquet = new Storage(
                FileFormat.PARQUET, null, null, Map.of(), text.partitionedBy(), text.bucketedBy(), text.bucketCount());
        return Formats.createTableAs(table, job.scratch().resolve(attempt), parquet, query);
    }

    /** None for a table of another format. Types are in Glue's spelling. */
    static List<RowCheck> checks(TableDefinition table, List<Column> given) {
        if (!Formats.hasFormat(table.layout(), FileFormat.TEXTFILE)) {
            return List.of();
        }
        TextFiles files = new TextFiles(table);
        List<String> written = Column.names(table.layout().columns());
        return given.stream()
                .filter(column -> written.contains(column.name()))
                .flatMap(column -> files.check(column).stream())
                .toList();
    }

    private Optional<RowCheck> check(Column column) {
        SqlType type = SqlType.parse(HiveTypes.inQueries(column.type()));
        String reserved = "\n\r" + delimiter + (type.isScalar() ? "" : nestedDelimiters);
        String problem =
                "A textfile cannot hold a line break, its delimiter '%s' or the text '%s'%s. The column %s has one"
                        .formatted(
                                RowChecks.visible(String.valueOf(delimiter)),
                                nullMark,
                                type.isScalar()
                                        ? ""
                                        : ", nor a nested delimiter, nor an array or a row of one empty or NULL value",
                                column.name());
        return Optional.of(misread(Sql.identifier(column.name()), type, reserved))
                .filter(condition -> !condition.isEmpty())
                .map(condition -> RowCheck.against(
                        condition,
                        List.of(column.name()),
                        problem,
                        "Replace it in the model, or build the table with another format or field_delimiter"));
    }

    /** The condition that a value would not be read as it was written; empty if none can. */
    private String misread(String value, SqlType type, String reserved) {
        if (isText(type)) {
            String text = "CAST(%s AS varchar)".formatted(value);
            return "%s OR %s = %s".formatted(contains(text, reserved), text, Sql.literal(nullMark));
        }
        if (type.isScalar()) {
            String text = (type.kind().equals("varbinary") ? "to_base64(%s)" : "CAST(%s AS varchar)").formatted(value);
            return reserved.chars().anyMatch(one -> Character.isLetterOrDigit(one) || PUNCTUATION.indexOf(one) >= 0)
                    ? contains(text, reserved)
                    : "";
        }
        List<String> conditions = new ArrayList<>();
        type.parts()
                .forEach(part ->
                        conditions.add(type.anyOf(value, part, inner -> misread(inner, part.type(), reserved))));
        // A lone part is written without a delimiter, so a NULL one reads as a NULL whole, and an empty one as no part.
        SqlType.Part first = type.parts().getFirst();
        if (type.name().equals("array")) {
            conditions.add("(cardinality(%s) = 1 AND %s)"
                    .formatted(
                            value, type.anyOf(value, first, item -> item + " IS NULL" + orEmpty(item, first.type()))));
        } else if (type.parts().size() == 1) {
            conditions.add(
                    "(%s IS NOT NULL AND %s)".formatted(value, type.anyOf(value, first, field -> field + " IS NULL")));
        }
        return conditions.stream().filter(condition -> !condition.isEmpty()).collect(joining(" OR "));
    }

    private static String orEmpty(String value, SqlType type) {
        return switch (type.kind()) {
            case "varchar", "varbinary" -> " OR length(%s) = 0".formatted(value);
            case "array", "map" -> " OR cardinality(%s) = 0".formatted(value);
            default -> "";
        };
    }

    /** A delimiter is one byte, so one outside ASCII can be a part of many characters. */
    private static String contains(String text, String reserved) {
        List<String> bytes =
                reserved.chars().mapToObj(one -> "%02X".formatted(one & 0xFF)).toList();
        return reserved.chars().allMatch(one -> one < 0x80)
                ? "regexp_like(%s, '[\\x%s]')".formatted(text, String.join("\\x", bytes))
                : "regexp_like(to_hex(to_utf8(%s)), '^(?:..)*?(?:%s)')".formatted(text, String.join("|", bytes));
    }

    private static boolean isText(SqlType type) {
        return Set.of("varchar", "char").contains(type.kind());
    }

    /** Hive reads a delimiter as the number of a byte if it can, and otherwise takes its first character. */
    private static char character(String option) {
        if (option.matches("-?\\d{1,3}")) {
            return (char) (Integer.parseInt(option) & 0xFF);
        }
        return option.isEmpty() ? '\1' : option.charAt(0);
    }
}
