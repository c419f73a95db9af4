package io.partita.journal;

/** How much of a run's files is still kept. */
public enum Custody {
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
