package io.partita.catalog;

import io.partita.base.Column;
import io.partita.base.S3Path;
import io.partita.base.Sql;
import io.partita.base.TableName;
import io.partita.project.FileFormat;
import io.partita.project.Storage;
import io.partita.spi.Layout;
import io.partita.spi.TableDefinition;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** File formats, both as a CTAS asks for them and as Glue describes them. */
public final class Formats {
    private static final String HIVE = "org.apache.hadoop.hive.";
    private static final String TEXT_INPUT = "org.apache.hadoop.mapred.TextInputFormat";
    private static final String TEXT_OUTPUT = HIVE + "ql.io.HiveIgnoreKeyTextOutputFormat";
    private static final String PARQUET_SERDE = HIVE + "ql.io.parquet.serde.ParquetHiveSerDe";
    private static final String FIELD_DELIMITER = "field.delim";
    private static final String DEFAULT_DELIMITER = "\u0001";

    private record Classes(String serde, String input, String output, String compressionProperty) {}

    private Formats() {}

    /** A CTAS that writes a model's files as configured. The partition keys must be the query's last columns. */
    public static String createTableAs(TableName table, S3Path folder, Storage storage, String query) {
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("external_location", Sql.literal(folder.folderUri()));
        properties.put("format", Sql.literal(storage.format().name()));
        if (!storage.partitionedBy().isEmpty()) {
            properties.put("partitioned_by", Sql.array(storage.partitionedBy()));
        }
        if (storage.bucketCount() > 0) {
            properties.put("bucketed_by", Sql.array(storage.bucketedBy()));
            properties.put("bucket_count", Integer.toString(storage.bucketCount()));
        }
        delimiter(storage).ifPresent(delimiter -> properties.put("field_delimiter", Sql.literal(delimiter)));
        if (storage.writeCompression() != null) {
            properties.put("write_compression", Sql.literal(storage.writeCompression()));
        }
        properties.putAll(storage.tableProperties());
        return Sql.createTableAs(table, properties, query);
    }

    /** The layout of the files that {@link #createTableAs} writes. */
    public static Layout layout(Storage storage, List<Column> columns) {
        Classes classes = classes(storage.format());
        Map<String, String> serdeParameters = Optional.ofNullable(
                        storage.tableProperties().get("field_delimiter"))
                .map(literal -> unescaped(literal.strip().replaceFirst("(?s)^'(.*)'$", "$1")))
                .or(() -> delimiter(storage))
                .map(delimiter -> Map.of(FIELD_DELIMITER, delimiter))
                .orElse(Map.of());
        return new Layout(
                columns,
                classes.input,
                classes.output,
                classes.serde,
                serdeParameters,
                storage.bucketedBy(),
                storage.bucketCount(),
                Map.of());
    }

    /** A table of JSON Lines, as the clean copies of seeds and loads are. */
    public static TableDefinition jsonLines(S3Path folder, List<Column> columns) {
        Storage json = new Storage(FileFormat.JSON, null, null, Map.of(), List.of(), List.of(), 0);
        return TableDefinition.external(folder, layout(json, columns), List.of(), Map.of());
    }

    /** Sets the table property from which an INSERT takes its compression. */
    public static TableDefinition compressed(TableDefinition table, Storage storage) {
        String codec = storage.writeCompression();
        return codec == null || !hasFormat(table.layout(), storage.format())
                ? table
                : table.withParameter(
                        classes(storage.format()).compressionProperty, propertyValue(codec, storage.format()));
    }

    public static boolean hasFormat(Layout layout, FileFormat format) {
        return classes(format).serde.equals(layout.serde());
    }

    /** Whether readers find columns by name. In the other formats they go by position. */
    public static boolean readsByName(Layout layout) {
        return PARQUET_SERDE.equals(layout.serde());
    }

    /** Whether files of the two layouts can lie in one folder, given the same columns. */
    public static boolean sameFiles(Layout one, Layout other) {
        return Objects.equals(one.serde(), other.serde())
                && readingOptions(one).equals(readingOptions(other))
                && sameBuckets(one, other);
    }

    public static boolean sameBuckets(Layout one, Layout other) {
        return one.bucketCount() == other.bucketCount() && one.bucketColumns().equals(other.bucketColumns());
    }

    /** Parquet's table property has a word of its own for no compression. */
    private static String propertyValue(String codec, FileFormat format) {
        String name = codec.toUpperCase(Locale.ROOT);
        if (name.equals("NONE") || name.equals("UNCOMPRESSED")) {
            return format == FileFormat.PARQUET ? "UNCOMPRESSED" : "NONE";
        }
        return name;
    }

    private static Map<String, String> readingOptions(Layout layout) {
        Map<String, String> options = new HashMap<>(readsByName(layout) ? Map.of() : layout.serdeParameters());
        options.remove("serialization.format");
        options.remove(FIELD_DELIMITER, DEFAULT_DELIMITER);
        return options;
    }

    private static Optional<String> delimiter(Storage storage) {
        return Optional.ofNullable(storage.fieldDelimiter()).map(Formats::unescaped);
    }

    /** The delimiter itself, where the configuration may have an escape such as {@code \t} or {@code \001}. */
    private static String unescaped(String text) {
        if (text.matches("\\\\(t|[0-3][0-7]{2})")) {
            return text.translateEscapes();
        }
        return text.matches("\\\\u\\p{XDigit}{4}")
                ? Character.toString(Integer.parseInt(text.substring(2), 16))
                : text.replace("''", "'");
    }

    private static Classes classes(FileFormat format) {
        return switch (format) {
            case PARQUET ->
                new Classes(
                        PARQUET_SERDE,
                        HIVE + "ql.io.parquet.MapredParquetInputFormat",
                        HIVE + "ql.io.parquet.MapredParquetOutputFormat",
                        "parquet.compression");
            case ORC ->
                new Classes(
                        HIVE + "ql.io.orc.OrcSerde",
                        HIVE + "ql.io.orc.OrcInputFormat",
                        HIVE + "ql.io.orc.OrcOutputFormat",
                        "orc.compress");
            case AVRO ->
                new Classes(
                        HIVE + "serde2.avro.AvroSerDe",
                        HIVE + "ql.io.avro.AvroContainerInputFormat",
                        HIVE + "ql.io.avro.AvroContainerOutputFormat",
                        "write.compression");
            case JSON ->
                new Classes("org.apache.hive.hcatalog.data.JsonSerDe", TEXT_INPUT, TEXT_OUTPUT, "write.compression");
            case TEXTFILE ->
                new Classes(HIVE + "serde2.lazy.LazySimpleSerDe", TEXT_INPUT, TEXT_OUTPUT, "write.compression");
        };
    }
}
