package io.partita.journal;

/** What the table's next run does about a change. A trial's is made from only some of the rows. */
public enum OnRerun {
    /** Running the model again on top of it gives the rows of a single run. */
    REPEAT,
    /** Running the model again could double rows. */
    UNDO_IF_UNREPORTED,
    /** The next run builds the table from nothing. */
    REPLACE_TRIAL,
    /** The next run would build on it, so it is undone although it succeeded. */
    UNDO_TRIAL;

    /** A journal stores it as these two flags. */
    public static OnRerun of(boolean repeatable, boolean trial) {
        if (trial) {
            return repeatable ? REPLACE_TRIAL : UNDO_TRIAL;
        }
        return repeatable ? REPEAT : UNDO_IF_UNREPORTED;
    }

    boolean mayUndo() {
        return this == UNDO_IF_UNREPORTED || this == UNDO_TRIAL;
    }

    public boolean isOfATrial() {
        return this == REPLACE_TRIAL || this == UNDO_TRIAL;
    }
}
