package io.partita.cli.run;

import io.partita.aws.AthenaQueries;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.cli.output.CommandFailedException;
import io.partita.cli.stack.Stack;
import io.partita.spi.QueryStatus;

/** Runs SQL in a stack's workgroup and waits for it. A query whose thread is interrupted is cancelled. */
public final class Statements {
    /** More than this belongs in a table, not in a terminal. */
    private static final int MAX_ROWS = 100_000;

    private final AthenaQueries queries;
    private final String database;

    /** Tables that are named without a database are looked for in the given one. */
    public Statements(Stack stack, String database) {
        this.queries = stack.queries();
        this.database = database;
    }

    public QueryResult query(String sql) throws InterruptedException {
        return resultOf(execute(sql));
    }

    /** Gives the query's status once it has succeeded. */
    public QueryStatus execute(String sql) throws InterruptedException {
        try {
            return queries.runAndWait(sql, database);
        } catch (PartitaException e) {
            throw asFailure(e);
        }
    }

    public QueryResult resultOf(QueryStatus query) {
        try {
            return queries.result(query.id(), MAX_ROWS);
        } catch (PartitaException e) {
            throw asFailure(e);
        }
    }

    /** A statement that Athena refuses outright has failed like any other; it is not a misuse of the command line. */
    private static CommandFailedException asFailure(PartitaException refusal) {
        return new CommandFailedException(String.valueOf(refusal.getMessage()), refusal);
    }
}
