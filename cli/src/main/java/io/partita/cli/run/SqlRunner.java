package io.partita.cli.run;

import io.partita.base.ErrorCode;
import io.partita.base.PartitaException;
import io.partita.base.QueryResult;
import io.partita.cli.stack.Stack;
import io.partita.spi.QueryStatus;

/**
 * Runs SQL in a stack's workgroup and waits for it. A query whose thread is interrupted is cancelled.
 *
 * @param database where tables that are named without one are looked for
 */
public record SqlRunner(Stack stack, String database) {
    /** More than this belongs in a table, not in a terminal. */
    private static final int MAX_ROWS = 100_000;

    public QueryResult query(String sql) throws InterruptedException {
        return resultOf(execute(sql));
    }

    /** Gives the query's status once it has succeeded. */
    public QueryStatus execute(String sql) throws InterruptedException {
        try {
            return stack.queries().runAndWait(sql, database);
        } catch (PartitaException e) {
            throw asFailedQuery(e);
        }
    }

    public QueryResult resultOf(QueryStatus query) {
        try {
            return stack.queries().result(query.id(), MAX_ROWS);
        } catch (PartitaException e) {
            throw asFailedQuery(e);
        }
    }

    /** A statement that is refused outright has failed like any other. The command line was not misused. */
    private static PartitaException asFailedQuery(PartitaException e) {
        return e.code().fault() == ErrorCode.Fault.USER
                ? new PartitaException(ErrorCode.QUERY_FAILED, e.getMessage(), e)
                : e;
    }
}
