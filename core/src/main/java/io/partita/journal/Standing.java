package io.partita.journal;

/** Whether anyone has been told that an entry's last change succeeded. */
public enum Standing {
    /** Its model execution has not finished without an error, and perhaps never will. */
    UNFINISHED,
    /** Its model execution has finished, but the run may have been cut short before anyone was told. */
    FINISHED,
    /** It was reported, or cannot be taken back. No later run supersedes it. */
    FINAL,
    /** A rollback has chosen it, and undoes the later entries of the same run first. */
    TO_ROLL_BACK
}
