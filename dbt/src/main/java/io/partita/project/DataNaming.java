package io.partita.project;

/** The values of {@code s3_data_naming}: how a table's folder is named below the data directory. */
public enum DataNaming {
    UNIQUE,
    TABLE,
    TABLE_UNIQUE,
    SCHEMA_TABLE,
    SCHEMA_TABLE_UNIQUE
}
