package io.partita.base;

/** What kind of failure a {@link PartitaException} is, and so who must act. Reports store the names: never change one. */
public enum ErrorCode {
    /** A mistake in the project, in a file that it loads, or in an option or a setting. */
    INVALID_INPUT(Fault.USER),
    /** Something is larger, deeper or longer than a stated limit. */
    LIMIT_EXCEEDED(Fault.USER),
    /** Athena refused or failed a query because of its SQL or its data. */
    QUERY_FAILED(Fault.USER),
    /** The new rows or columns fail a data test, a constraint or a contract. */
    CHECK_FAILED(Fault.USER),
    /** The table is in a state that does not allow what was asked, such as a rollback whose files have expired. */
    TABLE_STATE(Fault.USER),
    /** A run, a table or a file that was named does not exist. */
    NOT_FOUND(Fault.USER),
    /** Credentials are missing, or they lack a permission. */
    ACCESS_DENIED(Fault.USER),
    /** A stored file was written by a later release. */
    NEWER_FORMAT(Fault.USER),
    /** Somebody stopped the run. */
    STOPPED(Fault.USER),
    /** The stack is not there, does not start or is not whole. */
    STACK_UNUSABLE(Fault.USER),

    /** Another writer changed the table or its files. */
    TABLE_CHANGED(Fault.EXTERNAL),
    /** Another run holds the table's lock, or has taken it over. */
    LOCKED(Fault.EXTERNAL),
    /** A quota of the account stayed full for longer than a run waits. */
    QUOTA_FULL(Fault.EXTERNAL),
    /** A file that Partita stored is missing or cannot be read. */
    DAMAGED_FILE(Fault.EXTERNAL),
    /** AWS, or another program that Partita runs, failed or could not be reached. */
    SERVICE_FAILED(Fault.EXTERNAL),

    /** The rows that were written do not add up to those that were selected or read. */
    ROW_COUNT_MISMATCH(Fault.INTERNAL),
    /** Something happened that Partita rules out. */
    INTERNAL_ERROR(Fault.INTERNAL);

    /** Who must act. */
    public enum Fault {
        /** Whoever owns the project or the deployment. */
        USER,
        /** Whoever runs the other writer or the service. Running again later may succeed. */
        EXTERNAL,
        /** Partita's maintainers. */
        INTERNAL
    }

    private final Fault fault;

    ErrorCode(Fault fault) {
        this.fault = fault;
    }

    public Fault fault() {
        return fault;
    }
}
