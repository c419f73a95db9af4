package io.partita.journal;

/** How far a run's files have been cleared away. */
public enum Cleanup {
    /** Staging tables, spills and failed attempts may still be there. */
    UNTIDY,
    /** Only what a reader or a rollback can need is left. */
    RETAINED,
    /** Recorded before the first retired file goes, so that no rollback restores half a partition. */
    EXPIRING,
    EXPIRED;

    public boolean allowsRollback() {
        return this == UNTIDY || this == RETAINED;
    }
}
