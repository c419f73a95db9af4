package io.partita.project;

/** How an incremental model's new rows meet the old ones. */
public enum Strategy {
    INSERT_OVERWRITE,
    APPEND,
    MERGE,
    MICROBATCH
}
