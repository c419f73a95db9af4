package io.partita.local.athena.ddl;

import io.partita.base.S3Path;
import io.partita.base.TableName;
import io.partita.local.athena.query.AcceptedStatement;
import io.partita.local.athena.query.QueryFailure;
import io.partita.local.athena.query.Refusals;
import io.partita.local.athena.query.StatementKind;
import io.trino.plugin.hive.HiveStorageFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import software.amazon.awssdk.services.glue.model.Column;
import software.amazon.awssdk.services.glue.model.SerDeInfo;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;
import software.amazon.awssdk.services.glue.model.TableInput;

/** CREATE EXTERNAL TABLE. */
final class TableCreation {
    private static final Map<String, HiveStorageFormat> FORMATS = Map.of(
            "TEXTFILE", HiveStorageFormat.TEXTFILE,
            "PARQUET", HiveStorageFormat.PARQUET,
            "ORC", HiveStorageFormat.ORC,
            "AVRO", HiveStorageFormat.AVRO,
            "SEQUENCEFILE", HiveStorageFormat.SEQUENCEFILE,
            "RCFILE", HiveStorageFormat.RCBINARY);

    /** The clauses of ROW FORMAT DELIMITED in their order, each with the SerDe parameter that it sets. */
    private static final List<Map.Entry<String, String>> DELIMITERS = List.of(
            Map.entry("FIELDS TERMINATED BY", "field.delim"),
            Map.entry("ESCAPED BY", "escape.delim"),
            Map.entry("COLLECTION ITEMS TERMINATED BY", "collection.delim"),
            Map.entry("MAP KEYS TERMINATED BY", "mapkey.delim"),
            Map.entry("LINES TERMINATED BY", "line.delim"),
            Map.entry("NULL DEFINED AS", "serialization.null.format"));

    private TableCreation() {}

    static AcceptedStatement parse(Cursor cursor) {
        boolean mayExist = cursor.accept("IF NOT EXISTS");
        List<String> name = cursor.qualifiedName();
        StorageDescriptor.Builder storage = StorageDescriptor.builder().columns(Columns.list(cursor));
        Map<String, String> parameters = new LinkedHashMap<>(Map.of("EXTERNAL", "TRUE"));
        cursor.after("COMMENT", cursor::string).ifPresent(comment -> parameters.put("comment", comment));
        List<Column> partitionKeys =
                cursor.after("PARTITIONED BY", () -> Columns.list(cursor)).orElse(List.of());
        readBuckets(cursor, storage);
        readFormat(cursor, storage);
        storage.location(location(cursor));
        cursor.after("TBLPROPERTIES", cursor::properties).ifPresent(parameters::putAll);
        if ("iceberg".equalsIgnoreCase(parameters.get("table_type"))) {
            throw Refusals.invalid("External keyword not supported for table type ICEBERG");
        }
        TableInput table = TableInput.builder()
                .tableType("EXTERNAL_TABLE")
                .owner("hadoop")
                .partitionKeys(partitionKeys)
                .storageDescriptor(storage.build())
                .parameters(parameters)
                .build();
        return AcceptedStatement.of(StatementKind.CREATE_TABLE, context -> {
            TableName target = context.resolve(name);
            Columns.requireDistinct(table.storageDescriptor().columns(), partitionKeys);
            if (!context.catalog().create(target, table) && !mayExist) {
                throw exists(target);
            }
        });
    }

    /** A LOCATION clause, without a trailing slash, as Athena stores it. */
    static String location(Cursor cursor) {
        cursor.expect("LOCATION");
        String location = cursor.string();
        return S3Path.tryParse(location)
                .orElseThrow(() -> Refusals.invalid("LOCATION '" + location + "' is not a valid S3 path"))
                .toString();
    }

    static QueryFailure exists(TableName table) {
        return new QueryFailure("TABLE_ALREADY_EXISTS", "Table " + table + " already exists");
    }

    private static void readBuckets(Cursor cursor, StorageDescriptor.Builder storage) {
        storage.numberOfBuckets(-1);
        if (cursor.accept("CLUSTERED BY")) {
            storage.bucketColumns(cursor.parenthesized(cursor::identifier));
            cursor.expect("INTO");
            storage.numberOfBuckets(cursor.integer());
            cursor.expect("BUCKETS");
        }
    }

    private static void readFormat(Cursor cursor, StorageDescriptor.Builder storage) {
        Map<String, String> parameters = new LinkedHashMap<>();
        if (cursor.accept("ROW FORMAT DELIMITED")) {
            for (Map.Entry<String, String> clause : DELIMITERS) {
                cursor.after(clause.getKey(), cursor::string)
                        .ifPresent(text -> parameters.put(clause.getValue(), text));
            }
        }
        Optional<String> serde = cursor.after("ROW FORMAT SERDE", cursor::string);
        cursor.after("WITH SERDEPROPERTIES", cursor::properties).ifPresent(parameters::putAll);
        HiveStorageFormat format = HiveStorageFormat.TEXTFILE;
        if (cursor.accept("STORED AS INPUTFORMAT")) {
            storage.inputFormat(cursor.string());
            cursor.expect("OUTPUTFORMAT");
            storage.outputFormat(cursor.string());
        } else {
            format = cursor.after("STORED AS", () -> namedFormat(cursor)).orElse(format);
            storage.inputFormat(format.getInputFormat()).outputFormat(format.getOutputFormat());
        }
        cursor.after("WITH SERDEPROPERTIES", cursor::properties).ifPresent(parameters::putAll);
        storage.serdeInfo(SerDeInfo.builder()
                .serializationLibrary(serde.orElse(format.getSerde()))
                .parameters(parameters)
                .build());
    }

    private static HiveStorageFormat namedFormat(Cursor cursor) {
        for (Map.Entry<String, HiveStorageFormat> format : FORMATS.entrySet()) {
            if (cursor.accept(format.getKey())) {
                return format.getValue();
            }
        }
        throw cursor.unexpected(String.join(", ", new TreeSet<>(FORMATS.keySet())));
    }
}
