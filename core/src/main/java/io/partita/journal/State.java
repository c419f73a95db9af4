package io.partita.journal;

/** Where a run stands. In the three open states, a plan has been carried out only in part. */
public enum State {
    STAGING,
    /** Hooks may be changing the table. What they did is worked out afterwards, which leads to {@link #PUBLISHED}. */
    RUNNING_HOOKS,
    /** Ended before it touched the live table. */
    FAILED,
    PUBLISHING,
    PUBLISHED,
    /** It is being undone, as its publish could not be finished or a later run supersedes it. */
    ABORTING,
    ABORTED,
    ROLLING_BACK,
    ROLLED_BACK;

    public boolean isOpen() {
        return this == PUBLISHING || this == ABORTING || this == ROLLING_BACK;
    }

    public boolean isClosed() {
        return !isOpen() && this != STAGING && this != RUNNING_HOOKS;
    }

    /** The state that this one leads to when its work ends. */
    public State closed() {
        return switch (this) {
            case STAGING -> FAILED;
            case PUBLISHING, RUNNING_HOOKS -> PUBLISHED;
            case ABORTING -> ABORTED;
            case ROLLING_BACK -> ROLLED_BACK;
            case FAILED, PUBLISHED, ABORTED, ROLLED_BACK -> this;
        };
    }
}
