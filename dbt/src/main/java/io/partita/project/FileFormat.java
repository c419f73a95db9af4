package io.partita.project;

/** The formats that Athena can write. */
public enum FileFormat {
    PARQUET,
    ORC,
    AVRO,
    JSON,
    TEXTFILE
}
