package io.partita.api;

/** The kinds of permission that a function can need. The deployment turns each into IAM statements. */
public enum Access {
    /** Read the deployed project bundle, and those that the command line uploads. */
    READ_PROJECT,
    /** List and read the files that the project's loads name. */
    READ_INPUTS,
    /** Read, write and list the run state, journals and reports in the stack's bucket. */
    STATE,
    /** Overwrite a model execution's memory, which stops the functions that it has left running. */
    FENCE_STEPS,
    /** Read and list the journals. */
    READ_JOURNALS,
    /** Delete what lies beside a journal, such as the plans of expired runs. */
    DELETE_JOURNAL_FILES,
    /** Read, write and list the marks that say when each schedule last ran. */
    MARK_SCHEDULES,
    /** Delete those marks. */
    FORGET_SCHEDULES,
    /** Read the query status and results of the stack's workgroup. */
    READ_QUERIES,
    /** Start queries that read sources and models, and write nothing. */
    SELECT_QUERIES,
    /** Start queries that read sources and models, and write staging tables and their files. */
    STAGE_QUERIES,
    /** Start users' own statements (hooks, {@code run_query}), which may also write the project's tables. */
    USER_QUERIES,
    /** Start statements that rewrite a table of the project in place. They make and drop no table or database. */
    MAINTENANCE_QUERIES,
    /** List, look at and cancel the workgroup's queries. */
    CANCEL_QUERIES,
    /** Read the tables and partitions of the staging database, the project's databases and its sources. */
    READ_CATALOG,
    /** List the databases that {@link #READ_CATALOG} reaches. */
    LIST_DATABASES,
    /** Create the project's databases. */
    CREATE_DATABASES,
    /** Create tables in the staging database. */
    CREATE_STAGING_TABLES,
    /** Create and update tables and partitions in the staging database. */
    WRITE_STAGING_CATALOG,
    /** Delete tables from the staging database. */
    DROP_STAGING_TABLES,
    /** Create, update and delete tables and partitions in the project's databases. */
    WRITE_CATALOG,
    /** Read tags and data filters, if the project uses Lake Formation. */
    READ_PROTECTION,
    /** Change them too, and the grants on the filters. */
    PROTECT_TABLES,
    /** List the project's data locations. */
    LIST_DATA,
    /** List and read the files of all tables that a query may read, to tell whether they have changed. */
    READ_TABLES,
    /** Read and write, and so copy, files in the project's data locations. */
    COPY_DATA,
    /** Delete files in the project's data locations. */
    DELETE_DATA,
    /** Read and list the clean copies in the stack's bucket. */
    READ_SCRATCH,
    /** Read the secret that holds a key to Google Cloud, if the deployment names one. */
    READ_GOOGLE_SECRET,
    /** Describe executions of both state machines. */
    DESCRIBE_EXECUTIONS,
    /** Read their histories, which tell what a run has cost. */
    READ_HISTORIES,
    /** Hand a waiting lane of a project execution its next task. */
    WAKE_LANES,
    /** Start executions of the model state machine. */
    START_MODEL
}
