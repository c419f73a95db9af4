package io.partita.project;

/** What an incremental run does when the query's columns differ from the table's. */
public enum OnSchemaChange {
    IGNORE,
    FAIL,
    APPEND_NEW_COLUMNS,
    SYNC_ALL_COLUMNS
}
