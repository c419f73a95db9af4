package io.partita.journal;

/** What a run does to its table. */
public enum Action {
    CREATE,
    /** Replaces the whole table or view. */
    REBUILD,
    /** Replaces the partitions that the new rows fall in. */
    OVERWRITE,
    APPEND,
    /** Updates, deletes and inserts rows of an Iceberg table by their key. */
    MERGE,
    /** Whatever a model's hooks did to its own table. */
    HOOK,
    /** Whatever a custom materialization did to a table that was there, or in a trial. */
    CUSTOM;

    /** Whether the table keeps rows from before, so that the new ones must fit its columns and format. */
    public boolean isIncremental() {
        return this != CREATE && this != REBUILD;
    }
}
