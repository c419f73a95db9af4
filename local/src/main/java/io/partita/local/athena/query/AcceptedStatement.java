package io.partita.local.athena.query;

import java.util.function.Consumer;

/**
 * A statement that has been parsed and accepted.
 *
 * @param work a {@link QueryFailure} from it ends the query as FAILED
 * @param workWithoutCommit leaves what a failure just before the commit would: files, and no change in the catalog
 * @param choosesLocation whether it has an {@code external_location}, which a workgroup may forbid
 */
public record AcceptedStatement(
        StatementKind kind,
        Consumer<QueryContext> work,
        Consumer<QueryContext> workWithoutCommit,
        boolean choosesLocation) {
    /** A statement that writes no data files. */
    public static AcceptedStatement of(StatementKind kind, Consumer<QueryContext> work) {
        return new AcceptedStatement(kind, work, _ -> {}, false);
    }
}
