package io.partita.journal;

import io.partita.base.TableName;

/** Another run has taken over the table, so this one must change nothing more, not even to undo its own work. */
public final class LockLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LockLost(TableName table) {
        super("This run no longer holds the lock on " + table + ". The run that took it over finishes what was left");
    }
}
