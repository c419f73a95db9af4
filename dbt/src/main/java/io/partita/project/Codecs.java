package io.partita.project;

import java.util.List;
import java.util.Locale;

/** The compressions that Athena's engine version 3 writes, by kind of table and file format. */
final class Codecs {
    private Codecs() {}

    static void requireForHive(Settings config, FileFormat format) {
        List<String> written = switch (format) {
            case PARQUET -> List.of("gzip", "lz4", "lzo", "snappy", "zstd", "none", "uncompressed");
            case ORC -> List.of("lz4", "snappy", "zlib", "zstd", "none");
            case AVRO -> List.of("bzip2", "deflate", "snappy", "zstd", "none");
            case JSON, TEXTFILE -> List.of("bzip2", "gzip", "lz4", "snappy", "zstd", "none");
        };
        require(config, "a Hive", format, written);
    }

    static void requireForIceberg(Settings config, FileFormat format) {
        List<String> written = switch (format) {
            case PARQUET -> List.of("gzip", "snappy", "zstd", "none", "uncompressed");
            case ORC -> List.of("lz4", "snappy", "zlib", "zstd", "none");
            case AVRO -> List.of("deflate", "gzip", "snappy", "zstd", "none");
            case JSON, TEXTFILE -> throw config.invalid("format", "parquet, orc or avro for an Iceberg table");
        };
        require(config, "an Iceberg", format, written);
    }

    private static void require(Settings config, String table, FileFormat format, List<String> written) {
        config.text("write_compression")
                .filter(name -> !written.contains(name.toLowerCase(Locale.ROOT)))
                .ifPresent(name -> {
                    throw config.error(
                            "'write_compression' is '%s', which Athena does not write for %s table of %s files. Use one of %s"
                                    .formatted(name, table, format.name().toLowerCase(Locale.ROOT), written));
                });
    }
}
